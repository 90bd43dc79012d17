//! The window's surface: its configuration, and the texture for each frame.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

use crate::render::{self, FailedAdapters, Gpu, Resolution};

/// A display that refreshes more often than this gets triple buffering.
const DOUBLE_BUFFERED_RATE: f64 = 65.0;

pub(super) struct Swapchain {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// What the surface was last configured with, unless that is out of date.
    applied: Option<wgpu::SurfaceConfiguration>,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Swapchain {
    /// Makes the surface, and opens the best adapter for it that has not failed.
    pub(super) fn open(
        window: &Arc<Window>,
        display: winit::event_loop::OwnedDisplayHandle,
        failed: &mut FailedAdapters,
    ) -> anyhow::Result<(Self, Gpu)> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let instance = render::create_instance(descriptor);
        let surface = instance
            .create_surface(window.clone())
            .map_err(|_| Gpu::no_adapter_error())?;
        let gpu = Gpu::open(&instance, Some(&surface), failed)?;

        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(Gpu::no_adapter_error)?;
        // The last pass and the interface both encode sRGB themselves, given the chance.
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        if let Some(format) = formats.into_iter().find(|format| plain.contains(format)) {
            config.format = format;
        }
        Ok((
            Self {
                surface,
                config,
                applied: None,
                instance,
                window: window.clone(),
            },
            gpu,
        ))
    }

    pub(super) fn format(&self) -> TextureFormat {
        self.config.format
    }

    pub(super) fn set_vsync(&mut self, vsync: bool, display_rate: f64) {
        // `AutoVsync` would prefer relaxed FIFO, which tears whenever a frame is late.
        self.config.present_mode = if vsync {
            PresentMode::Fifo
        } else {
            PresentMode::AutoNoVsync
        };
        // Each queued frame adds a frame between a key and its effect. But with only one, a frame
        // that misses a fast display's refresh waits for the next, and 60 a second cannot be held.
        let is_fast = display_rate.is_finite() && display_rate > DOUBLE_BUFFERED_RATE;
        self.config.desired_maximum_frame_latency = if vsync && is_fast { 2 } else { 1 };
    }

    /// Returns `None` if there is nothing to draw on for now.
    pub(super) fn acquire(
        &mut self,
        gpu: &Gpu,
        size: Resolution,
    ) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        self.config.width = size.width;
        self.config.height = size.height;
        // A surface that is out of date is configured again at once, so that no frame is skipped.
        for _ in 0..2 {
            if self.applied.as_ref() != Some(&self.config) {
                self.surface.configure(gpu.counted_device(), &self.config);
                // wgpu panics when it is asked for a texture of a surface that it never configured.
                gpu.check_device()?;
                self.applied = Some(self.config.clone());
            }
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
                CurrentSurfaceTexture::Suboptimal(texture) => {
                    self.applied = None;
                    return Ok(Some(texture));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {}
                CurrentSurfaceTexture::Lost => {
                    let surface = self.instance.create_surface(self.window.clone());
                    self.surface = surface.map_err(|_| Gpu::no_adapter_error())?;
                }
            }
            self.applied = None;
        }
        gpu.check_device().map(|()| None)
    }

    pub(super) fn present(&self, gpu: &Gpu, texture: wgpu::SurfaceTexture) {
        // On Wayland this makes winit hold the next redraw until the compositor's next refresh.
        if self.config.present_mode == PresentMode::Fifo {
            self.window.pre_present_notify();
        }
        gpu.queue.present(texture);
    }
}
