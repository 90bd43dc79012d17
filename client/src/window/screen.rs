//! The window, its surface, and the two things drawn on it: the world, then the interface.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::anyhow;
use wgpu::{CurrentSurfaceTexture, PresentMode};
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Window},
};

use super::{easel::Easel, overlay::Overlay, pace::Pace};
use crate::{
    app::App,
    render::{self, Gpu, Graphics, Quality, Size},
    settings::Settings,
};

const TITLE: &str = "Korok Hunt";

pub(super) struct Screen {
    easel: Easel,
    overlay: Overlay,
    pub pace: Pace,
    /// Of the display that the window is on, in frames a second.
    display_rate: f64,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    is_occluded: bool,
    is_full: bool,
    pub has_had_focus: bool,
    /// The preset that the command line named, which holds until the setting is changed from this.
    named_quality: Option<(Quality, Option<Quality>)>,
    instance: wgpu::Instance,
    gpu: Gpu,
    pub window: Arc<Window>,
}

impl Screen {
    pub(super) fn open(event_loop: &ActiveEventLoop, graphics: Graphics) -> anyhow::Result<Self> {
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
        // On a slow adapter, each frame queued ahead is a frame more between a key and its effect.
        config.desired_maximum_frame_latency = 1;

        window.request_redraw();
        Ok(Self {
            easel: Easel::new(&gpu, graphics, config.format),
            overlay: Overlay::new(&gpu, &window, config.format),
            pace: Pace::default(),
            display_rate: display_rate(&window),
            surface,
            config,
            is_configured: false,
            is_occluded: false,
            is_full: false,
            has_had_focus: false,
            named_quality: graphics.quality.map(|it| (it, None)),
            instance,
            gpu,
            window,
        })
    }

    pub(super) fn notice(&mut self, event: &WindowEvent) {
        self.overlay.notice(&self.window, event);
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(true) => {
                self.has_had_focus = true;
                self.display_rate = display_rate(&self.window);
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.pace.reset();
                self.display_rate = display_rate(&self.window);
            }
            _ => {}
        }
    }

    /// Returns false if the window is hidden. The app moves on all the same.
    pub(super) fn draw(&mut self, app: &mut App, now: f64) -> anyhow::Result<bool> {
        let (quality, loading) = (self.apply(&mut app.settings), self.easel.loading());
        let frame = app.frame(now, loading);
        let most = self.gpu.most_pixels();
        let PhysicalSize { width, height } = self.window.inner_size();
        let size = Size { width: width.min(most), height: height.min(most) };
        if self.is_occluded || self.window.is_minimized() == Some(true) || width == 0 || height == 0
        {
            return Ok(false);
        }
        if std::mem::take(&mut app.wants_screenshot) {
            let saved = self.easel.screenshot(&frame, size);
            app.tell(
                saved
                    .map_or_else(|error| error.to_string(), |it| format!("Saved {}", it.display())),
            );
        }
        let Some(texture) = self.next_texture(size)? else { return Ok(false) };

        let view = texture.texture.create_view(&Default::default());
        if self.easel.prepare(&frame, quality, size)? {
            self.pace.reset();
        }
        if loading.is_some() {
            self.pace.pause();
        }
        let effort = self.pace.effort(now, &app.settings, self.display_rate, size.height);
        let is_measured = app.shows_figures() && self.pace.take_turn_to_measure();
        app.frame_figures = self.pace.figures(self.easel.draw(&frame, &view, effort, is_measured));
        self.overlay.draw(&self.gpu, &self.window, (app, loading), &view, size);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        self.gpu.check().map(|()| true)
    }

    /// How long the frame that was begun then takes, to the end of the adapter's work on it.
    pub(super) fn frame_cost(&self, began: Instant) -> Duration {
        self.gpu.finish();
        began.elapsed()
    }

    /// Makes the window as the settings say, and returns the preset to draw at.
    fn apply(&mut self, settings: &mut Settings) -> Quality {
        if std::mem::replace(&mut self.is_full, settings.full_screen) != settings.full_screen {
            self.window
                .set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let mode = if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        self.is_configured &= std::mem::replace(&mut self.config.present_mode, mode) == mode;

        let chosen = *settings.quality.get_or_insert_with(|| self.gpu.fitting_quality());
        self.named_quality.take_if(|(_, at_first)| *at_first.get_or_insert(chosen) != chosen);
        self.named_quality.map_or(chosen, |(named, _)| named)
    }

    fn next_texture(&mut self, size: Size) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        if !self.is_configured
            || (self.config.width, self.config.height) != (size.width, size.height)
        {
            (self.config.width, self.config.height) = (size.width, size.height);
            self.surface.configure(self.gpu.make(), &self.config);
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

fn display_rate(window: &Window) -> f64 {
    let millihertz = window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
    millihertz.filter(|&it| it > 0).map_or(f64::INFINITY, |it| f64::from(it) / 1000.0)
}
