//! The window's event loop. It passes input to the [`Play`], and has the [`Screen`] draw it.

mod play;
mod pointer;
mod screen;

use std::time::Duration;

use anyhow::anyhow;
use glam::DVec2;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, ElementState, KeyEvent, MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, PhysicalKey},
    window::WindowId,
};

use crate::{audio::Audio, net::Remote, render::Graphics, settings::SettingsFile};
use play::Play;
use pointer::Pointer;
use screen::Screen;

/// A touchpad's travel that counts as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
/// Between looks at a window that cannot be drawn in.
const HIDDEN_PAUSE: Duration = Duration::from_millis(100);

/// Opens the window, and plays until it is closed.
pub(crate) fn play(
    remote: Remote,
    audio: Audio,
    settings: SettingsFile,
    graphics: Graphics,
) -> anyhow::Result<()> {
    let event_loop = EventLoop::new().map_err(|_| {
        anyhow!("There is no display to open a window on; use a desktop, or run korok-server.")
    })?;
    let mut app = App {
        play: Play::new(remote, audio, settings),
        graphics,
        screen: None,
        pointer: Pointer::default(),
        failure: None,
    };
    event_loop.run_app(&mut app)?;
    app.failure.or(app.play.failure().map(Into::into)).map_or(Ok(()), Err)
}

struct App {
    play: Play,
    graphics: Graphics,
    screen: Option<Screen>,
    pointer: Pointer,
    failure: Option<anyhow::Error>,
}

impl App {
    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: anyhow::Error) {
        self.failure = Some(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, &self.graphics, self.play.world()) {
                Ok(screen) => self.screen = Some(screen),
                Err(failure) => self.fail(event_loop, failure),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        screen.notice(&event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(true) => self.pointer.greet(&screen.window),
            WindowEvent::Focused(false) => {
                self.pointer.release(&screen.window);
                self.play.release_keys();
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } => {
                self.pointer.capture(&screen.window);
            }
            WindowEvent::MouseWheel { delta, .. } => self.play.wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
            }),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => match (key, state.is_pressed()) {
                (KeyCode::Escape, true) if self.play.failure().is_some() => event_loop.exit(),
                (KeyCode::Escape, true) => self.pointer.release(&screen.window),
                (key, is_down) => self.play.key(key, is_down),
            },
            WindowEvent::RedrawRequested => {
                let (frame, hud) = self.play.frame(self.pointer.is_captured());
                screen.window.request_redraw();
                match screen.draw(&frame, &hud) {
                    Ok(true) => {}
                    Ok(false) => std::thread::sleep(HIDDEN_PAUSE),
                    Err(failure) => self.fail(event_loop, failure),
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.play.mouse(self.pointer.counts(DVec2::from(delta)));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still open.
        self.screen = None;
    }
}
