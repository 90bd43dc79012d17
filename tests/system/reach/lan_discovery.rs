//! Finding and reaching a game on the local network, by mDNS and by link-local addresses.

use korok::net::LanBrowser;
use tempfile::TempDir;

use super::{
    assert_is_in_namespace, helper_process,
    home_network::{HomeNetwork, PUBLIC_ADDRESS},
};
use crate::support::{
    LoggedProcess, NetNamespace, VethEnd, expect_success, poll_for, poll_until, program,
};

#[test]
fn a_game_on_the_lan_is_listed_over_ipv4_or_ipv6_until_it_ends_and_one_on_loopback_never() {
    let network = HomeNetwork::new(PUBLIC_ADDRESS);
    // The router plays the part of a second computer on the LAN.
    let neighbour = &network.router;
    network
        .home
        .run_shell("ip address add 2001:db8::5/64 dev home nodad");
    neighbour.run_shell("ip address add 2001:db8::1/64 dev lan nodad");
    let private = network.start_server("--bind 127.0.0.1:24700 --seed private --data elsewhere");
    let public = network.start_server("--seed public --bots 2");
    public.wait_for_line("korok://192.168.7.5:24620,[2001:db8::5]:24620/");
    private.wait_for_line("korok://127.0.0.1:24700/");
    for address in ["192.168.7.5", "2001:db8::5"] {
        network.run_on(neighbour, &format!("korok-server status {address}"));
    }

    let browse = helper_process("reach::lan_discovery::browse_until_all_games_end");
    let browser = LoggedProcess::start(neighbour.wrap(&browse));
    assert_eq!(
        browser.wait_for_line("listed: public"),
        "listed: public with 2 players"
    );
    public.terminate();
    browser.wait_for_line("all gone");
    assert!(!browser.output().contains("private"));
}

#[test]
#[ignore = "run by another test, inside its namespace"]
fn browse_until_all_games_end() {
    assert_is_in_namespace();
    let browser = LanBrowser::start();
    let games = poll_for("a game", || {
        let games = browser.games();
        (!games.is_empty()).then_some(games)
    });
    for game in games {
        let status = game.status;
        // The first line break ends the line on which the test harness names this test.
        println!(
            "\nlisted: {} with {} players",
            status.seed,
            status.players.len()
        );
    }
    poll_until("the games to end", || browser.games().is_empty());
    println!("all gone");
}

#[test]
fn a_host_with_only_a_link_local_address_invites_friends_to_that() {
    for (host_address, guest_address, link_start) in [
        (
            "169.254.0.5/16",
            "169.254.0.6/16",
            "korok://169.254.0.5:24620",
        ),
        ("fe80::5/64 nodad", "fe80::6/64 nodad", "korok://[fe80::"),
    ] {
        let home = TempDir::new().unwrap();
        let host = NetNamespace::new();
        let guest = host.new_sibling();
        host.connect(
            VethEnd::new("cable", host_address),
            &guest,
            VethEnd::new("cable", guest_address),
        );
        let server = LoggedProcess::start(host.wrap(&program("korok-server", home.path())));

        let link = server.wait_for_line("Link: ").replace("Link: ", "");

        assert!(link.starts_with(link_start), "{link}");
        let status = program(&format!("korok-server status {link}"), home.path());
        expect_success(&mut guest.wrap(&status));
    }
}
