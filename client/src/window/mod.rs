//! The window's event loop. It passes input to the [`App`], and has the screen draw it.

#[cfg(target_os = "macos")]
mod apple_events;
mod attributes;
mod easel;
mod events;
mod governor;
mod overlay;
mod pace;
mod pointer;
mod screen;
mod shell;
mod swapchain;

use anyhow::anyhow;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

use crate::{app::App, audio::AudioWorker, render::GraphicsOptions};
use shell::Shell;

/// What the command line says about the window.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub graphics: GraphicsOptions,
    /// Whether the size in `graphics` was given, and is not only the default.
    pub is_size_named: bool,
}

/// What the system asks of the game, other than through its window.
enum Request {
    Stop,
    #[cfg_attr(
        not(target_os = "macos"),
        expect(dead_code, reason = "elsewhere it is an argument")
    )]
    OpenLink(String),
}

/// Opens the window, and plays until it is closed.
pub(crate) fn play(app: App, sound: AudioWorker, options: Options) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        anyhow!("There is no display to open a window on; use a desktop, or run korok-server.")
    })?;
    sound.start();
    // A host who is interrupted still tells the guests, and closes the router's port.
    let (signal, proxy) = (
        korok_server::StopSignal::listen()?,
        event_loop.create_proxy(),
    );
    std::thread::spawn(move || {
        signal.wait();
        proxy.send_event(Request::Stop).ok()
    });
    #[cfg(target_os = "macos")]
    let _link_handler = apple_events::LinkHandler::install(event_loop.create_proxy());

    let mut handler = Handler {
        shell: Some(Shell::new(app, options)),
        result: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.result
}

struct Handler {
    /// `None` once the game has ended.
    shell: Option<Shell>,
    result: anyhow::Result<()>,
}

impl Handler {
    fn with_shell(
        &mut self,
        event_loop: &ActiveEventLoop,
        action: impl FnOnce(&mut Shell) -> anyhow::Result<()>,
    ) {
        let Some(shell) = self.shell.as_mut().filter(|_| self.result.is_ok()) else {
            return;
        };
        self.result = action(shell);
        if self.result.is_err() || shell.app.is_quitting {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Request> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.with_shell(event_loop, |shell| shell.open_screen(event_loop));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.with_shell(event_loop, |shell| {
            shell.window_event(event_loop, id, &event)
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(shell), DeviceEvent::MouseMotion { delta }) = (&mut self.shell, event) {
            shell.mouse_motion(delta.into());
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        match (request, &mut self.shell) {
            (Request::OpenLink(link), Some(shell)) => shell.app.open_link(link.parse()),
            _ => event_loop.exit(),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(shell) = &self.shell {
            event_loop.set_control_flow(shell.schedule_frame());
        }
    }

    /// The game ends here, because after Cmd-Q macOS ends the process before `run_app` returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let trouble = self.shell.take().and_then(Shell::close);
        if let (Ok(()), Some(sentence)) = (&self.result, trouble) {
            self.result = Err(crate::fatal::AlreadyShown(sentence).into());
        }
    }
}
