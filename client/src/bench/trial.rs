//! A renderer, and the paths that it is timed along.

use std::time::Instant;

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{movement::FLY_SPEED, world::World};

use super::{
    figures::{Figures, Passes, Spread, percentile},
    likeness::Picture,
};
use crate::{
    render::{
        DynamicQuality, Gpu, GpuFrameStats, GraphicsOptions, OffscreenTarget, Quality, Renderer,
    },
    scene::{Camera, Frame, FrameTime, Scene},
    viewpoints::{self, StagedScene, ViewName},
};

/// The path is this long at a run, however many frames are spread along it.
const PATH_SECONDS: f64 = 1.0;
/// A GPU takes about this long to raise its clocks, and a driver may put off some compiling.
const WARMING_SECONDS: f64 = 1.0;
/// Unless told otherwise, as many frames are timed as fit in this many milliseconds, within these limits.
const USUAL_RUN: (f64, u32, u32) = (10_000.0, 12, 1000);
/// For each frame whose passes are timed, this many are timed whole.
const FRAMES_PER_READING: u32 = 4;
/// A flight clears the trees by keeping this far above the ground, in metres.
const FLIGHT_HEIGHT: f64 = 25.0;
/// Long enough to cross several tiles on the fastest adapter.
const LEAST_FLIGHT_SECONDS: f64 = 10.0;
/// Unless told otherwise, it has at least this many frames, for a 99th percentile to mean something.
const USUAL_FLIGHT_FRAMES: u32 = 200;

pub(super) struct Flight {
    pub frame_ms: Spread,
    pub frames: u32,
    /// Those that showed only mist, because the land had not kept up. They are cheap, and no use.
    pub misted: u32,
}

/// A view of a world, and the way on from it.
pub(super) struct Course {
    pub world: World,
    staging: StagedScene,
    began: f64,
}

impl Course {
    pub(super) fn find(view: ViewName, world: &World) -> Self {
        let staging = viewpoints::find(view, Default::default(), None, world);
        let began = viewpoints::clear_moment(&staging.camera, staging.contents.hour);
        Self {
            world: world.clone(),
            staging,
            began,
        }
    }

    fn run(&self, seconds: f64) -> Camera {
        viewpoints::run_on(self.staging.camera, seconds, &self.world)
    }

    fn fly(&self, seconds: f64) -> Camera {
        let start = self.staging.camera;
        let at = start.position.xz() + start.heading() * FLY_SPEED * seconds;
        let height = self.world.terrain().height(at).max(0.0) + FLIGHT_HEIGHT;
        Camera {
            position: DVec3::new(at.x, height, at.y),
            ..start
        }
    }
}

pub(super) struct Trial<'a> {
    pub gpu: &'a Gpu,
    pub course: &'a Course,
    pub graphics: GraphicsOptions,
    renderer: Renderer,
    scene: Scene,
    capture: OffscreenTarget,
    output: wgpu::TextureView,
}

impl<'a> Trial<'a> {
    /// Returns once the first frame has been drawn.
    pub(super) fn new(
        gpu: &'a Gpu,
        course: &'a Course,
        graphics: &GraphicsOptions,
    ) -> anyhow::Result<Self> {
        let capture = OffscreenTarget::new(gpu, graphics.size, OffscreenTarget::FORMAT)?;
        let world = || course.world.clone();
        let mut trial = Self {
            gpu,
            course,
            graphics: *graphics,
            renderer: Renderer::new(
                gpu,
                world(),
                graphics,
                Quality::Medium,
                OffscreenTarget::FORMAT,
                &drop,
            ),
            scene: Scene::new(world()),
            output: capture.view(),
            capture,
        };
        trial.renderer.load_land_blocking(&course.run(0.0));
        trial.time(course.run(0.0), 0.0)?;
        Ok(trial)
    }

