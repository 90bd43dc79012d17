//! Every route to a host, between network namespaces with real NAT and a relay of the test's own.

mod faults;
mod guards;
mod internet;

use serde_json::Value;

use internet::{
    Access::{HomeRouter, NoUdp, RandomPorts, Reachable},
    Internet,
};

const ONE_RACE: &str = "--count 2 --skill hard --races 1 --seconds 230";

#[track_caller]
fn assert_raced(report: &Value, route: &str) {
    assert!(report["races"][0]["winner"].is_string(), "{report}");
    assert_eq!(report["routes"][route], 2, "{report}");
    assert_eq!(report["corrections"], 0, "{report}");
}

#[test]
fn a_reachable_host_is_joined_directly_from_behind_nat() {
    let internet = Internet::new(Reachable, HomeRouter);
    let game = internet.host_game("");
    assert_raced(&internet.guest.run_bot(&game.link, ONE_RACE), "direct");
}

#[test]
fn two_home_routers_are_punched_through() {
    let internet = Internet::new(HomeRouter, HomeRouter);
    let game = internet.host_game("");
    assert_raced(&internet.guest.run_bot(&game.link, ONE_RACE), "punched");
}

#[test]
fn two_routers_with_random_ports_are_relayed_between() {
    let internet = Internet::new(RandomPorts, RandomPorts);
    let game = internet.host_game("");
    assert_raced(&internet.guest.run_bot(&game.link, ONE_RACE), "relayed");
}

#[test]
fn a_guest_with_no_udp_is_relayed_and_is_not_corrected_when_tcp_stalls() {
    let internet = Internet::new(HomeRouter, NoUdp);
    let game = internet.host_game("");
    // Three packets in a row are lost from every sixty, which makes TCP wait for its timer.
    internet
        .guest
        .drop_packets("meta l4proto tcp numgen inc mod 60 > 56");
    assert_raced(&internet.guest.run_bot(&game.link, ONE_RACE), "relayed");
}
