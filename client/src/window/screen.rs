//! The window, its surface, and the two things drawn on it: the world, then the interface.

use std::sync::Arc;

use anyhow::anyhow;
use korok_shared::world::World;
use wgpu::CurrentSurfaceTexture;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::Window,
};

use crate::{
    render::{self, Gpu, Graphics, Renderer, Size},
    scene::Frame,
    ui::{Hud, Overlay},
};

const TITLE: &str = "Korok Hunt";

pub(super) struct Screen {
    renderer: Renderer,
    overlay: Overlay,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    is_occluded: bool,
    instance: wgpu::Instance,
    gpu: Gpu,
    pub window: Arc<Window>,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        graphics: &Graphics,
        world: World,
    ) -> anyhow::Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(PhysicalSize::new(graphics.size.width, graphics.size.height))
            .with_min_inner_size(LogicalSize::new(160, 90));
        let window = Arc::new(event_loop.create_window(attributes).map_err(|error| {
            anyhow!("The window could not be opened ({error}); check your display.")
        })?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = render::instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| Gpu::missing())?;
        let gpu = Gpu::open(&instance, Some(&surface))?;

        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(Gpu::missing)?;
        // The last pass and the interface both encode sRGB themselves, given the chance.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(|it| plain.contains(it)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // On a slow adapter, each frame queued ahead is a frame more between a key and its effect.
        config.desired_maximum_frame_latency = 1;

        window.request_redraw();
        Ok(Self {
            renderer: Renderer::new(&gpu, world, graphics, gpu.fitting_quality(), config.format),
            overlay: Overlay::new(&gpu, &window, config.format),
            surface,
            config,
            is_configured: false,
            is_occluded: false,
            instance,
            gpu,
            window,
        })
    }

    pub(super) fn notice(&mut self, event: &WindowEvent) {
        self.overlay.notice(&self.window, event);
        if let WindowEvent::Occluded(is_occluded) = *event {
            self.is_occluded = is_occluded;
        }
    }

    /// Returns false if the window is hidden.
    pub(super) fn draw(&mut self, frame: &Frame, hud: &Hud) -> anyhow::Result<bool> {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        let PhysicalSize { width, height } = self.window.inner_size();
        let size = Size { width: width.min(most), height: height.min(most) };
        if self.is_occluded || width == 0 || height == 0 {
            return Ok(false);
        }
        let Some(texture) = self.next_texture(size)? else { return Ok(false) };

        let view = texture.texture.create_view(&Default::default());
        self.renderer.draw(frame, &view, size);
        self.overlay.draw(&self.gpu, &self.window, hud, &view, size);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        self.gpu.check().map(|()| true)
    }

    fn next_texture(&mut self, size: Size) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        if !self.is_configured
            || (self.config.width, self.config.height) != (size.width, size.height)
        {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.surface.configure(&self.gpu.device, &self.config);
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.is_configured = false
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = self
                    .instance
                    .create_surface(self.window.clone())
                    .map_err(|_| Gpu::missing())?;
                self.is_configured = false;
            }
        }
        self.gpu.check().map(|()| None)
    }
}
