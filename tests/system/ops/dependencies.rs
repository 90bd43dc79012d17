//! Which crates the two programs depend on. A dedicated server must build on a bare machine.

use std::process::Command;

use crate::support::expect_success;

const DESKTOP_CRATES: [&str; 5] = ["wgpu", "winit", "rodio", "alsa-sys", "libudev-sys"];

/// Returns a line for each crate that building `package` needs.
fn dependency_list(package: &str) -> String {
    let arguments = format!("tree --locked --edges normal,build --prefix none --package {package}");
    expect_success(Command::new(env!("CARGO")).args(arguments.split(' ')))
}

#[test]
fn the_server_depends_on_no_graphics_or_sound_and_nothing_that_ships_on_renet() {
    let server = dependency_list("korok-server");
    let client = dependency_list("korok");
    for name in DESKTOP_CRATES {
        let line_start = format!("\n{name} ");
        assert!(client.contains(&line_start), "{name}");
        assert!(!server.contains(&line_start), "{name}");
    }
    assert!(!client.contains("renet"));
}
