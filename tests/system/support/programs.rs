//! Running programs to completion, and checking how they end.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

/// Returns a command for `korok` or `korok-server`, with no display and with its files in `home`.
/// `command_line` is split at white space.
pub(crate) fn program(command_line: &str, home: &Path) -> Command {
    let mut words = command_line.split_whitespace();
    let mut command = Command::new(built_program(words.next().unwrap()));
    command.args(words).current_dir(home).stdin(Stdio::null());
    command.env("KOROK_HOME", home).env("XDG_RUNTIME_DIR", home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn built_program(name: &str) -> PathBuf {
    // Cargo puts tests in `deps`, and programs beside that folder.
    let this_test = env::current_exe().unwrap();
    let path = this_test.ancestors().nth(2).unwrap().join(name);
    assert!(
        path.exists(),
        "{} is not built; run scripts/test",
        path.display()
    );
    path
}

/// Runs a command that must succeed, and returns its standard output.
pub(crate) fn expect_success(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {stderr}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs one of the built programs, which must succeed and print JSON.
pub(crate) fn expect_json(command_line: &str, home: &TempDir) -> serde_json::Value {
    let stdout = expect_success(&mut program(command_line, home.path()));
    serde_json::from_str(&stdout).unwrap()
}

/// Runs a command that must fail with one line which contains `expected`, and returns that line.
pub(crate) fn expect_failure(command: &mut Command, expected: &str) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{command:?}: {}: {stderr}",
        output.status
    );
    assert!(
        stderr.contains(expected) && stderr.lines().count() == 1,
        "{command:?} said: {stderr}"
    );
    stderr
}
