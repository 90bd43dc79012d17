//! What happens when a relay or a route fails, before a game or during one.

use super::internet::{
    Access::{HomeRouter, RandomPorts, Reachable},
    Internet, RELAY_ADDRESS,
};
use crate::support::{expect_failure, expect_success, poll_until};

/// An easy bot takes far longer over its race than any of these tests last.
const LONG_RACE: &str = "--name Bo --skill easy --seconds 230";

#[test]
fn a_relay_that_never_answers_is_not_waited_for_and_is_used_once_it_is_up() {
    let internet = Internet::new(Reachable, HomeRouter);
    let (server, link) = internet.start_server(&format!("--relay {RELAY_ADDRESS}"));
    assert_eq!(
        internet.guest.run_bot(&link, "--seconds 0")["routes"]["direct"],
        1
    );

    server.wait_for_line("does not answer");
    let _relay = internet.start_relay("");
    server.wait_for_line("reachable through the relay");
}

#[test]
fn a_race_goes_on_after_its_relay_has_restarted() {
    let internet = Internet::new(RandomPorts, RandomPorts);
    let game = internet.host_game("");
    let _bot = internet.guest.start_bot(&game.link, LONG_RACE);
    game.server.wait_for_line("the hunt is on");

    drop(game.relay);
    game.server.wait_for_line("Bo lost their connection");
    let _relay = internet.start_relay("");
    game.server.wait_for_line("Bo is back");
}

#[test]
fn a_player_keeps_their_place_from_one_route_to_another_and_at_a_new_address() {
    let internet = Internet::new(Reachable, HomeRouter);
    let mut game = internet.host_game("");
    let _bot = internet.guest.start_bot(&game.link, LONG_RACE);
    game.server.wait_for_line("the hunt is on");

    internet.guest.drop_packets("meta l4proto udp");
    poll_until("the player to come by the relay", || {
        game.server.type_line("players");
        std::thread::sleep(std::time::Duration::from_millis(200));
        game.server.output().contains("relayed,")
    });
    let listed = game.server.wait_for_line("relayed,");
    assert!(listed.trim_start().starts_with("#1  Bo"), "{listed}");

    let computer = &internet.guest.computer;
    computer.run_shell("ip address flush dev lan");
    game.server.wait_for_line("Bo lost their connection");
    computer
        .run_shell("ip address add 192.168.2.6/24 dev lan && ip route add default via 192.168.2.1");
    game.server.wait_for_line("Bo is back");
    assert_eq!(game.server.output().matches("Bo joined").count(), 1);
}

#[test]
fn when_no_route_works_the_message_names_each_and_says_what_failed() {
    let internet = Internet::new(HomeRouter, HomeRouter);
    let game = internet.host_game("");
    let status = || {
        internet
            .guest
            .command(&format!("korok-server status {}", game.link))
    };
    assert!(expect_success(&mut status()).contains("lobby"));

    drop(game.server);
    let message = expect_failure(&mut status(), "No answer from 192.168.1.5:24620");
    assert!(
        message.contains("The host is not at the relay"),
        "{message}"
    );
    drop(game.relay);
    expect_failure(
        &mut status(),
        &format!("The relay at {RELAY_ADDRESS} does not answer"),
    );
}
