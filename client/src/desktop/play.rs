//! Plays the game in a window on the desktop.

use std::{
    env,
    sync::mpsc::{SyncSender, sync_channel},
};

use clap::{ArgMatches, parser::ValueSource};

use super::{fatal_error::AlreadyShown, sound};
use crate::{
    app::{App, LaunchMode},
    audio::Audio,
    render::GraphicsOptions,
    window::{FrameReport, GameEventLoop, WindowExit, WindowObserver, WindowOptions},
};

/// Opens the window, and returns when the player quits.
pub(super) fn play(
    launch: LaunchMode,
    graphics: GraphicsOptions,
    matches: &ArgMatches,
) -> anyhow::Result<()> {
    let (audio, audio_output) = Audio::new();
    let app = App::for_user(launch, audio)?;
    let options = WindowOptions {
        graphics,
        is_size_explicit: is_size_explicit(matches),
    };

    let event_loop = GameEventLoop::new()?;
    sound::start(audio_output);
    let (exit_sender, exit) = sync_channel(1);
    let observer = DesktopObserver {
        exit_sender,
        has_diagnostics: env::var_os("KOROK_DIAGNOSTICS").is_some_and(|value| !value.is_empty()),
    };
    event_loop.run(app, options, Box::new(observer))?;
    match exit.try_recv() {
        Ok(WindowExit::Failed(error)) => Err(error),
        Ok(WindowExit::QuitAtError(message)) => Err(AlreadyShown(message).into()),
        Ok(WindowExit::Quit) | Err(_) => Ok(()),
    }
}

struct DesktopObserver {
    exit_sender: SyncSender<WindowExit>,
    /// Whether each frame is described on standard output.
    has_diagnostics: bool,
}

impl WindowObserver for DesktopObserver {
    fn wants_screen_text(&self) -> bool {
        self.has_diagnostics
    }

    fn on_frame(&mut self, app: &App, report: FrameReport) {
        if self.has_diagnostics {
            korok_server::print(report.to_diagnostics(app));
        }
    }

    fn on_exit(&mut self, exit: WindowExit) {
        self.exit_sender.try_send(exit).ok();
    }
}

/// Whether `--size` was typed, as opposed to being at its default.
fn is_size_explicit(matches: &ArgMatches) -> bool {
    let command_matches = match matches.subcommand() {
        Some((_, subcommand_matches)) => subcommand_matches,
        None => matches,
    };
    command_matches.value_source("size") == Some(ValueSource::CommandLine)
}
