//! The main loop: where each window event goes, and when the next frame is drawn.
//!
//! The frame limiter is here. It applies the player's frame cap, and throttles a window that is
//! hidden or in the background.

use std::time::Duration;

use glam::DVec2;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

use super::{
    WindowOptions,
    event_router::EventRouter,
    game_window::GameWindow,
    mouse_capture::MouseCapture,
    observer::{WindowExit, WindowObserver},
    opening::WindowOpening,
};
use crate::{
    app::App,
    platform::{self, Instant},
    render::FailedAdapters,
};

/// A window that cannot be drawn in is tried again after this long.
const HIDDEN_RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// After each frame, a window in the background sleeps this many times as long as the frame took.
const BACKGROUND_SLEEP_FACTOR: u32 = 30;
const MIN_BACKGROUND_SLEEP: Duration = Duration::from_millis(100);
const MAX_BACKGROUND_SLEEP: Duration = Duration::from_secs(5);
/// A window that is waiting for its device is looked at again after this long.
const OPENING_POLL_INTERVAL: Duration = Duration::from_millis(5);
/// A device that is lost again this soon after it was replaced ends the game.
const MIN_TIME_BETWEEN_RECOVERIES: Duration = Duration::from_secs(10);

pub(super) struct MainLoop {
    pub app: App,
    observer: Box<dyn WindowObserver>,
    options: WindowOptions,
    /// The window, which is `None` until the event loop allows one to be opened.
    window: Option<GameWindow>,
    opening: Option<WindowOpening>,
    failed_adapters: FailedAdapters,
    /// When a lost device was last replaced.
    recovered_at: Option<Instant>,
    event_router: EventRouter,
    mouse_capture: MouseCapture,
    started_at: Instant,
    next_frame_at: Instant,
    /// Whether the window has had the focus, and lost it.
    is_in_background: bool,
}

impl MainLoop {
    pub(super) fn new(app: App, options: WindowOptions, observer: Box<dyn WindowObserver>) -> Self {
        Self {
            app,
            observer,
            options,
            window: None,
            failed_adapters: FailedAdapters::default(),
            opening: None,
            recovered_at: None,
            event_router: EventRouter::default(),
            mouse_capture: MouseCapture::default(),
            started_at: Instant::now(),
            next_frame_at: Instant::now(),
            is_in_background: false,
        }
    }

    /// Opens the window, unless it is open already.
    pub(super) fn open_window(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        if self.window.is_none() && self.opening.is_none() {
            let failed_adapters = std::mem::take(&mut self.failed_adapters);
            self.opening = Some(WindowOpening::start(
                event_loop,
                self.options,
                failed_adapters,
            )?);
        }
        self.finish_opening()
    }

    /// Takes a window that was being opened into use, if its device has come.
    pub(super) fn finish_opening(&mut self) -> anyhow::Result<()> {
        let Some(result) = self.opening.as_mut().and_then(WindowOpening::poll) else {
            return Ok(());
        };
        self.opening = None;
        let (mut window, failed_adapters) = result?;
        if self.observer.wants_screen_text() {
            window.report_screen_text();
        }
        self.window = Some(window);
        self.failed_adapters = failed_adapters;
        self.mouse_capture = MouseCapture::default();
        Ok(())
    }

