//! A forward renderer, which draws a [`Frame`] into any texture with wgpu.
//!
//! It knows nothing of windows, sessions or the race. A frame has two steps: each pass's `prepare`
//! culls and writes its buffers, and then `record` encodes the passes in order.
//! `docs/rendering.md` lists the passes, with the reasons for each.

pub(crate) mod assets;
mod frame_context;
mod globals;
mod gpu;
mod kept_picture;
pub(crate) mod land;
mod occlusion;
mod options;
mod passes;
mod pipeline;
mod preset;
mod profiler;
mod record;
mod resolution;
mod view;

use std::time::Duration;

use glam::Vec4;
use korok_assets::{clouds, daylight::Daylight};
use korok_shared::world::World;

pub(crate) use gpu::{
    FailedAdapters, Gpu, OffscreenTarget, PendingPicture, TIMED_PASS_NAMES, colour_attachment,
    create_instance,
};
pub(crate) use options::{DynamicQuality, GraphicsOptions, GrassMode, QualityLevel};
pub(crate) use profiler::GpuFrameStats;
pub(crate) use resolution::Resolution;

use crate::frame::{Camera, Frame};
use assets::RenderAssets;
use frame_context::FrameContext;
use globals::GlobalBindGroups;
use gpu::PassRecorder;
use land::LandStreamer;
use passes::{
    grass::GrassPass,
    models::ModelPass,
    particles::ParticlePass,
    post::{PostProcess, RenderTargets},
    props::PropPass,
    reflection::Reflection,
    shadows::ShadowMaps,
    sky::SkyPass,
    terrain::TerrainPass,
    undergrowth::UndergrowthPass,
};
use pipeline::PipelineFactory;
use preset::PresetParams;
use profiler::FrameProfiler;
use view::{RenderOrigin, RenderView};

/// How long the picture takes to fade in through the mist once the land has loaded.
const FADE_IN_SECONDS: f32 = 0.6;

/// The fraction of the last frame's time for which a frame may wait for land.
///
/// At a few frames a second, a flying player outruns the clipmap between one frame and the next.
/// A short wait is better than a flash of mist.
const LAND_WAIT_FRACTION: f64 = 0.2;

/// Everything on the GPU that drawing the world at one quality preset needs.
pub(crate) struct Renderer {
    gpu: Gpu,
    preset: PresetParams,
    land: LandStreamer,
    globals: GlobalBindGroups,
    shadows: ShadowMaps,
    terrain: TerrainPass,
    reflection: Reflection,
    grass: GrassPass,
    undergrowth: UndergrowthPass,
    props: PropPass,
    models: ModelPass,
    sky: SkyPass,
    particles: ParticlePass,
    post: PostProcess,
    targets: RenderTargets,
    /// The profiler is created when a frame is first profiled.
    profiler: Option<FrameProfiler>,
    /// The time of the last frame that had too little land to draw.
    land_missing_at_seconds: Option<f64>,
    last_frame_seconds: f64,
}

impl Renderer {
    /// Builds every pipeline and uploads `assets`, for drawing into textures of `format`.
    ///
    /// `quality` applies unless `options` names another.
    pub(crate) fn new(
        gpu: &Gpu,
        world: &World,
        options: &GraphicsOptions,
        quality: QualityLevel,
        format: wgpu::TextureFormat,
        assets: RenderAssets,
    ) -> Self {
        let preset = PresetParams::new(options.quality.unwrap_or(quality), options);
        let land = LandStreamer::new(gpu, &preset, world);
        let shadows = ShadowMaps::new(gpu, &preset);
        let globals = GlobalBindGroups::new(gpu, &preset, &land.clipmap, &shadows, assets.textures);

        let factory = PipelineFactory {
            gpu,
            preset: &preset,
            frame_layout: &globals.frame_layout,
            view_layout: &globals.view_layout,
        };
        let post = PostProcess::new(gpu, format, &preset);
        let reflection = Reflection::new(&factory);
        let terrain = TerrainPass::new(&factory, &reflection.layout);
        let undergrowth = UndergrowthPass::new(&factory);
        let grass = GrassPass::new(&factory);
        let props = PropPass::new(&factory, assets.props);
        let models = ModelPass::new(&factory, assets.models);
        let sky = SkyPass::new(&factory, clouds::generate_clouds());
        let particles = ParticlePass::new(&factory);
        let full_scale = DynamicQuality::FULL.render_scale_percent;
        let targets = post.create_targets(gpu, options.size, full_scale);

        Self {
            gpu: gpu.clone(),
            preset,
            land,
            globals,
            shadows,
            terrain,
            reflection,
            grass,
            undergrowth,
            props,
            models,
            sky,
            particles,
            post,
            targets,
            profiler: None,
            land_missing_at_seconds: None,
            last_frame_seconds: 0.0,
        }
    }

    /// Builds a renderer for a command that has no window, and waits for its assets.
    pub(crate) fn headless(gpu: &Gpu, world: &World, options: &GraphicsOptions) -> Self {
        let assets = pollster::block_on(RenderAssets::generate(drop));
        let format = OffscreenTarget::FORMAT;
        Self::new(gpu, world, options, QualityLevel::Medium, format, assets)
    }

    /// Draws `frame` over the whole of `output`.
    pub(crate) fn render(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        quality: DynamicQuality,
    ) {
        let has_land = self.prepare(frame, output, quality);
        let mut recorder = PassRecorder::new(&self.gpu, None);
        self.record(&mut recorder, has_land, output);
        self.gpu.queue.submit([recorder.encoder.finish()]);
    }

