//! The land around the camera, grown on another thread as the camera moves.
//!
//! This is the drawing side's own copy: it reaches kilometres, where the tiles that movement uses
//! reach a few hundred metres. Both come from the same function, so they agree where they overlap.

mod groves;
mod maps;

use std::{
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread,
    time::{Duration, Instant},
};

use glam::DVec2;
use korok_shared::world::{Seed, TileCoord, World};

pub(super) use groves::{Grove, Groves};
pub(super) use maps::Maps;
use maps::{Block, BlockCoord};

use super::{Gpu, quality::Preset};

/// Jobs that may be waiting or finished at once. It bounds what one frame has to upload.
const MAX_JOBS: usize = 160;

enum Job {
    Block(BlockCoord),
    Grove(TileCoord),
}

enum Grown {
    Block(Block),
    Grove(Grove),
}

pub(super) struct Landscape {
    pub maps: Maps,
    pub groves: Groves,
    seed: Seed,
    jobs: SyncSender<Job>,
    results: Receiver<Grown>,
    outstanding: usize,
}

impl Landscape {
    pub(super) fn new(gpu: &Gpu, preset: &Preset, world: World) -> Self {
        let (maps, groves) = (
            Maps::new(gpu, preset.map_texels),
            Groves::new(preset.tree_metres),
        );
        let (seed, (jobs, results)) = (world.seed().clone(), gardener(world));
        Self {
            maps,
            groves,
            seed,
            jobs,
            results,
            outstanding: 0,
        }
    }

    /// Starts afresh, if this is another world.
    pub(super) fn move_to(&mut self, world: &World) {
        if self.seed != *world.seed() {
            (self.seed, self.outstanding) = (world.seed().clone(), 0);
            (self.jobs, self.results) = gardener(world.clone());
            self.maps.clear();
            self.groves.clear();
        }
    }

    /// Takes what has been grown, and asks for what is now missing. It never waits.
    fn follow(&mut self, gpu: &Gpu, centre: DVec2) {
        self.maps.centre_on(centre);
        self.groves.centre_on(centre);
        while let Ok(grown) = self.results.try_recv() {
            self.take(gpu, grown);
        }
        while self.outstanding < MAX_JOBS {
            let block = self.maps.next_missing().map(Job::Block);
            let Some(job) = block.or_else(|| self.groves.next_missing().map(Job::Grove)) else {
                break;
            };
            self.outstanding += 1;
            self.jobs.send(job).ok();
        }
    }

    /// Follows the camera, and waits up to `patience` if that leaves too little to draw.
    pub(super) fn keep_up(&mut self, gpu: &Gpu, centre: DVec2, patience: Duration) {
        let deadline = Instant::now() + patience;
        self.follow(gpu, centre);
        while !self.is_ready()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(grown) = self.results.recv_timeout(left)
        {
            self.take(gpu, grown);
            self.follow(gpu, centre);
        }
    }

    /// Waits until nothing around `centre` is missing.
    pub(super) fn finish(&mut self, gpu: &Gpu, centre: DVec2) {
        self.follow(gpu, centre);
        while self.outstanding > 0
            && let Ok(grown) = self.results.recv()
        {
            self.take(gpu, grown);
            self.follow(gpu, centre);
        }
    }

    /// Whether there is enough to draw. After a teleport there is not, for a moment.
    pub(super) fn is_ready(&self) -> bool {
        self.maps.is_ready() && self.groves.is_ready()
    }

    fn take(&mut self, gpu: &Gpu, grown: Grown) {
        self.outstanding -= 1;
        match grown {
            Grown::Block(block) => self.maps.store(gpu, &block),
            Grown::Grove(grove) => self.groves.store(grove),
        }
    }
}

/// Starts the thread that grows the land. It ends when either of its channels is dropped.
fn gardener(world: World) -> (SyncSender<Job>, Receiver<Grown>) {
    let (jobs, waiting) = sync_channel(MAX_JOBS);
    let (finished, results) = sync_channel(MAX_JOBS);
    thread::spawn(move || {
        let grow = |job: Job| match job {
            Job::Block(coord) => Grown::Block(Block::grow(world.terrain(), coord)),
            Job::Grove(coord) => Grown::Grove(Grove::grow(world.terrain(), coord)),
        };
        waiting
            .iter()
            .try_for_each(|job| finished.send(grow(job)).ok());
    });
    (jobs, results)
}
