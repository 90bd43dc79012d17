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
    WindowOptions, event_router::EventRouter, game_window::GameWindow, mouse_capture::MouseCapture,
};
use crate::{app::App, platform::Instant, render::FailedAdapters};

/// A window that cannot be drawn in is tried again after this long.
const HIDDEN_RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// After each frame, a window in the background sleeps this many times as long as the frame took.
const BACKGROUND_SLEEP_FACTOR: u32 = 30;
const MIN_BACKGROUND_SLEEP: Duration = Duration::from_millis(100);
const MAX_BACKGROUND_SLEEP: Duration = Duration::from_secs(5);

pub(super) struct MainLoop {
    pub app: App,
    options: WindowOptions,
    /// The window, which is `None` until the event loop allows one to be opened.
    window: Option<GameWindow>,
    failed_adapters: FailedAdapters,
    event_router: EventRouter,
    mouse_capture: MouseCapture,
    started_at: Instant,
    next_frame_at: Instant,
    /// Whether the window has had the focus, and lost it.
    is_in_background: bool,
}

impl MainLoop {
    pub(super) fn new(app: App, options: WindowOptions) -> Self {
        Self {
            app,
            options,
            window: None,
            failed_adapters: FailedAdapters::default(),
            event_router: EventRouter::default(),
            mouse_capture: MouseCapture::default(),
            started_at: Instant::now(),
            next_frame_at: Instant::now(),
            is_in_background: false,
        }
    }

    /// Opens the window, unless it is open already.
    pub(super) fn open_window(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        if self.window.is_none() {
            let window = GameWindow::open(event_loop, self.options, &mut self.failed_adapters)?;
            self.window = Some(window);
            self.mouse_capture = MouseCapture::default();
        }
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
        if Instant::now() < self.next_frame_at {
            return ControlFlow::WaitUntil(self.next_frame_at);
        }
        if let Some(window) = &self.window {
            window.winit_window().request_redraw();
        }
        ControlFlow::Wait
    }

    /// Ends the game. Returns the error message that the player was looking at, if any.
    pub(super) fn close(self) -> Option<String> {
        // The surface must be dropped while its display is still open.
        if let Some(window) = self.window {
            window.close();
        }
        self.app.finish()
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

    /// Draws a frame. An adapter that fails before it has drawn the world is replaced by the next.
    ///
    /// The next adapter gets a new window, since a back end may leave a window unfit for another.
    fn draw_or_switch_adapter(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Err(error) = self.draw() else {
            return Ok(());
        };
        let Some(window) = self.window.take_if(|window| !window.has_drawn_world()) else {
            return Err(error);
        };
        window.abandon_adapter(error, &mut self.failed_adapters, &mut self.app.settings);
        self.open_window(event_loop)
    }

    /// Draws a frame, and sets the time of the next.
    fn draw(&mut self) -> anyhow::Result<()> {
        let Some(window) = &mut self.window else {
            return Ok(());
        };
        let frame_start = Instant::now();
        let was_drawn = window.draw(&mut self.app, self.started_at.elapsed().as_secs_f64())?;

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
