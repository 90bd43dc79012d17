//! Builds the renderer in the background, so that the window responds while shaders compile.
//!
//! A change of preset builds a new renderer, and the old one goes on drawing until that is ready.

use std::{
    io,
    sync::{Arc, Mutex},
};

use anyhow::Context;
use korok_shared::lock;

use crate::{
    frame::Frame,
    platform::{self, Task},
    render::{
        DynamicQuality, Gpu, GpuFrameStats, GraphicsOptions, OffscreenTarget, PendingPicture,
        QualityLevel, Renderer, Resolution, assets::RenderAssets, colour_attachment,
    },
};

/// The colour behind the menu until there is a renderer. It matches the mist that the world then
/// appears through.
const LOADING_COLOUR: wgpu::Color = wgpu::Color {
    r: 0.76,
    g: 0.82,
    b: 0.9,
    a: 1.0,
};
/// The share of the progress bar that is for building the renderer. The rest is for loading land.
const BUILD_PROGRESS_SHARE: f32 = 0.7;

/// Owns the renderer, and stands in for it until it has been built.
pub(super) struct RendererLoader {
    gpu: Gpu,
    graphics: GraphicsOptions,
    format: wgpu::TextureFormat,
    current: Option<BuiltRenderer>,
    build: Option<Task<BuiltRenderer>>,
    /// How far the build has got, from 0 to 1.
    build_progress: Arc<Mutex<f32>>,
}

struct BuiltRenderer {
    renderer: Renderer,
    preset: QualityLevel,
}

impl RendererLoader {
    pub(super) fn new(gpu: &Gpu, graphics: GraphicsOptions, format: wgpu::TextureFormat) -> Self {
        Self {
            gpu: gpu.clone(),
            // The preset is given for each build, and the command line's must not override it.
            graphics: GraphicsOptions {
                quality: None,
                ..graphics
            },
            format,
            current: None,
            build: None,
            build_progress: Arc::default(),
        }
    }

    /// The progress from 0 to 1, or `None` once the renderer and the land have both loaded.
    pub(super) fn loading_progress(&self) -> Option<f32> {
        match &self.current {
            Some(current) if self.build.is_none() => {
                let land_progress = current.renderer.loading_progress()?;
                Some(BUILD_PROGRESS_SHARE + (1.0 - BUILD_PROGRESS_SHARE) * land_progress)
            }
            _ => Some(BUILD_PROGRESS_SHARE * *lock(&self.build_progress)),
        }
    }

    /// Takes a finished build into use, and starts one if the renderer is not for `preset`.
    /// Returns whether a new renderer has taken over.
    pub(super) fn poll(
        &mut self,
        frame: &Frame,
        preset: QualityLevel,
        size: Resolution,
    ) -> anyhow::Result<bool> {
        let finished_build = self.build.take_if(|build| build.is_finished());
        let is_new = finished_build.is_some();
        if let Some(build) = finished_build {
            self.current = Some(build.join().ok_or_else(Gpu::no_adapter_error)?);
        }
        let current_preset = self.current.as_ref().map(|current| current.preset);
        if self.build.is_none() && current_preset != Some(preset) {
            self.start_build(frame, preset, size)?;
        }
        Ok(is_new)
    }

    /// Draws the world, or a plain colour if there is no renderer yet.
    ///
    /// GPU timings come back late, so any that are returned are those of an earlier profiled frame.
    pub(super) fn draw(
        &mut self,
        frame: &Frame,
        target: &wgpu::TextureView,
        quality: DynamicQuality,
        is_profiled: bool,
    ) -> Option<GpuFrameStats> {
        let Some(BuiltRenderer { renderer, .. }) = &mut self.current else {
            self.clear(target);
            return None;
        };
        let gpu_stats = renderer.take_gpu_stats();
        if is_profiled {
            renderer.render_profiled(frame, target, quality);
        } else {
            renderer.render(frame, target, quality);
        }
        gpu_stats
    }

    /// Draws the world off screen at full quality, without the interface, and starts to read it.
    pub(super) fn draw_picture(
        &mut self,
        frame: &Frame,
        size: Resolution,
    ) -> anyhow::Result<PendingPicture> {
        let current = self
            .current
            .as_mut()
            .context("There is nothing to see yet.")?;
        let target = OffscreenTarget::new(&self.gpu, size, self.format)?;
        current
            .renderer
            .render(frame, &target.view(), DynamicQuality::FULL);
        Ok(target.start_reading(&self.gpu))
    }

    fn start_build(
        &mut self,
        frame: &Frame,
        preset: QualityLevel,
        size: Resolution,
    ) -> io::Result<()> {
        let gpu = self.gpu.clone();
        let world = frame.world.clone();
        let graphics = GraphicsOptions {
            size,
            ..self.graphics
        };
        let format = self.format;
        let build_progress = self.build_progress.clone();
        self.build = Some(platform::spawn_async("renderer build", async move {
            let assets = RenderAssets::generate(|progress| *lock(&build_progress) = progress).await;
            let renderer = Renderer::new(&gpu, &world, &graphics, preset, format, assets);
            BuiltRenderer { renderer, preset }
        })?);
        Ok(())
    }

    fn clear(&self, target: &wgpu::TextureView) {
        let attachment = colour_attachment(target, wgpu::LoadOp::Clear(LOADING_COLOUR));
        let mut encoder = self.gpu.create_window_encoder();
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("loading screen"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.gpu.queue.submit([encoder.finish()]);
    }
}

impl Drop for RendererLoader {
    /// Waits for the build, because a driver does not expect the program to end in mid-call.
    fn drop(&mut self) {
        if let Some(build) = self.build.take() {
            build.join();
        }
    }
}
