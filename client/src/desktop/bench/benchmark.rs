//! Renders frames off screen along a camera path, and times them.

use super::{
    camera_path::CameraPath,
    picture::PictureSummary,
    stats::{FlightStats, FrameTimes, PassTimes, RunStats, median},
};
use crate::{
    frame::{Camera, Frame, FrameTime},
    platform::Instant,
    render::{DynamicQuality, Gpu, GpuFrameStats, GraphicsOptions, OffscreenTarget, Renderer},
    scene::Scene,
};

/// A run covers this much running, however many frames are spread along it.
const RUN_SECONDS: f64 = 1.0;
/// A GPU takes about this long to raise its clocks, and a driver may put off some compiling.
const WARM_UP_SECONDS: f64 = 1.0;
/// Without `--frames`, a run times as many frames as fit in this long, within the limits below.
const DEFAULT_RUN_BUDGET_MS: f64 = 10_000.0;
const MIN_DEFAULT_RUN_FRAMES: u32 = 12;
const MAX_DEFAULT_RUN_FRAMES: u32 = 1000;
/// For each frame whose passes are timed, this many frames are timed whole.
const FRAMES_PER_PROFILED_FRAME: u32 = 4;
/// A flight lasts long enough to cross several tiles, even on the fastest adapter.
const MIN_FLIGHT_SECONDS: f64 = 10.0;
/// Without `--frames`, a flight has enough frames for its 99th percentile to mean something.
const DEFAULT_MIN_FLIGHT_FRAMES: u32 = 200;

/// A renderer with one set of graphics options, and the path that it is timed along.
pub(super) struct Benchmark<'a> {
    pub gpu: &'a Gpu,
    pub path: &'a CameraPath,
    pub graphics: GraphicsOptions,
    renderer: Renderer,
    scene: Scene,
    target: OffscreenTarget,
    target_view: wgpu::TextureView,
}

impl<'a> Benchmark<'a> {
    /// Builds the renderer, and returns once it has drawn its first frame.
    pub(super) fn new(
        gpu: &'a Gpu,
        path: &'a CameraPath,
        graphics: &GraphicsOptions,
    ) -> anyhow::Result<Self> {
        let target = OffscreenTarget::new(gpu, graphics.size, OffscreenTarget::FORMAT)?;
        let renderer = Renderer::headless(gpu, &path.world, graphics);
        let mut benchmark = Self {
            gpu,
            path,
            graphics: *graphics,
            renderer,
            scene: Scene::new(path.world.clone()),
            target_view: target.view(),
            target,
        };
        benchmark.render_first_frame()?;
        Ok(benchmark)
    }

    /// Times whole frames along the path, as a player gets them, and then a few pass by pass.
    pub(super) fn time_run(&mut self, frames: Option<u32>) -> anyhow::Result<RunStats> {
        let fastest_frame_ms = self.warm_up()?;
        let frames_in_budget = (DEFAULT_RUN_BUDGET_MS / fastest_frame_ms) as u32;
        let frames = frames
            .unwrap_or(frames_in_budget.clamp(MIN_DEFAULT_RUN_FRAMES, MAX_DEFAULT_RUN_FRAMES));

        let objects_before = self.gpu.objects_created();
        let mut frame_ms = Vec::new();
        for seconds in spread_over_run(frames) {
            frame_ms.push(self.time_frame(self.path.camera_after_running(seconds), seconds)?);
        }
        let gpu_objects_created = self.gpu.objects_created() - objects_before;

        let profiles = self.profile_frames(frames)?;
        let median_count = |count: fn(&GpuFrameStats) -> u64| {
            let counts = profiles.iter().map(|profile| count(profile) as f64);
            median(counts).unwrap_or_default() as u64
        };
        Ok(RunStats {
            frames,
            frame_ms: FrameTimes::from_samples(&frame_ms),
            passes_ms: PassTimes::from_profiles(&profiles),
            blades_in_field: self.renderer.blades_in_field(),
            blades_drawn: median_count(|profile| profile.blades_drawn),
            triangles: median_count(|profile| profile.triangles),
            gpu_objects_created,
        })
    }