    /// Times whole frames along the path, as a player gets them, and then fewer by their passes.
    pub(super) fn run(&mut self, frames: Option<u32>) -> anyhow::Result<Figures> {
        let moments =
            |count: u32| (0..count).map(move |it| PATH_SECONDS * f64::from(it) / f64::from(count));
        let (began, mut quickest) = (Instant::now(), f64::MAX);
        while began.elapsed().as_secs_f64() < WARMING_SECONDS {
            quickest = quickest.min(self.time(self.course.run(0.0), 0.0)?);
        }
        let frames =
            frames.unwrap_or(((USUAL_RUN.0 / quickest) as u32).clamp(USUAL_RUN.1, USUAL_RUN.2));
        let (mut frame_ms, made_before) = (Vec::new(), self.gpu.objects_created());
        for seconds in moments(frames) {
            frame_ms.push(self.time(self.course.run(seconds), seconds)?);
        }
        let made_in_steady_frames = self.gpu.objects_created() - made_before;

        let mut readings = Vec::new();
        for seconds in moments(frames.div_ceil(FRAMES_PER_READING)) {
            let frame = self.describe(self.course.run(seconds), seconds);
            self.renderer
                .render_profiled(&frame, &self.output, DynamicQuality::FULL);
            self.gpu.wait_until_idle();
            readings.extend(self.renderer.take_gpu_stats());
        }
        self.gpu.check_device()?;
        let usual = |count: fn(&GpuFrameStats) -> u64| {
            percentile(0.5, readings.iter().map(|it| count(it) as f64)).unwrap_or_default() as u64
        };
        Ok(Figures {
            frames,
            frame_ms: Spread::of(&frame_ms),
            passes_ms: Passes::of(&readings),
            blades_in_field: self.renderer.blades_in_field(),
            blades_drawn: usual(|it| it.blades_drawn),
            triangles: usual(|it| it.triangles),
            made_in_steady_frames,
        })
    }

    /// Flies straight on by the real clock, so that land must be grown as fast as for a player.
    pub(super) fn fly(&mut self, frames: Option<u32>) -> anyhow::Result<Flight> {
        self.renderer.load_land_blocking(&self.course.fly(0.0));
        let (mut frame_ms, began) = (Vec::new(), Instant::now());
        let (mut seconds, mut misted) = (0.0, 0);
        let least = frames.unwrap_or(USUAL_FLIGHT_FRAMES) as usize;
        while frame_ms.len() < least || seconds < LEAST_FLIGHT_SECONDS {
            frame_ms.push(self.time(self.course.fly(seconds), seconds)?);
            misted += u32::from(self.renderer.loading_progress().is_some());
            seconds = began.elapsed().as_secs_f64();
        }
        Ok(Flight {
            frame_ms: Spread::of(&frame_ms),
            frames: frame_ms.len() as u32,
            misted,
        })
    }

    /// The first frame of the path.
    pub(super) fn picture(&mut self) -> anyhow::Result<Picture> {
        self.renderer.load_land_blocking(&self.course.run(0.0));
        self.time(self.course.run(0.0), 0.0)?;
        let pixels = self.capture.read_rgb(self.gpu)?;
        Ok(Picture::new(
            &pixels,
            self.graphics.size,
            self.renderer.read_grass_depths_metres()?,
        ))
    }

    /// The milliseconds from describing a frame to the end of the adapter's work on it.
    fn time(&mut self, camera: Camera, seconds: f64) -> anyhow::Result<f64> {
        let began = Instant::now();
        let frame = self.describe(camera, seconds);
        self.renderer
            .render(&frame, &self.output, DynamicQuality::FULL);
        self.gpu.wait_until_idle();
        self.gpu
            .check_device()
            .map(|()| 1000.0 * began.elapsed().as_secs_f64())
    }

    fn describe(&mut self, camera: Camera, seconds: f64) -> Frame {
        let time = FrameTime {
            now_seconds: self.course.began + seconds,
            delta_seconds: PATH_SECONDS,
        };
        self.scene
            .build_frame(&self.course.staging.contents, camera, time)
    }
}
