//! The renderer, which is built on another thread so that the window lives while it loads.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::SystemTime,
};

use anyhow::{Context, anyhow};
use korok_shared::{files, lock};

use crate::{
    render::{
        DynamicQuality, Gpu, GpuFrameStats, GraphicsOptions, OffscreenTarget, Quality, Renderer,
        Resolution, colour_attachment,
    },
    scene::Frame,
};

/// Behind the menu until there is a world: the colour of the mist that it comes through.
const BLANK: wgpu::Color = wgpu::Color {
    r: 0.76,
    g: 0.82,
    b: 0.9,
    a: 1.0,
};
/// The share of the progress bar that is the renderer's. The rest is the land's.
const BUILDING_SHARE: f32 = 0.7;

pub(super) struct Easel {
    gpu: Gpu,
    graphics: GraphicsOptions,
    format: wgpu::TextureFormat,
    /// The old one goes on drawing until a new one is built.
    renderer: Option<(Renderer, Quality)>,
    building: Option<(JoinHandle<Renderer>, Quality)>,
    progress: Arc<Mutex<f32>>,
}

impl Easel {
    pub(super) fn new(gpu: &Gpu, graphics: GraphicsOptions, format: wgpu::TextureFormat) -> Self {
        let graphics = GraphicsOptions {
            quality: None,
            ..graphics
        };
        Self {
            gpu: gpu.clone(),
            graphics,
            format,
            renderer: None,
            building: None,
            progress: Arc::default(),
        }
    }

    /// From 0 to 1, for as long as anything is loading.
    pub(super) fn loading(&self) -> Option<f32> {
        match &self.renderer {
            Some((renderer, _)) if self.building.is_none() => renderer
                .loading_progress()
                .map(|land| BUILDING_SHARE + (1.0 - BUILDING_SHARE) * land),
            _ => Some(BUILDING_SHARE * *lock(&self.progress)),
        }
    }

    /// Has a renderer built for `quality`, if need be. Returns whether a new one has taken over.
    pub(super) fn prepare(
        &mut self,
        frame: &Frame,
        quality: Quality,
        size: Resolution,
    ) -> anyhow::Result<bool> {
        let finished = self.building.take_if(|(thread, _)| thread.is_finished());
        let is_new = finished.is_some();
        if let Some((built, quality)) = finished {
            self.renderer = Some((built.join().map_err(|_| Gpu::no_adapter_error())?, quality));
        }
        if self.building.is_none()
            && self
                .renderer
                .as_ref()
                .is_none_or(|(_, built)| *built != quality)
        {
            let (gpu, world, progress) =
                (self.gpu.clone(), frame.world.clone(), self.progress.clone());
            let (graphics, format) = (
                GraphicsOptions {
                    size,
                    ..self.graphics
                },
                self.format,
            );
            let build = move || {
                Renderer::new(&gpu, world, &graphics, quality, format, &|it| {
                    *lock(&progress) = it
                })
            };
            self.building = Some((thread::spawn(build), quality));
        }
        Ok(is_new)
    }

    /// Returns the reading of an earlier frame that was measured, when that comes in.
    pub(super) fn draw(
        &mut self,
        frame: &Frame,
        target: &wgpu::TextureView,
        effort: DynamicQuality,
        is_measured: bool,
    ) -> Option<GpuFrameStats> {
        let Some((renderer, _)) = &mut self.renderer else {
            self.clear(target);
            return None;
        };
        let reading = renderer.take_gpu_stats();
        if is_measured {
            renderer.render_profiled(frame, target, effort);
        } else {
            renderer.render(frame, target, effort);
        }
        reading
    }

    /// Saves the world, without the interface and at full scale. Returns where.
    pub(super) fn screenshot(
        &mut self,
        frame: &Frame,
        size: Resolution,
    ) -> anyhow::Result<PathBuf> {
        let (renderer, _) = self
            .renderer
            .as_mut()
            .context("There is nothing to see yet.")?;
        let capture = OffscreenTarget::new(&self.gpu, size, self.format)?;
        renderer.render(frame, &capture.view(), DynamicQuality::FULL);

        let pictures = dirs::picture_dir().filter(|_| !files::is_home_overridden());
        let folder = pictures.map_or_else(
            || files::home_folder().map(|it| it.join("screenshots")),
            |it| Ok(it.join("Korok Hunt")),
        )?;
        let millis = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_millis();
        let (path, png) = (
            folder.join(format!("korok-{millis}.png")),
            capture.read_png(&self.gpu)?,
        );
        let saved = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, png));
        saved.map_err(|error| anyhow!("Could not save {} ({error}).", path.display()))?;
        Ok(path)
    }

    fn clear(&self, target: &wgpu::TextureView) {
        let mut encoder = self.gpu.create_window_encoder();
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour_attachment(target, wgpu::LoadOp::Clear(BLANK)))],
            ..Default::default()
        });
        self.gpu.queue.submit([encoder.finish()]);
    }
}

impl Drop for Easel {
    /// A driver does not expect the program to end while another thread is in it.
    fn drop(&mut self) {
        self.building.take().map(|(thread, _)| thread.join());
    }
}
