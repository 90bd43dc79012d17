//! Streams the land round the camera: a clipmap of the ground, landmarks, and tiles of props.
//!
//! Background jobs generate them as the camera moves. This is the renderer's own copy of the land:
//! it reaches kilometres, where the tiles that movement uses reach a few hundred metres. Both come
//! from the same function, so they agree where they overlap.

mod block;
mod clipmap;
mod job;
mod landmarks;
mod prop_tile;
mod tile_cache;
mod undergrowth;
mod wear;

use std::time::Duration;

use glam::DVec2;
use korok_shared::world::{Seed, World};

pub(crate) use block::PatchBounds;
pub(crate) use clipmap::Clipmap;
pub(crate) use job::LandJob;
pub(crate) use landmarks::{LandmarkCache, LoadedLandmark};
pub(crate) use prop_tile::{PlacedProp, PropTile};
pub(crate) use tile_cache::TileCache;
pub(crate) use undergrowth::{PlacedUndergrowth, UndergrowthTile};

use super::{gpu::Gpu, preset::PresetParams};
use crate::platform::{Instant, JobQueue};
use job::{GeneratedLand, LandPiece};

/// The most jobs that may be waiting or finished at once. It bounds what one frame has to upload.
const MAX_JOBS_IN_FLIGHT: usize = 160;

/// Keeps the clipmap, the landmarks and the prop tiles centred on the camera.
pub(crate) struct LandStreamer {
    pub clipmap: Clipmap,
    pub landmarks: LandmarkCache,
    pub prop_tiles: TileCache<PropTile>,
    pub undergrowth_tiles: TileCache<UndergrowthTile>,
    seed: Seed,
    jobs: JobQueue<LandJob>,
    /// The number of jobs that have been sent, and whose results have not been stored.
    jobs_in_flight: usize,
}

impl LandStreamer {
    pub(super) fn new(gpu: &Gpu, preset: &PresetParams, world: &World) -> Self {
        Self {
            clipmap: Clipmap::new(gpu, preset.clipmap_texels),
            landmarks: LandmarkCache::new(preset.landmark_range_metres()),
            prop_tiles: TileCache::new(preset.tree_range_metres),
            undergrowth_tiles: TileCache::new(preset.undergrowth_range_metres()),
            seed: world.seed().clone(),
            jobs: JobQueue::new(MAX_JOBS_IN_FLIGHT),
            jobs_in_flight: 0,
        }
    }

    /// Starts afresh if `world` has another seed.
    pub(super) fn set_world(&mut self, world: &World) {
        if self.seed != *world.seed() {
            self.seed = world.seed().clone();
            self.jobs = JobQueue::new(MAX_JOBS_IN_FLIGHT);
            self.jobs_in_flight = 0;
            self.clipmap.clear();
            self.landmarks.clear();
            self.prop_tiles.clear();
            self.undergrowth_tiles.clear();
        }
    }

    /// Moves to `centre`, and waits up to `max_wait` if that leaves too little to draw.
    pub(super) fn update(&mut self, gpu: &Gpu, centre: DVec2, max_wait: Duration) {
        let deadline = Instant::now() + max_wait;
        self.poll(gpu, centre);
        while !self.is_ready()
            && let Some(time_left) = deadline.checked_duration_since(Instant::now())
            && let Some(generated) = self.jobs.receive(time_left)
        {
            self.store(gpu, generated);
            self.poll(gpu, centre);
        }
    }

    /// Moves to `centre`, and waits until nothing round it is missing.
    pub(super) fn load_blocking(&mut self, gpu: &Gpu, centre: DVec2) {
        self.poll(gpu, centre);
        while self.jobs_in_flight > 0
            && let Some(generated) = self.jobs.receive(Duration::MAX)
        {
            self.store(gpu, generated);
            self.poll(gpu, centre);
        }
    }

    /// Returns whether there is enough land to draw. After a teleport there is not, for a moment.
    pub(super) fn is_ready(&self) -> bool {
        self.clipmap.is_ready() && self.prop_tiles.is_ready()
    }

    /// Stores what has been generated, and requests what is now missing, without waiting.
    fn poll(&mut self, gpu: &Gpu, centre: DVec2) {
        self.clipmap.centre_on(centre);
        self.landmarks.centre_on(centre);
        self.prop_tiles.centre_on(centre);
        self.undergrowth_tiles.centre_on(centre);
        while let Some(generated) = self.jobs.receive(Duration::ZERO) {
            self.store(gpu, generated);
        }
        while self.jobs_in_flight < MAX_JOBS_IN_FLIGHT
            && let Some(piece) = self.next_piece()
        {
            self.jobs_in_flight += 1;
            let seed = self.seed.clone();
            self.jobs.send(LandJob { seed, piece });
        }
    }

    /// Chooses what to generate next: all of the ground, the nearest props, the landmarks, the
    /// undergrowth, and then the other props.
    fn next_piece(&mut self) -> Option<LandPiece> {
        if let Some(coord) = self.clipmap.next_request() {
            return Some(LandPiece::Block(coord));
        }
        if self.prop_tiles.has_requested_enough() {
            if let Some(key) = self.landmarks.next_request() {
                return Some(LandPiece::Landmark(key));
            }
            if let Some(coord) = self.undergrowth_tiles.next_request() {
                return Some(LandPiece::Undergrowth(coord));
            }
        }
        self.prop_tiles.next_request().map(LandPiece::PropTile)
    }

    fn store(&mut self, gpu: &Gpu, generated: GeneratedLand) {
        self.jobs_in_flight -= 1;
        match generated {
            GeneratedLand::Block(block) => self.clipmap.store(gpu, &block),
            GeneratedLand::PropTile(coord, tile) => self.prop_tiles.store(coord, tile),
            GeneratedLand::Undergrowth(coord, tile) => self.undergrowth_tiles.store(coord, tile),
            GeneratedLand::Landmark(landmark) => self.landmarks.store(gpu, *landmark),
        }
    }
}
