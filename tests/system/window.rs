//! The real window on a virtual display, driven by real key presses.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use glam::Vec3Swizzles;
use korok_shared::{
    math::{heading, turn_between},
    movement::Stance,
    session::Pose,
};

use crate::support::{Game, Running, program, succeeds, wait_for};

/// An X server of our own, on whichever display is free.
struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 640x360x24 -nolisten tcp -noreset".split(' ');
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn();
        let mut server = Running(server.expect("this test needs Xvfb; run scripts/test"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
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
    let words = format!("korok join {} --name Ada --size 320x180 --quality low", game.address());
    let mut window =
        Running(program(&words, game.home.path()).env("DISPLAY", &display.name).spawn().unwrap());
    let mut ada = |what: &str, is_so: &dyn Fn(&Pose) -> bool| {
        wait_for(what, || {
            assert!(window.0.try_wait().unwrap().is_none(), "the game ended, and said why above");
            let view = witness.live.lock().view(witness.live.now());
            view.players.first().map(|(_, pose)| *pose).filter(is_so)
        })
    };
    // She is turned to face the clearing by her first frame.
    let arrival = ada("the first frame", &|pose| pose.yaw != 0.0);
    display.does("search --sync --onlyvisible --name Korok windowfocus --sync");

    display.does("key space");
    let start = ada("a jump", &|pose| pose.position.y > arrival.position.y + 0.3);

    display.does("mousemove_relative -- 100 0");
    ada("a turn", &|pose| {
        pose.stance == Stance::Standing && turn_between(start.yaw, pose.yaw).abs() > 0.19
    });
    display.does("keydown w");
    let ran = ada("a run", &|pose| pose.position.distance(start.position) > 5.0);
    display.does("keyup w");
    assert!((turn_between(start.yaw, ran.yaw) + 0.2).abs() < 0.007, "{start:?} {ran:?}");
    assert!((ran.position - start.position).xz().normalize().dot(heading(ran.yaw)) > 0.99);

    display.does("key f");
    ada("flight", &|pose| pose.stance == Stance::Flying);
}