    pub(super) fn handle_window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        id: WindowId,
        event: &WindowEvent,
    ) -> anyhow::Result<()> {
        let Some(window) = &mut self.window else {
            return Ok(());
        };
        // A window that was closed because its adapter failed still sends its last events.
        if window.winit_window().id() != id {
            return Ok(());
        }
        if *event == WindowEvent::Focused(false) && platform::is_focus_in_own_field() {
            self.app.set_focused(true);
            return Ok(());
        }
        if self.event_router.route(event, &mut self.app) {
            window.handle_event(event);
        }
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.app.is_quitting = true,
            WindowEvent::RedrawRequested => self.draw_or_switch_adapter(event_loop)?,
            WindowEvent::Focused(is_focused) => {
                self.is_in_background = !is_focused && window.has_had_focus();
                self.app.set_focused(!self.is_in_background);
                self.make_frame_due();
            }
            WindowEvent::MouseInput { .. } => self.mouse_capture.retry_if_refused(),
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                // The pointer may now be outside the window. It is captured afresh below.
                self.mouse_capture.release(window.winit_window());
                self.make_frame_due();
            }
            WindowEvent::Occluded(false) => self.make_frame_due(),
            WindowEvent::CursorMoved { .. } if self.is_in_background => self.make_frame_due(),
            _ => {}
        }
        self.update_mouse_capture();
        Ok(())
    }

    pub(super) fn handle_raw_mouse_motion(&mut self, raw_motion: DVec2) {
        let counts = self.mouse_capture.motion_to_counts(raw_motion);
        self.app.handle_mouse_motion(counts);
    }

    /// Asks for a redraw if one is due, and returns how long the event loop may sleep.
    pub(super) fn schedule_frame(&self) -> ControlFlow {
        if self.opening.is_some() {
            return ControlFlow::WaitUntil(Instant::now() + OPENING_POLL_INTERVAL);
        }
        if Instant::now() < self.next_frame_at {
            return ControlFlow::WaitUntil(self.next_frame_at);
        }
        if let Some(window) = &self.window {
            window.winit_window().request_redraw();
        }
        ControlFlow::Wait
    }

    /// Ends the game, and tells the observer how.
    pub(super) fn close(mut self, failure: Option<anyhow::Error>) {
        // The surface must be dropped while its display is still open.
        if let Some(window) = self.window {
            window.close();
        }
        let exit = match (failure, self.app.finish()) {
            (Some(error), _) => WindowExit::Failed(error),
            (None, Some(message)) => WindowExit::QuitAtError(message),
            (None, None) => WindowExit::Quit,
        };
        self.observer.on_exit(exit);
    }

    fn make_frame_due(&mut self) {
        self.next_frame_at = Instant::now();
    }

    fn update_mouse_capture(&mut self) {
        let Some(window) = &self.window else {
            return;
        };
        if self.app.is_mouse_captured() && window.has_had_focus() {
            self.mouse_capture.capture(window.winit_window());
        } else {
            self.mouse_capture.release(window.winit_window());
        }
    }

    /// Draws a frame. An adapter that fails before it has drawn the world is replaced by the next,
    /// and a device that is lost after that is replaced by a new one.
    ///
    /// A new device gets a new window, since a back end may leave a window unfit for another.
    fn draw_or_switch_adapter(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Err(error) = self.draw() else {
            return Ok(());
        };
        let Some(window) = self.window.take() else {
            return Err(error);
        };
        self.mouse_capture.release(window.winit_window());
        if !window.has_drawn_world() {
            window.abandon_adapter(error, &mut self.failed_adapters, &mut self.app.settings);
            return self.open_window(event_loop);
        }

        let has_just_recovered = self
            .recovered_at
            .is_some_and(|time| time.elapsed() < MIN_TIME_BETWEEN_RECOVERIES);
        let may_recover = window.is_device_lost() && !has_just_recovered;
        window.close();
        if !may_recover {
            return Err(error);
        }
        tracing::warn!("the graphics device was lost; opening another");
        self.recovered_at = Some(Instant::now());
        self.open_window(event_loop)
    }

    /// Draws a frame, and sets the time of the next.
    fn draw(&mut self) -> anyhow::Result<()> {
        let Some(window) = self.window.as_mut().filter(|window| !window.is_busy()) else {
            return Ok(());
        };
        let frame_start = Instant::now();
        let report = window.draw(&mut self.app, self.started_at.elapsed().as_secs_f64())?;
        let was_drawn = report.is_some();
        if let Some(report) = report {
            self.observer.on_frame(&self.app, report);
        }

        if !was_drawn {
            window.ignore_next_frame_interval();
            self.next_frame_at = frame_start + HIDDEN_RETRY_INTERVAL;
        } else if self.is_in_background {
            window.ignore_next_frame_interval();
            let drawn_at = Instant::now();
            let sleep = window.wait_for_frame_cost(frame_start) * BACKGROUND_SLEEP_FACTOR;
            self.next_frame_at = drawn_at + sleep.clamp(MIN_BACKGROUND_SLEEP, MAX_BACKGROUND_SLEEP);
        } else {
            let period = match self.app.settings.effective_frame_cap_fps() {
                Some(cap) => Duration::from_secs(1) / u32::from(cap),
                None => Duration::ZERO,
            };
            // The period counts from when the frame was due, so waking late loses no frames.
            let due_at = self.next_frame_at + period;
            self.next_frame_at = due_at.clamp(frame_start, frame_start + period);
        }
        Ok(())
    }
}
