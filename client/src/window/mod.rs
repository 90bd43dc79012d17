//! The game's window: winit's event loop, which passes input to the [`App`] and draws its frames.
//!
//! `main_loop` decides where each event goes and when a frame is due. `game_window` draws one
//! frame: the world through `renderer_loader`, and then the interface through `ui_overlay`.

mod attributes;
mod event_router;
mod frame_rate;
mod game_window;
mod main_loop;
mod mouse_capture;
mod preset;
mod renderer_loader;
mod swapchain;
mod ui_overlay;

use anyhow::anyhow;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

use crate::{
    app::App, audio::AudioWorker, fatal_error::AlreadyShown, platform, render::GraphicsOptions,
};
use main_loop::MainLoop;

/// What the command line says about the window.
#[derive(Clone, Copy)]
pub(crate) struct WindowOptions {
    pub graphics: GraphicsOptions,
    /// Whether the size in `graphics` was given, and is not only the default.
    pub is_size_explicit: bool,
}

/// Opens the window, and runs the game until the window is closed.
pub(crate) fn run(
    app: App,
    audio_worker: AudioWorker,
    options: WindowOptions,
) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        anyhow!("There is no display to open a window on; use a desktop, or run korok-server.")
    })?;
    audio_worker.start();

    // Stopping goes through the event loop, so that a host who is interrupted still tells the
    // guests and closes the router's port.
    let stop_proxy = event_loop.create_proxy();
    platform::listen_for_stop(move || {
        stop_proxy.send_event(SystemRequest::Stop).ok();
    })?;
    let link_proxy = event_loop.create_proxy();
    let _link_listener = platform::listen_for_links(move |link| {
        link_proxy.send_event(SystemRequest::OpenLink(link)).ok();
    });

    let mut handler = EventHandler {
        main_loop: Some(MainLoop::new(app, options)),
        result: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.result
}

/// What the system asks of the game, other than through its window.
enum SystemRequest {
    Stop,
    OpenLink(String),
}

/// Adapts [`MainLoop`] to winit's callbacks, which cannot return an error.
struct EventHandler {
    /// The running game, or `None` once it has ended.
    main_loop: Option<MainLoop>,
    /// The first error, which ends the game and is returned from [`run`].
    result: anyhow::Result<()>,
}

impl EventHandler {
    /// Runs `step`, and leaves the event loop if it fails or the player has quit.
    fn run_step(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut MainLoop) -> anyhow::Result<()>,
    ) {
        if self.result.is_err() {
            return;
        }
        let Some(main_loop) = &mut self.main_loop else {
            return;
        };
        self.result = step(main_loop);
        if self.result.is_err() || main_loop.app.is_quitting {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<SystemRequest> for EventHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.run_step(event_loop, |main_loop| main_loop.open_window(event_loop));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.run_step(event_loop, |main_loop| {
            main_loop.handle_window_event(event_loop, id, &event)
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && let Some(main_loop) = &mut self.main_loop
        {
            main_loop.handle_raw_mouse_motion(delta.into());
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: SystemRequest) {
        match request {
            SystemRequest::Stop => event_loop.exit(),
            SystemRequest::OpenLink(link) => {
                if let Some(main_loop) = &mut self.main_loop {
                    main_loop.app.open_link(link.parse());
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(main_loop) = &self.main_loop {
            event_loop.set_control_flow(main_loop.schedule_frame());
        }
    }

    /// The game ends here, because after Cmd-Q macOS ends the process before `run_app` returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let Some(main_loop) = self.main_loop.take() else {
            return;
        };
        let error_on_screen = main_loop.close();
        if self.result.is_ok()
            && let Some(message) = error_on_screen
        {
            self.result = Err(AlreadyShown(message).into());
        }
    }
}
