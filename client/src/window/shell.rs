//! The game in its window: where each event goes, and when the next frame is drawn.

use std::time::{Duration, Instant};

use glam::DVec2;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

use super::{Options, events::EventRouter, pointer::Pointer, screen::Screen};
use crate::{app::App, render::FailedAdapters, settings::LOWEST_FRAME_CAP};

/// A window that cannot be drawn in is tried again after this long.
const HIDDEN_PAUSE: Duration = Duration::from_millis(250);
/// A window that is not in use rests this many times as long as a frame takes.
const UNFOCUSED_REST: u32 = 30;
const MIN_REST: Duration = Duration::from_millis(100);
const MAX_REST: Duration = Duration::from_secs(5);

pub(super) struct Shell {
    pub app: App,
    options: Options,
    screen: Option<Screen>,
    failed_adapters: FailedAdapters,
    router: EventRouter,
    pointer: Pointer,
    started: Instant,
    next_frame: Instant,
    /// Whether the window has had the focus, and lost it.
    is_set_aside: bool,
}

impl Shell {
    pub(super) fn new(app: App, options: Options) -> Self {
        Self {
            app,
            options,
            screen: None,
            failed_adapters: FailedAdapters::default(),
            router: EventRouter::default(),
            pointer: Pointer::default(),
            started: Instant::now(),
            next_frame: Instant::now(),
            is_set_aside: false,
        }
    }

    pub(super) fn open_screen(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        if self.screen.is_none() {
            self.screen = Some(Screen::open(
                event_loop,
                self.options,
                &mut self.failed_adapters,
            )?);
            self.pointer = Pointer::default();
        }
        Ok(())
    }

    pub(super) fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        id: WindowId,
        event: &WindowEvent,
    ) -> anyhow::Result<()> {
        // The window of an adapter that was given up still sends its last events.
        let Some(screen) = self
            .screen
            .as_mut()
            .filter(|screen| screen.window.id() == id)
        else {
            return Ok(());
        };
        if self.router.route(event, &mut self.app) {
            screen.notice(event);
        }
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.app.is_quitting = true,
            WindowEvent::RedrawRequested => self.draw_or_change_adapter(event_loop)?,
            WindowEvent::Focused(is_focused) => {
                self.is_set_aside = !is_focused && screen.has_had_focus;
                self.app.set_focused(!self.is_set_aside);
                self.next_frame = Instant::now();
            }
            WindowEvent::MouseInput { .. } => self.pointer.retry(),
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                self.pointer.follow_window(&screen.window);
                self.next_frame = Instant::now();
            }
            WindowEvent::Occluded(false) => self.next_frame = Instant::now(),
            WindowEvent::CursorMoved { .. } if self.is_set_aside => {
                self.next_frame = Instant::now();
            }
            _ => {}
        }
        if let Some(screen) = &self.screen {
            self.pointer.hold(
                &screen.window,
                self.app.is_mouse_captured() && screen.has_had_focus,
            );
        }
        Ok(())
    }

    pub(super) fn mouse_motion(&mut self, raw: DVec2) {
        self.app.handle_mouse_motion(self.pointer.counts(raw));
    }

    /// Asks for a redraw if one is due, and returns how long the event loop may sleep.
    pub(super) fn schedule_frame(&self) -> ControlFlow {
        if Instant::now() < self.next_frame {
            return ControlFlow::WaitUntil(self.next_frame);
        }
        if let Some(screen) = &self.screen {
            screen.window.request_redraw();
        }
        ControlFlow::Wait
    }

    /// Ends the game. Returns the trouble that the player was looking at, if any.
    pub(super) fn close(self) -> Option<String> {
        // The surface must go while its display is still open.
        if let Some(screen) = self.screen {
            screen.close();
        }
        self.app.finish()
    }

    /// An adapter that fails before it has drawn the world is replaced by the next, in a new
    /// window, since a back end may leave a window unfit for another.
    fn draw_or_change_adapter(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let Err(error) = self.draw() else {
            return Ok(());
        };
        let Some(screen) = self.screen.take_if(|screen| !screen.has_drawn_world) else {
            return Err(error);
        };
        screen.give_up(error, &mut self.failed_adapters, &mut self.app.settings);
        self.open_screen(event_loop)
    }

    fn draw(&mut self) -> anyhow::Result<()> {
        let (Some(screen), began) = (&mut self.screen, Instant::now()) else {
            return Ok(());
        };
        let was_drawn = screen.draw(&mut self.app, self.started.elapsed().as_secs_f64())?;
        let period = match self.app.settings.frame_cap_fps {
            0 => Duration::ZERO,
            cap => Duration::from_secs(1) / u32::from(cap.max(LOWEST_FRAME_CAP)),
        };
        if !was_drawn || self.is_set_aside {
            screen.pace.pause();
        }
        self.next_frame = match (was_drawn, self.is_set_aside) {
            (false, _) => began + HIDDEN_PAUSE,
            (true, true) => {
                Instant::now()
                    + (screen.frame_cost(began) * UNFOCUSED_REST).clamp(MIN_REST, MAX_REST)
            }
            // The period counts from when the frame was due, so waking late loses no frames.
            (true, false) => (self.next_frame + period).clamp(began, began + period),
        };
        Ok(())
    }
}
