//! Draws a [`Frame`] into any texture. It knows nothing of windows, sessions or the race.
//!
//! Each pass has a file. `docs/rendering.md` lists them in order, with the reasons for each.

mod adapters;
mod capture;
mod figures;
mod globals;
mod gpu;
mod grass;
mod kit;
mod landscape;
mod mesh_bank;
mod meter;
mod motes;
mod passes;
mod pipeline;
mod post;
mod props;
mod quality;
mod recorder;
mod shadows;
mod sky;
mod skyline;
mod terrain;
mod views;

use std::time::Duration;

use glam::Vec3;
use korok_assets::{clouds, daylight::Daylight};
use korok_shared::world::World;

pub(crate) use adapters::FailedAdapters;
pub(crate) use capture::OffscreenTarget;
use figures::Figures;
use globals::Globals;
pub(crate) use gpu::{Gpu, create_instance};
use grass::Grass;
use landscape::Landscape;
pub(crate) use meter::GpuFrameStats;
use meter::Meter;
use motes::Motes;
use pipeline::Workshop;
pub(crate) use post::colour_attachment;
use post::{Post, Targets};
use props::Props;
use quality::Preset;
pub(crate) use quality::{DynamicQuality, GraphicsOptions, GrassMode, Quality, Resolution};
use recorder::Recorder;
pub(crate) use recorder::TIMED_PASS_NAMES;
use shadows::Shadows;
use sky::Sky;
use terrain::Terrain;
use views::{Origin, View};

use crate::scene::{Camera, Frame};

/// How long the picture takes to come through the mist once the land has loaded.
const UNVEIL_SECONDS: f32 = 0.6;

/// At a few frames a second, a flyer outruns the maps between one frame and the next. A frame may
/// then wait this share of the last one's time for them, which is better than a flash of mist.
const WAITING_SHARE: f64 = 0.2;

pub(crate) struct Renderer {
    gpu: Gpu,
    preset: Preset,
    landscape: Landscape,
    globals: Globals,
    shadows: Shadows,
    terrain: Terrain,
    grass: Grass,
    props: Props,
    figures: Figures,
    sky: Sky,
    motes: Motes,
    post: Post,
    targets: Targets,
    /// Made when a frame is first measured.
    meter: Option<Meter>,
    /// The frame time at which the land was last too incomplete to draw.
    veiled_at: Option<f64>,
    last_seconds: f64,
}

/// A frame, and how it is being looked at.
struct Shot<'a> {
    frame: &'a Frame,
    preset: &'a Preset,
    size: Resolution,
    origin: Origin,
    views: Vec<View>,
    /// Towards the sun or the moon.
    light: Vec3,
    grass_share: f32,
}

impl Shot<'_> {
    fn eye(&self) -> Vec3 {
        self.origin.to(self.frame.camera.position)
    }

    /// The spyglass brings far trees near, so it brings their leaves too.
    fn leaf_metres(&self) -> f32 {
        self.preset.leaf_metres
            * (Camera::DEFAULT_FIELD_OF_VIEW / self.frame.camera.field_of_view).max(1.0)
    }
}

impl Renderer {
    /// `quality` applies unless `graphics` names another. Frames are drawn into `format`.
    /// `report` is told the progress, from 0 to 1.
    pub(crate) fn new(
        gpu: &Gpu,
        world: World,
        graphics: &GraphicsOptions,
        quality: Quality,
        format: wgpu::TextureFormat,
        report: &dyn Fn(f32),
    ) -> Self {
        report(0.0);
        let preset = Preset::new(graphics.quality.unwrap_or(quality), graphics);
        let landscape = Landscape::new(gpu, &preset, world);
        let shadows = Shadows::new(gpu, &preset);
        let clouds = clouds::generate_clouds();
        let globals = Globals::new(
            gpu,
            &preset,
            &landscape.maps,
            &shadows.maps,
            clouds::shadow_texture(&clouds),
        );
        report(0.2);
        let workshop = &Workshop {
            gpu,
            globals: &globals.layout,
            view: &globals.view_layout,
            preset: &preset,
        };
        let post = Post::new(gpu, format, &preset);
        let (terrain, grass) = (Terrain::new(workshop), Grass::new(workshop));
        report(0.35);
        let props = Props::new(workshop);
        report(0.6);
        let figures = Figures::new(workshop);
        report(0.95);
        Self {
            terrain,
            grass,
            props,
            figures,
            sky: Sky::new(workshop, clouds),
            motes: Motes::new(workshop),
            targets: post.targets(
                gpu,
                graphics.size,
                DynamicQuality::FULL.render_scale_percent,
            ),
            gpu: gpu.clone(),
            preset,
            landscape,
            globals,
            shadows,
            post,
            meter: None,
            veiled_at: None,
            last_seconds: 0.0,
        }
    }