    /// Draws like [`Self::render`], and has the GPU report the cost to [`Self::take_gpu_stats`].
    pub(crate) fn render_profiled(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        quality: DynamicQuality,
    ) {
        let profiler = self.profiler.take();
        let Some(mut profiler) = profiler.or_else(|| FrameProfiler::new(&self.gpu)) else {
            self.render(frame, output, quality);
            return;
        };
        let has_land = self.prepare(frame, output, quality);
        profiler.submit_frame(&self.gpu, &self.grass, |recorder| {
            self.record(recorder, has_land, output);
        });
        self.profiler = Some(profiler);
    }

    /// Returns the cost of the last profiled frame, once the GPU has finished it.
    pub(crate) fn take_gpu_stats(&mut self) -> Option<GpuFrameStats> {
        self.profiler.as_mut()?.take_stats(&self.gpu)
    }

    /// Returns a number from 0 to 1 while there is too little land to draw, and then `None`.
    pub(crate) fn loading_progress(&self) -> Option<f32> {
        (!self.land.is_ready()).then(|| self.land.clipmap.loaded_fraction())
    }

    /// Waits until all the land that `camera` can see has been generated.
    pub(crate) fn load_land_blocking(&mut self, camera: &Camera) {
        let centre = RenderOrigin::under(camera).xz;
        self.land.load_blocking(&self.gpu, centre);
    }

    /// Returns how many blades stand within grass range, before any is thinned or culled.
    pub(crate) fn blades_in_field(&self) -> u32 {
        if self.preset.grass == GrassMode::Off {
            0
        } else {
            self.preset.blades
        }
    }

    /// Returns the depth of each pixel of the last frame that shows a blade of grass.
    ///
    /// The grass shaders store their negated depth in the frame's alpha. Multisampling blends that
    /// away, so the result is then `None`.
    pub(crate) fn read_grass_depths_metres(&self) -> anyhow::Result<Option<Vec<f32>>> {
        let bytes = self.gpu.read_texture(self.targets.hdr_frame().texture())?;
        if self.preset.msaa_samples > 1 {
            return Ok(None);
        }
        let alphas = bytes
            .chunks(size_of::<[half::f16; 4]>())
            .map(|texel| half::f16::from_le_bytes([texel[6], texel[7]]).to_f32());
        let depths = alphas.filter(|&alpha| alpha < 0.0).map(f32::abs);
        Ok(Some(depths.collect()))
    }

    /// Writes every buffer of the frame, and returns whether there is enough land to draw.
    fn prepare(
        &mut self,
        frame: &Frame,
        output: &wgpu::TextureView,
        quality: DynamicQuality,
    ) -> bool {
        let output_size = Resolution::of(output);
        let scale_percent = quality.render_scale_percent;
        if !self.targets.fit(output_size, scale_percent) {
            self.targets = self
                .post
                .create_targets(&self.gpu, output_size, scale_percent);
        }
        let has_land = self.stream_land(frame);

        let camera = &frame.camera;
        let daylight = Daylight::at(frame.hour).in_weather(frame.weather);
        let light_direction = daylight.light_direction;
        let resolution = output_size.scaled(scale_percent);
        let aspect_ratio = resolution.aspect_ratio();
        let mut views = vec![
            RenderView::new(camera.view_projection(aspect_ratio)),
            RenderView::empty(),
        ];
        if has_land {
            views.extend(self.shadows.update(frame, aspect_ratio, light_direction));
        }
        let mut context = FrameContext {
            frame,
            preset: &self.preset,
            resolution,
            origin: RenderOrigin::under(camera),
            views,
            light_direction,
            grass_share: quality.grass_share,
            reflection_strength: 0.0,
        };

        let gpu = &self.gpu;
        self.post
            .prepare(gpu, &context, self.loading_mist(frame, &daylight));
        if has_land {
            self.terrain.prepare(gpu, &mut context, &self.land.clipmap);
            self.globals
                .prepare(gpu, &context, &daylight, &self.shadows);
            self.grass.prepare(gpu, &context, &self.land.clipmap);
            self.undergrowth
                .prepare(gpu, &context, &self.land.undergrowth_tiles);
            self.props.prepare(gpu, &context, &self.land);
            self.models.prepare(gpu, &context);
            self.sky.prepare(gpu, &context);
            self.particles.prepare(gpu, &context);
        }
        has_land
    }

    /// Moves the streamed land to the frame's camera, and returns whether there is enough to draw.
    fn stream_land(&mut self, frame: &Frame) -> bool {
        let elapsed_seconds = frame.time_seconds - self.last_frame_seconds;
        self.last_frame_seconds = frame.time_seconds;
        let max_wait =
            Duration::from_secs_f64(elapsed_seconds.clamp(0.0, 1.0) * LAND_WAIT_FRACTION);

        self.land.set_world(&frame.world);
        let centre = RenderOrigin::under(&frame.camera).xz;
        self.land.update(&self.gpu, centre, max_wait);

        let has_land = self.land.is_ready();
        if !has_land {
            self.land_missing_at_seconds = Some(frame.time_seconds);
        }
        has_land
    }

    /// Returns the colour and opacity of the mist that covers the picture while land loads.
    fn loading_mist(&self, frame: &Frame, daylight: &Daylight) -> Vec4 {
        let loaded_for_seconds = match self.land_missing_at_seconds {
            Some(missing_at) => (frame.time_seconds - missing_at).abs() as f32,
            None => f32::MAX,
        };
        let opacity = (1.0 - loaded_for_seconds / FADE_IN_SECONDS)
            .max(0.0)
            .powi(2);
        let colour = daylight.cloud_shade.lerp(daylight.cloud, 0.4);
        colour.extend(opacity)
    }
}
