//! The host's identity, bans and the relay's own limits, for guests who come through a relay.

use super::internet::{
    Access::{NoUdp, RandomPorts},
    Internet,
};
use crate::support::expect_failure;

#[test]
fn a_host_that_cannot_prove_the_links_fingerprint_is_told_nothing() {
    let internet = Internet::new(RandomPorts, NoUdp);
    let game = internet.host_game("");
    let (routes, _) = game.link.rsplit_once('/').unwrap();
    let forged = format!("korok bot {routes}/direct=none/{}", "0".repeat(32));
    expect_failure(
        &mut internet.guest.command(&forged),
        "different certificate",
    );
    assert!(!game.server.output().contains("joined"));
}

#[test]
fn banning_one_relayed_player_leaves_the_way_open_for_the_rest() {
    let internet = Internet::new(RandomPorts, NoUdp);
    let mut game = internet.host_game("--password acorn");
    let bot = internet
        .guest
        .start_bot(&game.link, "--name Bo --password acorn --seconds 230");
    game.server.wait_for_line("Bo joined");
    game.server.type_line("ban Bo");
    game.server.wait_for_line("Banned Bo.");
    bot.wait_for_line("You are banned");

    let wrong = format!("korok bot {} --password chestnut", game.link);
    expect_failure(
        &mut internet.guest.command(&wrong),
        "password is missing or wrong",
    );
    let report = internet
        .guest
        .run_bot(&game.link, "--password acorn --seconds 0");
    assert_eq!(report["routes"]["relayed"], 1);
}

#[test]
fn a_relay_serves_only_those_with_its_secret_up_to_its_limit_and_counts_them() {
    let internet = Internet::new(RandomPorts, NoUdp);
    let (relay, url) =
        internet.start_relay("--secret acorn --max-clients 2 --metrics 127.0.0.1:9620");
    let (server, link) = internet.start_server(&format!("--relay {url}"));
    server.wait_for_line("reachable through the relay");
    assert!(!(relay.output() + &server.output()).contains("acorn"));

    let link = link.replace("/id=", "/direct=none/id=");
    let without_token = format!("korok bot {}", link.replace("/access=", "/ignored="));
    expect_failure(
        &mut internet.guest.command(&without_token),
        "it has a secret",
    );
    let _bot = internet.guest.start_bot(&link, "--seconds 230");
    server.wait_for_line("joined");
    expect_failure(
        &mut internet.guest.command(&format!("korok bot {link}")),
        "it is full",
    );

    let request =
        r"exec 3<>/dev/tcp/127.0.0.1/9620; printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3; cat <&3";
    let metrics = internet
        .backbone
        .run_shell(&format!("bash -c \"{request}\""));
    assert!(metrics.contains("korok_relay_clients 2\n"), "{metrics}");
    assert!(
        !metrics.contains("korok_relay_sent_bytes_total 0\n"),
        "{metrics}"
    );
}
