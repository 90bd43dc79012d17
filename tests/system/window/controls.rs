//! The path from a key press or a mouse movement to the player's position on the server.

use glam::Vec3Swizzles;
use korok_shared::{
    math::{angle_difference, yaw_to_direction},
    movement::Stance,
    session::Pose,
};

use super::VirtualDisplay;
use crate::support::{ChildGuard, LoopbackServer, poll_for, program};

#[test]
fn keys_and_mouse_in_the_real_window_move_the_player_on_the_server() {
    let display = VirtualDisplay::start();
    let server = LoopbackServer::start(|_| {});
    // All that the witness knows of the other player comes from the server's snapshots.
    let witness = server.join_idle("Witness");
    let command_line = format!(
        "korok join {} --name Ada --size 320x180 --quality low",
        server.address()
    );
    let mut game =
        ChildGuard::spawn(program(&command_line, server.home.path()).env("DISPLAY", &display.name));
    let mut wait_for_pose = |what: &str, condition: &dyn Fn(&Pose) -> bool| {
        poll_for(what, || {
            let has_exited = game.try_wait().unwrap().is_some();
            assert!(!has_exited, "the game ended, and said why above");
            let (_, pose) = *witness.view().players.first()?;
            condition(&pose).then_some(pose)
        })
    };
    // The game's first frame turns the player to face the clearing.
    let arrival = wait_for_pose("the first frame", &|pose| pose.yaw != 0.0);
    display.on_game_window("windowfocus --sync");

    display.xdotool("key space");
    let in_air = wait_for_pose("a jump", &|pose| pose.position.y > arrival.position.y + 0.3);

    // In the lobby the mouse is free until the player sets off, or clicks on the world.
    display.xdotool("key s");
    let start = wait_for_pose("a step back", &|pose| {
        pose.stance == Stance::Standing
            && pose.velocity.length() == 0.0
            && pose.position != in_air.position
    });
    display.xdotool("mousemove_relative -- 100 0");
    wait_for_pose("a turn", &|pose| {
        pose.stance == Stance::Standing && angle_difference(start.yaw, pose.yaw).abs() > 0.19
    });

    display.xdotool("keydown w");
    let end = wait_for_pose("a run", &|pose| {
        pose.position.distance(start.position) > 5.0
    });
    display.xdotool("keyup w");
    let turn_radians = angle_difference(start.yaw, end.yaw);
    assert!((turn_radians + 0.2).abs() < 0.007, "{start:?} {end:?}");
    let run_direction = (end.position - start.position).xz().normalize();
    assert!(run_direction.dot(yaw_to_direction(end.yaw)) > 0.99);

    display.xdotool("key f");
    wait_for_pose("flight", &|pose| pose.stance == Stance::Flying);
}
