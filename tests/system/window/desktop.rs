//! What a desktop expects of any game's window.

use std::{fs, os::unix::fs::PermissionsExt, process::Command, thread::sleep, time::Duration};

use korok_tests::{TestClient, idle_script};
use tempfile::TempDir;

use super::Display;
use crate::support::{Logged, RUNTIME, caller, fails_saying, program, succeeds, wait_for};

const FIND_WINDOW: &str = "search --sync --onlyvisible --name Korok";

impl Display {
    /// What xdotool prints of the game's window.
    fn ask(&self, question: &str) -> String {
        succeeds(&mut self.xdotool(&format!("{FIND_WINDOW} {question}")))
    }

    fn wait_for_size(&self, size: &str) {
        wait_for(size, || {
            self.ask("getwindowgeometry").contains(size).then_some(())
        });
    }
}

/// Hosts in a small window, which has the focus, and which has drawn when this returns.
fn host(display: &Display, home: &TempDir) -> (Logged, TestClient) {
    fs::write(
        home.path().join("settings.toml"),
        "name = Ada\nrender-scale = 25",
    )
    .unwrap();
    let words = "korok host --bind 127.0.0.1:0 --seed 1 --size 320x180 --grass off";
    let mut command = program(words, home.path());
    command.env("DISPLAY", &display.name);
    let host = Logged::start(command);
    host.line_with("Ada joined");
    let invite = host.line_with("Link: ").parse().unwrap();
    let guest = RUNTIME
        .block_on(TestClient::join(&invite, caller("Bo"), idle_script()))
        .unwrap();
    // She is turned to face the clearing by her first frame.
    wait_for("a frame", || {
        guest
            .view()
            .players
            .first()
            .filter(|(_, ada)| ada.yaw != 0.0)
            .map(drop)
    });
    display.ask("windowfocus --sync");
    (host, guest)
}

#[test]
fn f11_and_alt_enter_toggle_full_screen_and_start_no_race() {
    let (display, home) = (Display::start(), TempDir::new().unwrap());
    let mut openbox = Command::new("openbox");
    openbox
        .args(["--startup", "echo managing"])
        .env("DISPLAY", &display.name);
    let manager = Logged::start(openbox);
    manager.line_with("managing");
    let (host, _guest) = host(&display, &home);

    for keys in ["F11", "alt+Return"] {
        for size in ["1040x360", "320x180"] {
            display.does(&format!("key {keys}"));
            display.wait_for_size(size);
        }
    }

    assert!(!host.output().contains("Ada is ready"));
}

#[test]
fn a_held_chat_key_types_nothing_the_pointer_is_centred_and_a_hangup_tells_the_guests() {
    let (display, home) = (Display::start(), TempDir::new().unwrap());
    let (mut host, guest) = host(&display, &home);

    // X11 begins to repeat a key after 660 ms.
    display.does("keydown t");
    sleep(Duration::from_millis(1200));
    display.does("keyup t key h i Return");
    assert!(host.line_with("<Ada>").ends_with("<Ada> hi"));

    display.does("mousemove 900 300");
    wait_for("the pointer", || {
        display.does("key s");
        succeeds(&mut display.xdotool("getmouselocation"))
            .starts_with("x:160 y:90")
            .then_some(())
    });

    host.process.signal("HUP");
    assert!(host.process.0.wait().unwrap().success());
    assert!(
        RUNTIME
            .block_on(guest.disconnect_message())
            .contains("has ended the game")
    );
}

#[test]
fn the_first_window_is_as_large_on_a_hidpi_display_and_has_the_desktop_entrys_name() {
    let (display, home) = (Display::of_size("2800x1600"), TempDir::new().unwrap());
    let mut command = program("korok --grass off", home.path());
    command
        .env("DISPLAY", &display.name)
        .env("WINIT_X11_SCALE_FACTOR", "2");
    let _game = Logged::start(command);

    assert!(display.ask("getwindowgeometry").contains("2560x1440"));
    display.does("search --class ^korok$");
}

#[test]
fn a_fatal_error_after_a_double_click_gets_a_dialog_and_a_log_and_one_in_a_script_does_not() {
    let home = TempDir::new().unwrap();
    let (zenity, dialog) = (home.path().join("zenity"), home.path().join("dialog"));
    fs::write(&zenity, "#!/bin/sh\necho \"$@\" >dialog").unwrap();
    fs::set_permissions(&zenity, fs::Permissions::from_mode(0o755)).unwrap();

    fails_saying(
        program("korok join 127.0.0.1:0", home.path()).env("PATH", home.path()),
        "port",
    );
    assert!(!dialog.exists());

    fails_saying(
        program("korok --quality low", home.path()).env("PATH", home.path()),
        "no display",
    );
    let shown = fs::read_to_string(dialog).unwrap();
    assert!(
        shown.contains("no display") && shown.contains("korok.log"),
        "{shown}"
    );
    assert!(
        fs::read_to_string(home.path().join("korok.log"))
            .unwrap()
            .contains("no display")
    );
}
