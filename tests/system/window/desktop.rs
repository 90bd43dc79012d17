//! What a Linux desktop expects of any game's window: full screen, scaling, signals and dialogs.

use std::{fs, os::unix::fs::PermissionsExt, process::Command, thread::sleep, time::Duration};

use korok_tests::{TestClient, idle_script};
use tempfile::TempDir;

use super::VirtualDisplay;
use crate::support::{
    LoggedProcess, assert_disconnected, expect_failure, new_player, poll_until, program, try_join,
};

/// Hosts a game as Ada in a small window, and joins it as a guest. When this returns, the window
/// has drawn a frame and has the focus.
fn host_with_guest(display: &VirtualDisplay, home: &TempDir) -> (LoggedProcess, TestClient) {
    let settings = "name = Ada\nrender-scale = 25";
    fs::write(home.path().join("settings.toml"), settings).unwrap();
    let command_line = "korok host --bind 127.0.0.1:0 --seed 1 --size 320x180 --grass off";
    let mut command = program(command_line, home.path());
    command.env("DISPLAY", &display.name);
    let host = LoggedProcess::start(command);
    host.wait_for_line("Ada joined");

    let invite = host.wait_for_line("Link: ").parse().unwrap();
    let guest = try_join(&invite, new_player("Bo"), idle_script()).unwrap();
    // The game's first frame turns the player to face the clearing.
    poll_until("a frame", || {
        let opponents = guest.view().players;
        opponents.first().is_some_and(|(_, ada)| ada.yaw != 0.0)
    });
    display.on_game_window("windowfocus --sync");
    (host, guest)
}

#[test]
fn f11_and_alt_enter_toggle_full_screen_and_start_no_race() {
    let display = VirtualDisplay::start();
    let home = TempDir::new().unwrap();
    let mut openbox = Command::new("openbox");
    openbox
        .args(["--startup", "echo managing"])
        .env("DISPLAY", &display.name);
    let window_manager = LoggedProcess::start(openbox);
    window_manager.wait_for_line("managing");
    let (host, _guest) = host_with_guest(&display, &home);

    for keys in ["F11", "alt+Return"] {
        for size in ["1040x360", "320x180"] {
            display.xdotool(&format!("key {keys}"));
            poll_until(size, || {
                display.on_game_window("getwindowgeometry").contains(size)
            });
        }
    }

    assert!(!host.output().contains("Ada is ready"));
}

#[test]
fn a_held_chat_key_types_nothing_the_pointer_is_centred_and_a_hangup_tells_the_guests() {
    let display = VirtualDisplay::start();
    let home = TempDir::new().unwrap();
    let (mut host, guest) = host_with_guest(&display, &home);

    // X11 begins to repeat a key after 660 ms.
    display.xdotool("keydown t");
    sleep(Duration::from_millis(1200));
    display.xdotool("keyup t key h i Return");
    assert!(host.wait_for_line("<Ada>").ends_with("<Ada> hi"));

    display.xdotool("mousemove 900 300");
    poll_until("the pointer to be centred", || {
        display.xdotool("key s");
        display
            .xdotool("getmouselocation")
            .starts_with("x:160 y:90")
    });

    host.child.signal("HUP");
    assert!(host.wait_for_exit().success());
    assert_disconnected(guest, "has ended the game");
}

#[test]
fn the_first_window_is_scaled_up_on_a_hidpi_display_and_has_the_desktop_entrys_name() {
    let display = VirtualDisplay::with_size("2800x1600");
    let home = TempDir::new().unwrap();
    let mut command = program("korok --grass off", home.path());
    command
        .env("DISPLAY", &display.name)
        .env("WINIT_X11_SCALE_FACTOR", "2");
    let _game = LoggedProcess::start(command);

    let geometry = display.on_game_window("getwindowgeometry");
    assert!(geometry.contains("2560x1440"), "{geometry}");
    display.xdotool("search --class ^korok$");
}

#[test]
fn a_fatal_error_after_a_double_click_gets_a_dialog_and_a_log_and_one_in_a_script_does_not() {
    let folder = TempDir::new().unwrap();
    let home = folder.path();
    // A fake zenity writes the text of the dialog to a file.
    let zenity = home.join("zenity");
    let dialog_file = home.join("dialog");
    fs::write(&zenity, "#!/bin/sh\necho \"$@\" >dialog").unwrap();
    fs::set_permissions(&zenity, fs::Permissions::from_mode(0o755)).unwrap();

    let mut from_script = program("korok join 127.0.0.1:0", home);
    expect_failure(from_script.env("PATH", home), "port");
    assert!(!dialog_file.exists());

    let mut from_double_click = program("korok --quality low", home);
    expect_failure(from_double_click.env("PATH", home), "no display");
    let dialog = fs::read_to_string(dialog_file).unwrap();
    assert!(dialog.contains("no display"), "{dialog}");
    assert!(dialog.contains("korok.log"), "{dialog}");
    let log = fs::read_to_string(home.join("korok.log")).unwrap();
    assert!(log.contains("no display"), "{log}");
}