    /// Flies along the path in real time, so that land must stream in as fast as for a player.
    pub(super) fn time_flight(&mut self, min_frames: Option<u32>) -> anyhow::Result<FlightStats> {
        let min_frames = min_frames.unwrap_or(DEFAULT_MIN_FLIGHT_FRAMES) as usize;
        self.renderer
            .load_land_blocking(&self.path.camera_after_flying(0.0));

        let mut frame_ms = Vec::new();
        let mut frames_without_land = 0;
        let mut seconds = 0.0;
        let start = Instant::now();
        while frame_ms.len() < min_frames || seconds < MIN_FLIGHT_SECONDS {
            frame_ms.push(self.time_frame(self.path.camera_after_flying(seconds), seconds)?);
            if self.renderer.loading_progress().is_some() {
                frames_without_land += 1;
            }
            seconds = start.elapsed().as_secs_f64();
        }
        Ok(FlightStats {
            frames: frame_ms.len() as u32,
            frame_ms: FrameTimes::from_samples(&frame_ms),
            frames_without_land,
        })
    }

    /// Renders the first frame of the path, and reads it back for comparison.
    pub(super) fn first_picture(&mut self) -> anyhow::Result<PictureSummary> {
        self.render_first_frame()?;
        let rgb = self.target.read_rgb(self.gpu)?;
        let grass_depths_metres = self.renderer.read_grass_depths_metres()?;
        Ok(PictureSummary::new(
            &rgb,
            self.graphics.size,
            grass_depths_metres,
        ))
    }

    fn render_first_frame(&mut self) -> anyhow::Result<()> {
        let camera = self.path.camera_after_running(0.0);
        self.renderer.load_land_blocking(&camera);
        self.time_frame(camera, 0.0)?;
        Ok(())
    }

    /// Renders the first frame over and over, and returns its fastest time in milliseconds.
    fn warm_up(&mut self) -> anyhow::Result<f64> {
        let camera = self.path.camera_after_running(0.0);
        let mut fastest_ms = f64::MAX;
        let start = Instant::now();
        while start.elapsed().as_secs_f64() < WARM_UP_SECONDS {
            fastest_ms = fastest_ms.min(self.time_frame(camera, 0.0)?);
        }
        Ok(fastest_ms)
    }

    /// Renders the middle of a run of `frames` again, with GPU timestamps and counters.
    fn profile_frames(&mut self, frames: u32) -> anyhow::Result<Vec<GpuFrameStats>> {
        let mut profiles = Vec::new();
        let count = frames.div_ceil(FRAMES_PER_PROFILED_FRAME) as usize;
        let skipped = (frames as usize - count) / 2;
        for seconds in spread_over_run(frames).skip(skipped).take(count) {
            let frame = self.build_frame(self.path.camera_after_running(seconds), seconds);
            self.renderer
                .render_profiled(&frame, &self.target_view, DynamicQuality::FULL);
            self.gpu.wait_until_idle();
            profiles.extend(self.renderer.take_gpu_stats());
        }
        self.gpu.check_device()?;
        Ok(profiles)
    }

    /// Renders a frame, and returns the milliseconds from building it to the end of the GPU's work.
    fn time_frame(&mut self, camera: Camera, path_seconds: f64) -> anyhow::Result<f64> {
        let start = Instant::now();
        let frame = self.build_frame(camera, path_seconds);
        self.renderer
            .render(&frame, &self.target_view, DynamicQuality::FULL);
        self.gpu.wait_until_idle();
        self.gpu.check_device()?;
        Ok(1000.0 * start.elapsed().as_secs_f64())
    }

    fn build_frame(&mut self, camera: Camera, path_seconds: f64) -> Frame {
        let time = FrameTime {
            now_seconds: self.path.start_seconds + path_seconds,
            delta_seconds: RUN_SECONDS,
        };
        self.scene
            .build_frame(&self.path.start.contents, camera, time)
    }
}

/// The times of `count` frames that are evenly spaced along the run, in seconds from its start.
fn spread_over_run(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| RUN_SECONDS * f64::from(index) / f64::from(count))
}
