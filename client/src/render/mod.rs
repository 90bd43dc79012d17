//! Draws a [`Frame`] into any texture. It knows nothing of windows, sessions or the race.
//!
//! Each pass has a file. `docs/rendering.md` lists them in order, with the reasons for each.

mod capture;
mod figures;
mod globals;
mod gpu;
mod grass;
mod kit;
mod landscape;
mod mesh_bank;
mod motes;
mod pipeline;
mod post;
mod props;
mod quality;
mod shadows;
mod sky;
mod terrain;
mod views;

use std::time::Duration;

use glam::Vec3;
use korok_assets::{clouds, daylight::Daylight};
use korok_shared::world::World;

pub(crate) use capture::Capture;
use figures::Figures;
use globals::Globals;
pub(crate) use gpu::{Gpu, instance};
use grass::Grass;
use landscape::Landscape;
use motes::Motes;
use pipeline::Workshop;
pub(crate) use post::attachment;
use post::{Post, Targets};
use props::Props;
use quality::Preset;
pub(crate) use quality::{Graphics, Quality, Size};
use shadows::Shadows;
use sky::Sky;
use terrain::Terrain;
use views::{CAMERA, Origin, View};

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
    /// The frame time at which the land was last too incomplete to draw.
    veiled_at: Option<f64>,
    last_seconds: f64,
}

/// A frame, and how it is being looked at.
struct Shot<'a> {
    frame: &'a Frame,
    preset: &'a Preset,
    size: Size,
    origin: Origin,
    views: Vec<View>,
}

impl Shot<'_> {
    fn eye(&self) -> Vec3 {
        self.origin.to(self.frame.camera.position)
    }

    /// The spyglass brings far trees near, so it brings their leaves too.
    fn leaf_metres(&self) -> f32 {
        self.preset.leaf_metres * (Camera::FIELD_OF_VIEW / self.frame.camera.field_of_view).max(1.0)
    }
}

impl Renderer {
    /// `quality` applies unless `graphics` names another. Frames are drawn into `format`.
    /// `report` is told the progress, from 0 to 1.
    pub(crate) fn new(
        gpu: &Gpu,
        world: World,
        graphics: &Graphics,
        quality: Quality,
        format: wgpu::TextureFormat,
        report: &dyn Fn(f32),
    ) -> Self {
        report(0.0);
        let preset = Preset::new(graphics.quality.unwrap_or(quality), graphics);
        let landscape = Landscape::new(gpu, &preset, world);
        let shadows = Shadows::new(gpu, &preset);
        let clouds = clouds::clouds();
        let globals =
            Globals::new(gpu, &preset, &landscape.maps, &shadows.maps, clouds::shadows(&clouds));
        report(0.2);
        let workshop = &Workshop {
            gpu,
            globals: &globals.layout,
            view: &globals.view_layout,
            samples: preset.samples,
        };
        let post = Post::new(gpu, format, preset.samples);
        let (terrain, grass) = (Terrain::new(workshop), Grass::new(workshop, &preset));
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
            targets: post.targets(gpu, graphics.size),
            gpu: gpu.clone(),
            preset,
            landscape,
            globals,
            shadows,
            post,
            veiled_at: None,
            last_seconds: 0.0,
        }
    }

    /// From 0 to 1, while there is too little land to draw.
    pub(crate) fn loading(&self) -> Option<f32> {
        (!self.landscape.is_ready()).then(|| self.landscape.maps.share_held())
    }

    /// Waits until all the land that `camera` can see has been grown.
    pub(crate) fn load(&mut self, camera: &Camera) {
        self.landscape.finish(&self.gpu, Origin::under(camera).0);
    }

    /// Draws `frame` at `size`, and stretches it over `output`.
    pub(crate) fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView, size: Size) {
        self.landscape.move_to(&frame.world);
        if self.targets.size != size {
            self.targets = self.post.targets(&self.gpu, size);
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if self.prepare(frame) {
            self.draw_shadows(&mut encoder);
            self.place_grass(&mut encoder);
            self.draw_world(&mut encoder);
        }
        self.post.draw(&mut encoder, &self.targets, output);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Writes every buffer of the frame, and says whether there is land enough to draw.
    fn prepare(&mut self, frame: &Frame) -> bool {
        let (gpu, camera, size) = (&self.gpu, &frame.camera, self.targets.size);
        let (origin, daylight) = (Origin::under(camera), Daylight::at(frame.hour));
        let elapsed = frame.seconds - std::mem::replace(&mut self.last_seconds, frame.seconds);
        let patience = Duration::from_secs_f64(elapsed.clamp(0.0, 1.0) * WAITING_SHARE);
        self.landscape.keep_up(gpu, origin.0, patience);

        let mut views = vec![View::new(camera.view_projection(size.aspect()))];
        views.extend(self.shadows.follow(camera.position, origin, daylight.light_direction));
        let shot = &Shot { frame, preset: &self.preset, size, origin, views };

        let is_ready = self.landscape.is_ready();
        if !is_ready {
            self.veiled_at = Some(frame.seconds);
        }
        let since = self.veiled_at.map_or(f32::MAX, |at| (frame.seconds - at).abs() as f32);
        let mist = daylight.cloud_shade.lerp(daylight.cloud, 0.4);
        self.post.prepare(gpu, shot, mist.extend((1.0 - since / UNVEIL_SECONDS).max(0.0).powi(2)));
        if is_ready {
            self.globals.prepare(gpu, shot, &daylight);
            self.terrain.prepare(gpu, shot, &self.landscape.maps);
            self.grass.prepare(gpu, shot);
            self.props.prepare(gpu, shot, &self.landscape.groves);
            self.figures.prepare(gpu, shot);
            self.sky.prepare(gpu, shot);
            self.motes.prepare(gpu, shot);
        }
        is_ready
    }

    fn draw_shadows(&self, encoder: &mut wgpu::CommandEncoder) {
        for (view, map) in (CAMERA + 1..).zip(&self.shadows.layers) {
            let mut pass = self.begin(encoder, view, None, map);
            self.figures.draw(&mut pass, view);
            self.props.draw(&mut pass, view);
            self.terrain.draw_ground(&mut pass, view);
        }
    }

    fn place_grass(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &self.globals.group, &[]);
        pass.set_bind_group(1, &self.globals.view_groups[CAMERA], &[]);
        self.grass.place(&mut pass);
    }

    /// Opaque things go roughly from near to far, so that few pixels are shaded twice.
    fn draw_world(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass =
            self.begin(encoder, CAMERA, Some(self.targets.colour()), &self.targets.depth);
        self.figures.draw(&mut pass, CAMERA);
        self.grass.draw(&mut pass);
        self.props.draw(&mut pass, CAMERA);
        self.terrain.draw_ground(&mut pass, CAMERA);
        self.sky.draw(&mut pass);
        self.terrain.draw_water(&mut pass);
        self.motes.draw(&mut pass);
    }

    fn begin<'pass>(
        &self,
        encoder: &'pass mut wgpu::CommandEncoder,
        view: usize,
        colour: Option<wgpu::RenderPassColorAttachment>,
        depth: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'pass> {
        let store = if view == CAMERA { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colours = [colour];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(if view == CAMERA { "world" } else { "shadows" }),
            color_attachments: if view == CAMERA { &colours } else { &[] },
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.globals.group, &[]);
        pass.set_bind_group(1, &self.globals.view_groups[view], &[]);
        pass
    }
}
