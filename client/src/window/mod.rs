//! The window's event loop. It passes input to the [`App`], and has the [`Screen`] draw it.

mod easel;
mod governor;
mod overlay;
mod pace;
mod pointer;
mod screen;

use std::time::{Duration, Instant};

use anyhow::anyhow;
use glam::DVec2;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::{KeyCode, PhysicalKey},
    window::WindowId,
};

use crate::{
    app::App, audio::Backstage, input::Trigger, render::Graphics, settings::LOWEST_FRAME_CAP,
};
use pointer::Pointer;
use screen::Screen;

/// A touchpad's travel that counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
const BUTTON_KEYS: [KeyCode; 3] = [KeyCode::Space, KeyCode::Enter, KeyCode::NumpadEnter];
/// Between looks at a window that cannot be drawn in.
const HIDDEN_PAUSE: Duration = Duration::from_millis(250);
/// A window that is not in use rests this many times as long as a frame takes, and within these.
const UNFOCUSED_REST: (u32, Duration, Duration) =
    (30, Duration::from_millis(100), Duration::from_secs(5));

/// Opens the window, and plays until it is closed.
pub(crate) fn play(app: App, sound: Backstage, graphics: Graphics) -> anyhow::Result<()> {
    let event_loop = EventLoop::new().map_err(|_| {
        anyhow!("There is no display to open a window on; use a desktop, or run korok-server.")
    })?;
    sound.start();
    let mut shell = Shell {
        app,
        graphics,
        screen: None,
        pointer: Pointer::default(),
        started: Instant::now(),
        next_frame: Instant::now(),
        is_set_aside: false,
        failure: None,
    };
    // A host who is interrupted still tells the guests, and closes the router's port.
    let (signal, proxy) = (korok_server::StopSignal::listen()?, event_loop.create_proxy());
    std::thread::spawn(move || {
        signal.wait();
        proxy.send_event(()).ok()
    });
    event_loop.run_app(&mut shell)?;
    let trouble = shell.app.finish().map(|sentence| anyhow!(sentence));
    shell.failure.or(trouble).map_or(Ok(()), Err)
}

struct Shell {
    app: App,
    graphics: Graphics,
    screen: Option<Screen>,
    pointer: Pointer,
    started: Instant,
    next_frame: Instant,
    /// It has had the focus, and lost it.
    is_set_aside: bool,
    failure: Option<anyhow::Error>,
}

impl Shell {
    /// Returns whether the interface should have the event too.
    fn route(&mut self, event: &WindowEvent) -> bool {
        match *event {
            WindowEvent::Focused(is_focused) => {
                self.is_set_aside =
                    !is_focused && self.screen.as_ref().is_some_and(|it| it.has_had_focus);
                self.app.focus(!self.is_set_aside);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let was_looking = self.app.is_looking();
                self.pointer.retry();
                self.app.press(Trigger::Mouse(button), state.is_pressed(), None);
                return !was_looking || !state.is_pressed();
            }
            WindowEvent::MouseWheel { delta, .. } => self.app.wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            }),
            WindowEvent::KeyboardInput {
                event:
                    KeyEvent {
                        physical_key: PhysicalKey::Code(key),
                        ref logical_key,
                        state,
                        repeat: false,
                        ..
                    },
                is_synthetic: false,
                ..
            } => {
                return self.app.press(
                    Trigger::Key(key),
                    state.is_pressed(),
                    logical_key.to_text().filter(|it| !it.contains(char::is_control)),
                ) || !state.is_pressed();
            }
            // A key that was held in play must not press the buttons of a page that opens under it.
            WindowEvent::KeyboardInput { ref event, .. }
                if BUTTON_KEYS.iter().any(|key| event.physical_key == *key) =>
            {
                return !event.state.is_pressed();
            }
            WindowEvent::KeyboardInput { .. } | WindowEvent::Ime(_) => {
                return self.app.is_in_interface();
            }
            _ => {}
        }
        true
    }

    fn draw(&mut self) -> anyhow::Result<()> {
        let (Some(screen), began) = (&mut self.screen, Instant::now()) else { return Ok(()) };
        let was_drawn = screen.draw(&mut self.app, self.started.elapsed().as_secs_f64())?;
        let period = match self.app.settings.frame_cap {
            0 => Duration::ZERO,
            cap => Duration::from_secs(1) / u32::from(cap.max(LOWEST_FRAME_CAP)),
        };
        if !was_drawn || self.is_set_aside {
            screen.pace.pause();
        }
        let (share, least, most) = UNFOCUSED_REST;
        self.next_frame = match (was_drawn, self.is_set_aside) {
            (false, _) => began + HIDDEN_PAUSE,
            (true, true) => Instant::now() + (screen.frame_cost(began) * share).clamp(least, most),
            // From when it was due, so that waking late does not lower the rate.
            (true, false) => (self.next_frame + period).clamp(began, began + period),
        };
        Ok(())
    }

    fn stop_on(&mut self, result: anyhow::Result<()>, event_loop: &ActiveEventLoop) {
        self.failure = self.failure.take().or(result.err());
        if self.failure.is_some() || self.app.is_quitting {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = Screen::open(event_loop, self.graphics).map(|it| self.screen = Some(it));
            self.stop_on(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.route(&event)
            && let Some(screen) = &mut self.screen
        {
            screen.notice(&event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.draw();
                self.stop_on(drawn, event_loop);
            }
            WindowEvent::Focused(true) | WindowEvent::Resized(_) | WindowEvent::Occluded(false) => {
                self.next_frame = Instant::now()
            }
            WindowEvent::CursorMoved { .. } if self.is_set_aside => {
                self.next_frame = Instant::now()
            }
            _ => {}
        }
        if let Some(screen) = &self.screen {
            self.pointer.hold(&screen.window, self.app.is_looking() && screen.has_had_focus);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.app.mouse(self.pointer.counts(DVec2::from(delta)));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        event_loop.exit();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let is_due = Instant::now() >= self.next_frame;
        self.screen.iter().filter(|_| is_due).for_each(|screen| screen.window.request_redraw());
        event_loop.set_control_flow(if is_due {
            ControlFlow::Wait
        } else {
            ControlFlow::WaitUntil(self.next_frame)
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still open.
        self.screen = None;
    }
}
