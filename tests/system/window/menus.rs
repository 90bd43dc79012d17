//! Two copies of the game get from the title screen to a race, by mouse and keyboard alone.

use std::{fs, thread::sleep, time::Duration};

use tempfile::TempDir;

use super::VirtualDisplay;
use crate::support::{LoggedProcess, NetNamespace, VethEnd, expect_success, poll_until, program};

// These are the positions of buttons in a window of 520 by 360 pixels.
const HOST_BUTTON: [u32; 2] = [110, 196];
const JOIN_BUTTON: [u32; 2] = [110, 226];
const COPY_INVITE_BUTTON: [u32; 2] = [420, 71];

#[test]
fn one_window_hosts_from_the_menu_another_joins_by_the_invite_and_the_race_starts() {
    let display = VirtualDisplay::start();
    let adas_computer = NetNamespace::new();
    let bos_computer = adas_computer.new_sibling();
    adas_computer.connect(
        VethEnd::new("lan", "192.168.7.5/24"),
        &bos_computer,
        VethEnd::new("lan", "192.168.7.6/24"),
    );
    let server_status = || {
        let home = TempDir::new().unwrap();
        let command = program("korok-server status 127.0.0.1 --json", home.path());
        expect_success(&mut adas_computer.wrap(&command))
    };

    let ada = RunningGame::open("Ada", 0, &display, &adas_computer);
    ada.click(HOST_BUTTON);
    ada.send_input("key Return");
    ada.process.wait_for_line("Ada joined");
    ada.click(COPY_INVITE_BUTTON);

    let bo = RunningGame::open("Bo", 520, &display, &bos_computer);
    bo.click(JOIN_BUTTON);
    bo.send_input("key ctrl+v");
    bo.send_input("key Return");
    ada.process.wait_for_line("Bo joined");
    bo.send_input("key Return");
    ada.process.wait_for_line("Bo is ready");
    assert!(server_status().contains(r#""phase":"lobby""#));

    ada.send_input("key Return");
    ada.process.wait_for_line("the hunt is on");
    let status = server_status();
    for expected in [r#""phase":"hunt""#, r#""name":"Ada""#, r#""name":"Bo""#] {
        assert!(status.contains(expected), "{status}");
    }
}

/// One copy of the game, started at its title screen as a double click starts it.
struct RunningGame<'a> {
    display: &'a VirtualDisplay,
    process: LoggedProcess,
    window_id: String,
    home: TempDir,
}

impl<'a> RunningGame<'a> {
    fn open(
        player_name: &str,
        left_pixels: u32,
        display: &'a VirtualDisplay,
        computer: &NetNamespace,
    ) -> Self {
        let home = TempDir::new().unwrap();
        let settings = format!("name = {player_name}\nrender-scale = 25\nframe-cap = 10");
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let mut command = program("korok --size 520x360 --grass off", home.path());
        command.env("DISPLAY", &display.name);
        let process = LoggedProcess::start(computer.wrap(&command));

        let pid = process.child.id();
        let search = format!("search --sync --all --onlyvisible --pid {pid} --name Korok");
        let window_id = display.xdotool(&search).trim().to_owned();
        display.xdotool(&format!("windowmove {window_id} {left_pixels} 0"));
        Self {
            display,
            process,
            window_id,
            home,
        }
    }

    fn click(&self, [x, y]: [u32; 2]) {
        self.send_input(&format!("mousemove --window {} {x} {y}", self.window_id));
        self.send_input("click 1");
    }

    /// Runs an xdotool command with this window in focus, and waits for the game to take it in.
    fn send_input(&self, input: &str) {
        let arguments = format!("windowfocus --sync {} {input}", self.window_id);
        self.display.xdotool(&arguments);
        // A new page takes one frame to be measured, and another to take the focus.
        for _ in 0..5 {
            self.wait_for_frame();
        }
    }

    /// Presses F12 until a screenshot appears, which proves that the game has drawn a frame.
    fn wait_for_frame(&self) {
        let folder = self.home.path().join("screenshots");
        let count_screenshots = || fs::read_dir(&folder).map_or(0, Iterator::count);
        let count_before = count_screenshots();
        poll_until("a frame", || {
            self.display.xdotool("key F12");
            sleep(Duration::from_millis(150));
            count_screenshots() > count_before
        });
    }
}
