//! The window's swapchain: configures the surface, and acquires and presents each frame's texture.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use crate::render::{self, FailedAdapters, Gpu, Resolution};

/// With vertical sync, a monitor that refreshes faster than this gets triple buffering.
const MAX_DOUBLE_BUFFERED_HZ: f64 = 65.0;
/// These formats are preferred because the last pass and the interface encode sRGB themselves.
const NON_SRGB_FORMATS: [TextureFormat; 2] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
/// A surface that is out of date is configured and tried again at once, to skip no frame.
const ACQUIRE_ATTEMPTS: u32 = 2;

pub(super) struct Swapchain {
    surface: wgpu::Surface<'static>,
    wanted_config: wgpu::SurfaceConfiguration,
    /// What the surface was last configured with, or `None` if it must be configured again.
    applied_config: Option<wgpu::SurfaceConfiguration>,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Swapchain {
    /// Makes the surface, and opens the best adapter for it that has not failed.
    pub(super) async fn open(
        window: &Arc<Window>,
        display: OwnedDisplayHandle,
        failed_adapters: &mut FailedAdapters,
    ) -> anyhow::Result<(Self, Gpu)> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let instance = render::create_instance(descriptor);
        let surface = create_surface(&instance, window)?;
        let gpu = Gpu::open(&instance, Some(&surface), failed_adapters).await?;

        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(Gpu::no_adapter_error)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        if let Some(format) = formats
            .into_iter()
            .find(|format| NON_SRGB_FORMATS.contains(format))
        {
            config.format = format;
        }
        let swapchain = Self {
            surface,
            wanted_config: config,
            applied_config: None,
            instance,
            window: window.clone(),
        };
        Ok((swapchain, gpu))
    }

    pub(super) fn format(&self) -> TextureFormat {
        self.wanted_config.format
    }

    pub(super) fn set_vsync(&mut self, vsync: bool, refresh_rate_hz: f64) {
        // `AutoVsync` would prefer relaxed FIFO, which tears whenever a frame is late.
        self.wanted_config.present_mode = if vsync {
            PresentMode::Fifo
        } else {
            PresentMode::AutoNoVsync
        };
        // Each queued frame adds a frame between a key and its effect. But with only one, a frame
        // that misses a fast monitor's refresh waits for the next, and 60 a second cannot be held.
        let is_fast_monitor =
            refresh_rate_hz.is_finite() && refresh_rate_hz > MAX_DOUBLE_BUFFERED_HZ;
        let queued_frames = if vsync && is_fast_monitor { 2 } else { 1 };
        self.wanted_config.desired_maximum_frame_latency = queued_frames;
    }

    /// Returns the texture to draw the next frame in, or `None` if there is none for now.
    pub(super) fn acquire(
        &mut self,
        gpu: &Gpu,
        size: Resolution,
    ) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        self.wanted_config.width = size.width;
        self.wanted_config.height = size.height;
        for _ in 0..ACQUIRE_ATTEMPTS {
            self.configure_if_needed(gpu)?;
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
                CurrentSurfaceTexture::Suboptimal(texture) => {
                    self.applied_config = None;
                    return Ok(Some(texture));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                    self.applied_config = None;
                }
                CurrentSurfaceTexture::Lost => {
                    self.surface = create_surface(&self.instance, &self.window)?;
                    self.applied_config = None;
                }
            }
        }
        gpu.check_device()?;
        Ok(None)
    }

    pub(super) fn present(&self, gpu: &Gpu, texture: wgpu::SurfaceTexture) {
        // On Wayland this makes winit hold the next redraw until the compositor's next refresh.
        if self.wanted_config.present_mode == PresentMode::Fifo {
            self.window.pre_present_notify();
        }
        gpu.queue.present(texture);
    }

    fn configure_if_needed(&mut self, gpu: &Gpu) -> anyhow::Result<()> {
        if self.applied_config.as_ref() != Some(&self.wanted_config) {
            self.surface
                .configure(gpu.counted_device(), &self.wanted_config);
            // wgpu panics when it is asked for a texture of a surface that it failed to configure.
            gpu.check_device()?;
            self.applied_config = Some(self.wanted_config.clone());
        }
        Ok(())
    }
}

fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> anyhow::Result<wgpu::Surface<'static>> {
    instance
        .create_surface(window.clone())
        .map_err(|_| Gpu::no_adapter_error())
}
