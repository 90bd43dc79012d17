//! The real window on a virtual display, driven by real key presses.

#[cfg(target_os = "linux")]
mod desktop;

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use glam::Vec3Swizzles;
use korok_shared::{
    math::{angle_difference, yaw_to_direction},
    movement::Stance,
    session::Pose,
};
use tempfile::TempDir;

use crate::{
    island::Island,
    support::{Game, Logged, Running, program, succeeds, wait_for},
};

/// An X server of our own, on whichever display is free.
struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        Self::of_size("1040x360")
    }

    fn of_size(size: &str) -> Self {
        let arguments = format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset");
        let server = Command::new("Xvfb")
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Running(server.expect("this test needs Xvfb; run scripts/test"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next();
        Self {
            name: format!(":{}", number.expect("Xvfb gave no display").unwrap()),
            _server: server,
        }
    }

    fn xdotool(&self, words: &str) -> Command {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.name);
        command
    }

    fn does(&self, words: &str) {
        succeeds(&mut self.xdotool(words));
    }
}

#[test]
fn keys_and_mouse_in_the_real_window_move_the_player_on_the_server() {
    let (display, game) = (Display::start(), Game::start(|_| {}));
    // All that this player knows of the other comes from the server's snapshots.
    let witness = game.idler("Witness");
    let words = format!(
        "korok join {} --name Ada --size 320x180 --quality low",
        game.address()
    );
    let mut window = Running(
        program(&words, game.home.path())
            .env("DISPLAY", &display.name)
            .spawn()
            .unwrap(),
    );
    let mut ada = |what: &str, is_so: &dyn Fn(&Pose) -> bool| {
        wait_for(what, || {
            assert!(
                window.0.try_wait().unwrap().is_none(),
                "the game ended, and said why above"
            );
            let view = witness.session.lock().view(witness.session.now());
            view.players.first().map(|(_, pose)| *pose).filter(is_so)
        })
    };
    // She is turned to face the clearing by her first frame.
    let arrival = ada("the first frame", &|pose| pose.yaw != 0.0);
    display.does("search --sync --onlyvisible --name Korok windowfocus --sync");

    display.does("key space");
    let start = ada("a jump", &|pose| pose.position.y > arrival.position.y + 0.3);

    // In the lobby the mouse is free until the player sets off, or clicks on the world.
    display.does("key s");
    let start = ada("a step back", &|pose| {
        pose.stance == Stance::Standing
            && pose.velocity.length() == 0.0
            && pose.position != start.position
    });
    display.does("mousemove_relative -- 100 0");
    ada("a turn", &|pose| {
        pose.stance == Stance::Standing && angle_difference(start.yaw, pose.yaw).abs() > 0.19
    });
    display.does("keydown w");
    let ran = ada("a run", &|pose| {
        pose.position.distance(start.position) > 5.0
    });
    display.does("keyup w");
    assert!(
        (angle_difference(start.yaw, ran.yaw) + 0.2).abs() < 0.007,
        "{start:?} {ran:?}"
    );
    assert!(
        (ran.position - start.position)
            .xz()
            .normalize()
            .dot(yaw_to_direction(ran.yaw))
            > 0.99
    );

    display.does("key f");
    ada("flight", &|pose| pose.stance == Stance::Flying);
}

/// One copy of the game, started as a double click starts it.
struct Copy<'a> {
    display: &'a Display,
    game: Logged,
    window: String,
    home: TempDir,
}

impl<'a> Copy<'a> {
    fn start(name: &str, left: u32, display: &'a Display, island: &Island) -> Self {
        let home = TempDir::new().unwrap();
        let settings = format!("name = {name}\nrender-scale = 25\nframe-cap = 10");
        std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        let mut korok = program("korok --size 520x360 --grass off", home.path());
        let game = Logged::start(island.enter(korok.env("DISPLAY", &display.name)));
        let search = format!(
            "search --sync --all --onlyvisible --pid {} --name Korok",
            game.process.0.id()
        );
        let window = succeeds(&mut display.xdotool(&search)).trim().to_owned();
        display.does(&format!("windowmove {window} {left} 0"));
        Self {
            display,
            game,
            window,
            home,
        }
    }

    /// Does something, and waits until the window has drawn again: it answers F12 with a file.
    fn does(&self, words: &str) {
        let shots =
            || std::fs::read_dir(self.home.path().join("screenshots")).map_or(0, Iterator::count);
        self.display.does(&format!(
            "windowfocus --sync {0} {1}",
            self.window,
            words.replace('@', &self.window)
        ));
        // A new page takes a frame to be measured, and another to take the focus.
        for _ in 0..5 {
            let before = shots();
            wait_for("a frame", || {
                self.display.does("key F12");
                sleep(Duration::from_millis(150));
                (shots() > before).then_some(())
            });
        }
    }

    fn clicks(&self, x: u32, y: u32) {
        self.does(&format!("mousemove --window @ {x} {y}"));
        self.does("click 1");
    }
}

#[test]
fn one_window_hosts_from_the_menu_another_joins_by_the_invite_and_the_race_starts() {
    let (display, island) = (Display::start(), Island::new());
    let elsewhere = island.neighbour();
    island.link(
        ("lan", "192.168.7.5/24"),
        &elsewhere,
        ("lan", "192.168.7.6/24"),
    );
    let status = || {
        let folder = TempDir::new().unwrap();
        succeeds(&mut island.enter(&program(
            "korok-server status 127.0.0.1 --json",
            folder.path(),
        )))
    };

    let ada = Copy::start("Ada", 0, &display, &island);
    ada.clicks(110, 196);
    ada.does("key Return");
    ada.game.line_with("Ada joined");
    ada.clicks(420, 71);

    let bo = Copy::start("Bo", 520, &display, &elsewhere);
    bo.clicks(110, 226);
    bo.does("key ctrl+v");
    bo.does("key Return");
    ada.game.line_with("Bo joined");
    bo.does("key Return");
    ada.game.line_with("Bo is ready");
    assert!(status().contains(r#""phase":"lobby""#));

    ada.does("key Return");
    ada.game.line_with("the hunt is on");
    let status = status();
    assert!(
        [r#""phase":"hunt""#, r#""name":"Ada""#, r#""name":"Bo""#]
            .iter()
            .all(|it| status.contains(it)),
        "{status}"
    );
}
