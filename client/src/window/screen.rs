//! The window, its surface, and the two things drawn on it: the world, then the interface.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::anyhow;
use winit::{
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Window},
};

use super::{
    Options, attributes::attributes, easel::Easel, overlay::Overlay, pace::Pace,
    swapchain::Swapchain,
};
use crate::{
    app::App,
    render::{FailedAdapters, Gpu, Quality, Resolution},
    settings::Settings,
};

pub(super) struct Screen {
    easel: Easel,
    overlay: Overlay,
    pub pace: Pace,
    /// Of the display that the window is on, in frames a second.
    display_rate: f64,
    swapchain: Swapchain,
    is_occluded: bool,
    is_full: bool,
    pub has_had_focus: bool,
    /// The preset that the command line named, which holds until the setting is changed from this.
    named_quality: Option<(Quality, Option<Quality>)>,
    /// Whether the preset in the settings is one that was chosen to suit this adapter.
    has_chosen_quality: bool,
    /// Whether a frame of the world has been drawn, which shows that the adapter works.
    pub has_drawn_world: bool,
    gpu: Gpu,
    pub window: Arc<Window>,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        options: Options,
        failed: &mut FailedAdapters,
    ) -> anyhow::Result<Self> {
        let graphics = options.graphics;
        let attributes = attributes(event_loop, options.is_size_named.then_some(graphics.size));
        let window = Arc::new(event_loop.create_window(attributes).map_err(|error| {
            anyhow!("The window could not be opened ({error}); check your display.")
        })?);
        let (swapchain, gpu) = Swapchain::open(&window, event_loop.owned_display_handle(), failed)?;

        window.request_redraw();
        Ok(Self {
            easel: Easel::new(&gpu, graphics, swapchain.format()),
            overlay: Overlay::new(&gpu, &window, swapchain.format()),
            pace: Pace::default(),
            display_rate: display_rate(&window),
            swapchain,
            is_occluded: false,
            is_full: false,
            has_had_focus: false,
            named_quality: graphics.quality.map(|it| (it, None)),
            has_chosen_quality: false,
            has_drawn_world: false,
            gpu,
            window,
        })
    }

    /// Closes the window, and notes that its adapter is not to be used again.
    pub(super) fn give_up(
        self,
        error: anyhow::Error,
        failed: &mut FailedAdapters,
        settings: &mut Settings,
    ) {
        failed.add(&self.gpu.adapter, error);
        if self.has_chosen_quality {
            settings.quality = None;
        }
        self.close();
    }

    pub(super) fn close(self) {
        // wgpu panics on dropping a surface whose device was lost in the middle of a frame.
        catch_unwind(AssertUnwindSafe(|| drop(self))).ok();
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
        // egui panics if the device has been lost. That is the adapter's failure, and not a crash.
        match catch_unwind(AssertUnwindSafe(|| self.draw_frame(app, now))) {
            Ok(result) => result,
            Err(panic) => Err(self
                .gpu
                .check_device()
                .err()
                .unwrap_or_else(|| resume_unwind(panic))),
        }
    }

    fn draw_frame(&mut self, app: &mut App, now: f64) -> anyhow::Result<bool> {
        let (quality, loading) = (self.apply(&mut app.settings), self.easel.loading());
        let frame = app.update(now, loading);
        let most = self.gpu.max_texture_side();
        let PhysicalSize { width, height } = self.window.inner_size();
        let size = Resolution {
            width: width.min(most),
            height: height.min(most),
        };
        if self.is_occluded || self.window.is_minimized() == Some(true) || width == 0 || height == 0
        {
            return Ok(false);
        }
        if std::mem::take(&mut app.wants_screenshot) {
            let saved = self.easel.screenshot(&frame, size);
            app.notify(saved.map_or_else(
                |error| error.to_string(),
                |it| format!("Saved {}", it.display()),
            ));
        }
        let Some(texture) = self.swapchain.acquire(&self.gpu, size)? else {
            return Ok(false);
        };

        let began = Instant::now();
        let view = texture.texture.create_view(&Default::default());
        if self.easel.prepare(&frame, quality, size)? {
            self.pace.reset();
        }
        // A renderer whose shaders did not compile must not be drawn with.
        self.gpu.check_device()?;
        if loading.is_some() {
            self.pace.pause();
        }
        let effort = self
            .pace
            .effort(now, &app.settings, self.display_rate, size.height);
        let is_measured = app.shows_stats() && self.pace.take_turn_to_measure();
        app.frame_stats = self
            .pace
            .figures(self.easel.draw(&frame, &view, effort, is_measured));
        self.overlay
            .draw(&self.gpu, &self.window, (app, loading), &view, size);
        if self.pace.needs_cost(now) {
            self.pace
                .note_cost(now, self.frame_cost(began).as_secs_f64());
        }
        self.swapchain.present(&self.gpu, texture);
        self.gpu.check_device()?;
        self.has_drawn_world |= loading.is_none();
        Ok(true)
    }

    /// How long the frame that was begun then takes, to the end of the adapter's work on it.
    pub(super) fn frame_cost(&self, began: Instant) -> Duration {
        self.gpu.wait_until_idle();
        began.elapsed()
    }

    /// Makes the window as the settings say, and returns the preset to draw at.
    fn apply(&mut self, settings: &mut Settings) -> Quality {
        if std::mem::replace(&mut self.is_full, settings.full_screen) != settings.full_screen {
            self.window
                .set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        self.swapchain.set_vsync(settings.vsync, self.display_rate);

        self.has_chosen_quality |= settings.quality.is_none();
        let chosen = *settings
            .quality
            .get_or_insert_with(|| self.gpu.default_quality());
        self.named_quality
            .take_if(|(_, at_first)| *at_first.get_or_insert(chosen) != chosen);
        self.named_quality.map_or(chosen, |(named, _)| named)
    }
}

fn display_rate(window: &Window) -> f64 {
    let millihertz = window
        .current_monitor()
        .and_then(|it| it.refresh_rate_millihertz());
    millihertz
        .filter(|&it| it > 0)
        .map_or(f64::INFINITY, |it| f64::from(it) / 1000.0)
}
