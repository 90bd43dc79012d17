//! The window with its GPU and its surface, and the drawing of one frame in it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::Duration,
};

use anyhow::anyhow;
use winit::{
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Window},
};

use super::{
    WindowOptions, attributes::window_attributes, frame_rate::FrameRateController,
    preset::PresetSelector, renderer_loader::RendererLoader, swapchain::Swapchain,
    ui_overlay::UiOverlay,
};
use crate::{
    app::App,
    frame::Frame,
    platform::{self, Instant},
    render::{FailedAdapters, Gpu, Resolution},
    settings::Settings,
};

/// Fields are dropped from first to last, so the GPU and the window outlive all that uses them.
pub(super) struct GameWindow {
    renderer: RendererLoader,
    ui_overlay: UiOverlay,
    swapchain: Swapchain,
    frame_rate: FrameRateController,
    preset: PresetSelector,
    /// The refresh rate of the monitor that the window is on, or infinity if that is not known.
    refresh_rate_hz: f64,
    is_occluded: bool,
    is_full_screen: bool,
    has_had_focus: bool,
    has_drawn_world: bool,
    gpu: Gpu,
    window: Arc<Window>,
}

impl GameWindow {
    /// Opens a window on the best adapter that has not failed.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        options: WindowOptions,
        failed_adapters: &mut FailedAdapters,
    ) -> anyhow::Result<Self> {
        let window = event_loop
            .create_window(window_attributes(event_loop, options))
            .map_err(|error| {
                anyhow!("The window could not be opened ({error}); check your display.")
            })?;
        let window = Arc::new(window);
        let display = event_loop.owned_display_handle();
        let (swapchain, gpu) = Swapchain::open(&window, display, failed_adapters)?;

        window.request_redraw();
        Ok(Self {
            renderer: RendererLoader::new(&gpu, options.graphics, swapchain.format()),
            ui_overlay: UiOverlay::new(&gpu, &window, swapchain.format()),
            swapchain,
            frame_rate: FrameRateController::default(),
            preset: PresetSelector::new(options.graphics.quality),
            refresh_rate_hz: refresh_rate_hz(&window),
            is_occluded: false,
            is_full_screen: false,
            has_had_focus: false,
            has_drawn_world: false,
            gpu,
            window,
        })
    }

    pub(super) fn winit_window(&self) -> &Window {
        &self.window
    }

    pub(super) fn has_had_focus(&self) -> bool {
        self.has_had_focus
    }

    /// Whether a frame of the world has been drawn, which shows that the adapter works.
    pub(super) fn has_drawn_world(&self) -> bool {
        self.has_drawn_world
    }

    /// Closes the window, and notes that its adapter is not to be used again.
    pub(super) fn abandon_adapter(
        self,
        error: anyhow::Error,
        failed_adapters: &mut FailedAdapters,
        settings: &mut Settings,
    ) {
        failed_adapters.add(&self.gpu.adapter, error);
        self.preset.undo_choice_for_adapter(settings);
        self.close();
    }

    pub(super) fn close(self) {
        // wgpu panics on dropping a surface whose device was lost in the middle of a frame.
        catch_unwind(AssertUnwindSafe(|| drop(self))).ok();
    }

    pub(super) fn handle_event(&mut self, event: &WindowEvent) {
        self.ui_overlay.handle_event(event);
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(true) => {
                self.has_had_focus = true;
                self.refresh_rate_hz = refresh_rate_hz(&self.window);
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_rate.reset();
                self.refresh_rate_hz = refresh_rate_hz(&self.window);
            }
            _ => {}
        }
    }

    /// Updates the app and draws it. Returns false if the window is hidden, in which case the app
    /// is updated all the same.
    pub(super) fn draw(&mut self, app: &mut App, now_seconds: f64) -> anyhow::Result<bool> {
        match catch_unwind(AssertUnwindSafe(|| self.update_and_draw(app, now_seconds))) {
            Ok(result) => result,
            Err(panic) => {
                // egui panics if the device has been lost, which is an error and not a crash.
                self.gpu.check_device()?;
                resume_unwind(panic)
            }
        }
    }

    /// Keeps a deliberate wait before the next frame from being taken for a slow GPU.
    pub(super) fn ignore_next_frame_interval(&mut self) {
        self.frame_rate.ignore_next_interval();
    }

    /// Waits for the GPU to finish the frame, and returns how long that frame took in all.
    pub(super) fn wait_for_frame_cost(&self, frame_start: Instant) -> Duration {
        self.gpu.wait_until_idle();
        frame_start.elapsed()
    }

    fn update_and_draw(&mut self, app: &mut App, now_seconds: f64) -> anyhow::Result<bool> {
        self.apply_settings(&app.settings);
        let preset = self.preset.select(&mut app.settings, &self.gpu);
        let loading_progress = self.renderer.loading_progress();
        let frame = app.update(now_seconds, loading_progress);

        let Some(size) = self.drawable_size() else {
            return Ok(false);
        };
        if app.wants_screenshot {
            app.wants_screenshot = false;
            match self.save_screenshot(&frame, size) {
                Ok(location) => app.notify(format!("Saved {location}")),
                Err(error) => app.notify(error.to_string()),
            }
        }
        let Some(texture) = self.swapchain.acquire(&self.gpu, size)? else {
            return Ok(false);
        };

        let draw_start = Instant::now();
        let target = texture.texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("swapchain image"),
            ..Default::default()
        });
        let is_renderer_new = self.renderer.poll(&frame, preset, size)?;
        if is_renderer_new {
            self.frame_rate.reset();
        }
        // A renderer whose shaders did not compile must not be drawn with.
        self.gpu.check_device()?;
        if loading_progress.is_some() {
            self.frame_rate.ignore_next_interval();
        }
        self.draw_world(app, &frame, &target, size, now_seconds);
        self.ui_overlay
            .draw(&self.gpu, app, loading_progress, &target, size);

        if self.frame_rate.needs_cost_sample(now_seconds) {
            let cost = self.wait_for_frame_cost(draw_start);
            self.frame_rate.record_cost(now_seconds, cost.as_secs_f64());
        }
        self.swapchain.present(&self.gpu, texture);
        self.gpu.check_device()?;
        if loading_progress.is_none() {
            self.has_drawn_world = true;
        }
        Ok(true)
    }

    /// Draws the world at the quality that holds the frame rate, and gives the app the frame stats.
    fn draw_world(
        &mut self,
        app: &mut App,
        frame: &Frame,
        target: &wgpu::TextureView,
        size: Resolution,
        now_seconds: f64,
    ) {
        let quality = self.frame_rate.begin_frame(
            now_seconds,
            &app.settings,
            self.refresh_rate_hz,
            size.height,
        );
        let stats = &mut self.frame_rate.stats;
        let is_profiled = app.shows_stats() && stats.take_profiling_turn();
        if let Some(gpu_stats) = self.renderer.draw(frame, target, quality, is_profiled) {
            stats.record_gpu_stats(gpu_stats);
        }
        app.frame_stats = stats.latest();
    }

    /// Returns the screenshot's location, as text for the player.
    fn save_screenshot(&mut self, frame: &Frame, size: Resolution) -> anyhow::Result<String> {
        let png = self.renderer.draw_to_png(frame, size)?;
        platform::save_screenshot(&png)
    }

    fn apply_settings(&mut self, settings: &Settings) {
        if self.is_full_screen != settings.full_screen {
            self.is_full_screen = settings.full_screen;
            let mode = settings.full_screen.then_some(Fullscreen::Borderless(None));
            self.window.set_fullscreen(mode);
        }
        self.swapchain
            .set_vsync(settings.vsync, self.refresh_rate_hz);
    }

    /// The window's size, within the GPU's limit, or `None` if none of the window can be seen.
    fn drawable_size(&self) -> Option<Resolution> {
        let size = self.window.inner_size();
        let is_hidden = self.is_occluded || self.window.is_minimized() == Some(true);
        if is_hidden || size.width == 0 || size.height == 0 {
            return None;
        }
        let max_side = self.gpu.max_texture_side();
        Some(Resolution {
            width: size.width.min(max_side),
            height: size.height.min(max_side),
        })
    }
}

fn refresh_rate_hz(window: &Window) -> f64 {
    let monitor = window.current_monitor();
    match monitor.and_then(|monitor| monitor.refresh_rate_millihertz()) {
        None | Some(0) => f64::INFINITY,
        Some(millihertz) => f64::from(millihertz) / 1000.0,
    }
}