    /// From 0 to 1, while there is too little land to draw.
    pub(crate) fn loading_progress(&self) -> Option<f32> {
        (!self.landscape.is_ready()).then(|| self.landscape.maps.share_held())
    }

    /// Waits until all the land that `camera` can see has been grown.
    pub(crate) fn load_land_blocking(&mut self, camera: &Camera) {
        self.landscape.finish(&self.gpu, Origin::under(camera).0);
    }

    /// How many blades stand within grass range, before any is thinned or culled.
    pub(crate) fn blades_in_field(&self) -> u32 {
        if self.preset.grass == GrassMode::Off {
            0
        } else {
            self.preset.blades
        }
    }

    /// Draws `frame` over the whole of `output`.
    pub(crate) fn render(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        effort: DynamicQuality,
    ) {
        let has_land = self.prepare(frame, output, effort);
        let mut recorder = Recorder::new(self.gpu.create_window_encoder(), None);
        self.record(&mut recorder, has_land, output);
        self.gpu.queue.submit([recorder.encoder.finish()]);
    }

    /// The same, and has the GPU say what it cost, in a later [`Self::reading`].
    pub(crate) fn render_profiled(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        effort: DynamicQuality,
    ) {
        let Some(mut meter) = self.meter.take().or_else(|| Meter::new(&self.gpu)) else {
            return self.render(frame, output, effort);
        };
        let has_land = self.prepare(frame, output, effort);
        meter.measure(&self.gpu, &self.grass, |recorder| {
            self.record(recorder, has_land, output)
        });
        self.meter = Some(meter);
    }

    pub(crate) fn take_gpu_stats(&mut self) -> Option<GpuFrameStats> {
        self.meter.as_mut()?.take(&self.gpu)
    }

    /// For each pixel of the last frame that shows a blade of grass, how far away that is. None with
    /// multisampling, which blends the answer away.
    pub(crate) fn read_grass_depths_metres(&self) -> anyhow::Result<Option<Vec<f32>>> {
        let texels = capture::read_back(&self.gpu, self.targets.frame().texture())?;
        let alphas = texels
            .chunks(8)
            .map(|it| half::f16::from_le_bytes([it[6], it[7]]).to_f32());
        Ok((self.preset.samples == 1)
            .then(|| alphas.filter(|&it| it < 0.0).map(f32::abs).collect()))
    }

    /// Writes every buffer of the frame, and says whether there is land enough to draw.
    fn prepare(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        effort: DynamicQuality,
    ) -> bool {
        self.landscape.move_to(&frame.world);
        if self.targets.made_for != (Resolution::of(output), effort.render_scale_percent) {
            self.targets = self.post.targets(
                &self.gpu,
                Resolution::of(output),
                effort.render_scale_percent,
            );
        }
        let size = Resolution::of(output).scaled(effort.render_scale_percent);
        let (gpu, camera) = (&self.gpu, &frame.camera);
        let (origin, daylight) = (Origin::under(camera), Daylight::at(frame.hour));
        let elapsed =
            frame.time_seconds - std::mem::replace(&mut self.last_seconds, frame.time_seconds);
        let patience = Duration::from_secs_f64(elapsed.clamp(0.0, 1.0) * WAITING_SHARE);
        self.landscape.keep_up(gpu, origin.0, patience);

        let light = daylight.light_direction;
        let mut views = vec![View::new(camera.view_projection(size.aspect_ratio()))];
        views.extend(self.shadows.follow(camera, size.aspect_ratio(), light));
        let shot = &mut Shot {
            frame,
            preset: &self.preset,
            size,
            origin,
            views,
            light,
            grass_share: effort.grass_share,
        };

        let is_ready = self.landscape.is_ready();
        if !is_ready {
            self.veiled_at = Some(frame.time_seconds);
        }
        let since = self
            .veiled_at
            .map_or(f32::MAX, |at| (frame.time_seconds - at).abs() as f32);
        let mist = daylight.cloud_shade.lerp(daylight.cloud, 0.4);
        self.post.prepare(
            gpu,
            shot,
            mist.extend((1.0 - since / UNVEIL_SECONDS).max(0.0).powi(2)),
        );
        if is_ready {
            self.globals.prepare(gpu, shot, &daylight, &self.shadows);
            self.terrain.prepare(gpu, shot, &self.landscape.maps);
            self.grass.prepare(gpu, shot, &self.landscape.maps);
            self.props.prepare(gpu, shot, &self.landscape.groves);
            self.figures.prepare(gpu, shot);
            self.sky.prepare(gpu, shot);
            self.motes.prepare(gpu, shot);
        }
        is_ready
    }
}
