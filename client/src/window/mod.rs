//! The game's window: winit's event loop, which passes input to the [`App`] and draws its frames.
//!
//! `main_loop` decides where each event goes and when a frame is due. `game_window` draws one
//! frame: the world through `renderer_loader`, and then the interface through `ui_overlay`.

mod attributes;
mod event_router;
mod frame_fence;
mod frame_rate;
mod game_window;
mod main_loop;
mod mouse_capture;
mod observer;
mod opening;
mod preset;
mod renderer_loader;
mod swapchain;
mod ui_overlay;
mod ui_scale;

use anyhow::anyhow;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

use crate::{
    app::App,
    platform::{self, LinkListener},
    render::GraphicsOptions,
};
use main_loop::MainLoop;
#[allow(
    unused_imports,
    reason = "only the browser's shell reads a frame's report"
)]
pub(crate) use observer::{FrameReport, ScreenText, WindowExit, WindowObserver};

/// What the command line says about the window.
#[derive(Clone, Copy, Default)]
pub(crate) struct WindowOptions {
    pub graphics: GraphicsOptions,
    /// Whether the size in `graphics` was given, and is not only the default.
    pub is_size_explicit: bool,
}

/// The event loop, before it runs.
pub(crate) struct GameEventLoop(EventLoop<SystemRequest>);

impl GameEventLoop {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let event_loop = EventLoop::with_user_event().build().map_err(|_| {
            anyhow!("There is no display to open a window on; use a desktop, or run korok-server.")
        })?;
        Ok(Self(event_loop))
    }

    /// Opens the window, and runs the game. In a browser this returns at once, and the game runs on.
    pub(crate) fn run(
        self,
        app: App,
        options: WindowOptions,
        observer: Box<dyn WindowObserver>,
    ) -> anyhow::Result<()> {
        // Stopping goes through the event loop, so that a host who is interrupted still tells the
        // guests and closes the router's port.
        let stop_proxy = self.0.create_proxy();
        platform::listen_for_stop(move || {
            stop_proxy.send_event(SystemRequest::Stop).ok();
        })?;
        let link_proxy = self.0.create_proxy();
        let link_listener = platform::listen_for_links(move |link| {
            link_proxy.send_event(SystemRequest::OpenLink(link)).ok();
        });

        let handler = EventHandler {
            main_loop: Some(MainLoop::new(app, options, observer)),
            failure: None,
            _link_listener: link_listener,
        };
        Ok(platform::run_event_loop(self.0, handler)?)
    }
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
    /// The first error, which ends the game.
    failure: Option<anyhow::Error>,
    _link_listener: LinkListener,
}

impl EventHandler {
    /// Runs `step`, and leaves the event loop if it fails or the player has quit.
    fn run_step(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut MainLoop) -> anyhow::Result<()>,
    ) {
        if self.failure.is_some() {
            return;
        }
        let Some(main_loop) = &mut self.main_loop else {
            return;
        };
        self.failure = step(main_loop).err();
        if self.failure.is_some() || main_loop.app.is_quitting {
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
                    main_loop.app.open_any_link(&link);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.run_step(event_loop, MainLoop::finish_opening);
        if let Some(main_loop) = &self.main_loop {
            event_loop.set_control_flow(main_loop.schedule_frame());
        }
    }

    /// The game ends here, because after Cmd-Q macOS ends the process before `run_app` returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(main_loop) = self.main_loop.take() {
            main_loop.close(self.failure.take());
        }
    }
}
