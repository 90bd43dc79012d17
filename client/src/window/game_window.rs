//! The window with its GPU and its surface, and the drawing of one frame in it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
    time::Duration,
};

use winit::{event::WindowEvent, window::Window};

use super::{
    WindowOptions, frame_fence::FrameFence, frame_rate::FrameRateController, observer::FrameReport,
    preset::PresetSelector, renderer_loader::RendererLoader, swapchain::Swapchain,
    ui_overlay::UiOverlay,
};
use crate::{
    app::App,
    frame::Frame,
    platform::{self, Instant},
    render::{FailedAdapters, Gpu, PendingPicture, Resolution},
    settings::Settings,
};

/// Fields are dropped from first to last, so the GPU and the window outlive all that uses them.
pub(super) struct GameWindow {
    renderer: RendererLoader,
    ui_overlay: UiOverlay,
    swapchain: Swapchain,
    frame_rate: FrameRateController,
    fence: FrameFence,
    preset: PresetSelector,
    screenshot: Option<PendingPicture>,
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
    pub(super) fn new(
        window: Arc<Window>,
        swapchain: Swapchain,
        gpu: Gpu,
        options: WindowOptions,
    ) -> Self {
        window.request_redraw();
        Self {
            renderer: RendererLoader::new(&gpu, options.graphics, swapchain.format()),
            ui_overlay: UiOverlay::new(&gpu, &window, swapchain.format()),
            swapchain,
            frame_rate: FrameRateController::default(),
            fence: FrameFence::default(),
            preset: PresetSelector::new(options.graphics.quality),
            screenshot: None,
            refresh_rate_hz: refresh_rate_hz(&window),
            is_occluded: false,
            is_full_screen: false,
            has_had_focus: platform::IS_BROWSER && window.has_focus(),
            has_drawn_world: false,
            gpu,
            window,
        }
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

    /// Whether the next frame should wait for the last one to be finished.
    pub(super) fn is_busy(&self) -> bool {
        self.fence.is_waiting()
    }

    pub(super) fn is_device_lost(&self) -> bool {
        self.gpu.is_lost()
    }

    /// Makes every [`FrameReport`] list the text on screen.
    pub(super) fn report_screen_text(&mut self) {
        self.ui_overlay.reports_screen_text = true;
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

    /// Updates the app and draws it. Returns `None` if the window is hidden, in which case the app
    /// is updated all the same.
    pub(super) fn draw(
        &mut self,
        app: &mut App,
        now_seconds: f64,
    ) -> anyhow::Result<Option<FrameReport>> {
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

    fn update_and_draw(
        &mut self,
        app: &mut App,
        now_seconds: f64,
    ) -> anyhow::Result<Option<FrameReport>> {
        let update_start = Instant::now();
        self.apply_settings(&mut app.settings);
        let scale_factor = self.window.scale_factor();
        let preset = self
            .preset
            .select(&mut app.settings, &self.gpu, scale_factor);
        let loading_progress = self.renderer.loading_progress();
        let size = self.drawable_size();
        if let Some(size) = size {
            app.aspect_ratio = size.aspect_ratio();
        }
        let frame = app.update(now_seconds, loading_progress);
        let update_time = update_start.elapsed();

        let Some(size) = size else {
            return Ok(None);
        };
        self.take_screenshot_if_wanted(app, &frame, size);
        let Some(texture) = self.swapchain.acquire(&self.gpu, size)? else {
            return Ok(None);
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
        let screen_text = self
            .ui_overlay
            .draw(&self.gpu, app, loading_progress, &target, size);
        let report = FrameReport {
            has_world: loading_progress.is_none(),
            cpu_time: update_time + draw_start.elapsed(),
            screen_text,
        };

        if self.frame_rate.needs_cost_sample(now_seconds) {
            let cost = self.wait_for_frame_cost(draw_start);
            self.frame_rate.record_cost(now_seconds, cost.as_secs_f64());
        }
        self.swapchain.present(&self.gpu, texture);
        self.fence.place(&self.gpu);
        self.gpu.check_device()?;
        self.has_drawn_world |= report.has_world;
        Ok(Some(report))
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

    /// Starts a screenshot if the player has asked for one, and saves one that has been read back.
    fn take_screenshot_if_wanted(&mut self, app: &mut App, frame: &Frame, size: Resolution) {
        if std::mem::take(&mut app.wants_screenshot) {
            match self.renderer.draw_picture(frame, size) {
                Ok(picture) => self.screenshot = Some(picture),
                Err(error) => app.notify(error.to_string()),
            }
        }
        if let Some(picture) = self.screenshot.take_if(|picture| picture.is_finished()) {
            let png = picture.png(&self.gpu);
            match png.and_then(|png| platform::save_screenshot(&png)) {
                Ok(location) => app.notify(format!("Saved {location}")),
                Err(error) => app.notify(error.to_string()),
            }
        }
    }

    fn apply_settings(&mut self, settings: &mut Settings) {
        if platform::was_full_screen_ended() {
            settings.full_screen = false;
        }
        if self.is_full_screen != settings.full_screen {
            self.is_full_screen = settings.full_screen;
            platform::set_full_screen(&self.window, settings.full_screen);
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
