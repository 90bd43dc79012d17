//! End-to-end tests of the real window, on a virtual X display, driven by real key presses.

mod controls;
#[cfg(target_os = "linux")]
mod desktop;
mod menus;

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::support::{ChildGuard, expect_success};

/// The xdotool command that waits for the game's window and selects it.
const FIND_GAME_WINDOW: &str = "search --sync --onlyvisible --name Korok";

/// An Xvfb server of the test's own, on whichever display number is free.
struct VirtualDisplay {
    /// The value for `DISPLAY`.
    name: String,
    _xvfb: ChildGuard,
}

impl VirtualDisplay {
    fn start() -> Self {
        Self::with_size("1040x360")
    }

    fn with_size(size: &str) -> Self {
        let arguments = format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset");
        let child = Command::new("Xvfb")
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .spawn();
        let mut xvfb = ChildGuard(child.expect("this test needs Xvfb; run scripts/test"));
        let stdout = BufReader::new(xvfb.stdout.take().unwrap());
        let number = stdout.lines().next().expect("Xvfb gave no display");
        Self {
            name: format!(":{}", number.unwrap()),
            _xvfb: xvfb,
        }
    }

    /// Runs xdotool on this display, and returns what it prints.
    fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        command.args(arguments.split(' '));
        expect_success(command.env("DISPLAY", &self.name))
    }

    /// Waits for the game's window, and runs an xdotool command on it.
    fn on_game_window(&self, arguments: &str) -> String {
        self.xdotool(&format!("{FIND_GAME_WINDOW} {arguments}"))
    }
}
