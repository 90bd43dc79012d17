//! Routers that misbehave, and what the host is told of them.

use std::{io::Write, process::Stdio, thread};

use super::{PUBLIC, Street, helper};
use crate::support::{Logged, wait_for};

/// A host that has asked a stand-in router for a port.
struct Home {
    host: Logged,
    router: Logged,
    _street: Street,
}

impl Home {
    /// `modes` are the stand-in's first commands.
    fn new(modes: &str) -> Self {
        let street = Street::new(PUBLIC, "");
        let mut command = street.router.enter(&helper("reach::stand_in::run"));
        command.stdin(Stdio::piped());
        let mut router = Logged::start(command);
        order(&mut router, modes);
        Self {
            host: street.host("--open-port"),
            router,
            _street: street,
        }
    }

    fn open(modes: &str) -> Self {
        let home = Self::new(modes);
        home.host
            .line_with(&format!("Open to the internet at {PUBLIC}:24620"));
        home
    }
}

fn order(router: &mut Logged, commands: &str) {
    for command in commands.split(' ') {
        writeln!(router.process.0.stdin.as_mut().unwrap(), "{command}").unwrap();
        router.line_with(&format!("did {command}"));
    }
}

fn wait_for_second(program: &Logged, words: &str) {
    wait_for(words, || {
        (program.output().matches(words).count() >= 2).then_some(())
    });
}

/// These tests mostly wait, so the cases of each run at once.
fn for_each_at_once<Case: Send, const N: usize>(cases: [Case; N], test: impl Fn(Case) + Sync) {
    thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}

#[test]
fn a_missed_renewal_deletes_nothing_and_leaves_the_address_in_the_invite() {
    for_each_at_once(
        [
            ("pcp brief", "mute"),
            ("nat-pmp brief", "mute"),
            ("pcp brief", "full"),
        ],
        |(modes, fault)| {
            let mut home = Home::open(modes);
            order(&mut home.router, fault);
            home.host.line_with("did not confirm");
            order(&mut home.router, "recover");

            wait_for_second(&home.host, "Open to the internet");
            assert!(!home.router.output().contains("deleted"));
            assert_eq!(home.host.output().matches("Link: ").count(), 2);
            assert!(home.host.terminate().success());
            home.router.line_with("deleted 24620");
        },
    );
}

#[test]
fn a_mapping_that_a_restart_has_lost_is_made_again_whether_or_not_that_is_announced() {
    let cases = [
        ("pcp", "forget announce"),
        ("nat-pmp", "forget announce"),
        ("pcp", "forget"),
        ("upnp", "forget"),
    ];
    for_each_at_once(cases, |(modes, restart)| {
        let mut home = Home::open(modes);
        order(&mut home.router, restart);
        wait_for_second(&home.router, "mapped 24620");
    });
}

#[test]
fn a_port_that_has_gone_to_another_machine_is_neither_taken_nor_deleted() {
    let cases = [
        ("upnp", true),
        ("upnp", false),
        ("upnp unlisted", true),
        ("upnp unlisted", false),
    ];
    for_each_at_once(cases, |(modes, goes_on_hosting)| {
        let mut home = Home::open(modes);
        order(&mut home.router, "give-away");
        if goes_on_hosting {
            home.host
                .line_with(&format!("Link: korok://{PUBLIC}:24621/"));
        }
        assert!(home.host.terminate().success());

        let log = home.router.output();
        let (_, since) = log.split_once("did give-away").unwrap();
        assert!(!since.contains("24620"), "{since}");
        assert_eq!(since.contains("deleted 24621"), goes_on_hosting, "{since}");
    });
}

#[test]
fn a_router_that_calls_every_renewal_a_conflict_does_not_make_the_port_change() {
    let home = Home::open("upnp unlisted no-renewals");
    wait_for_second(&home.router, "conflict");
    assert!(home.host.terminate().success());
    assert!(!home.router.output().contains("24621"));
}

#[test]
fn a_slow_router_is_waited_for_and_a_bad_answer_is_called_what_it_is() {
    let cases = [
        ("upnp slow", "Open to the internet"),
        ("upnp garbled", "could not read"),
        ("pcp garbled", "could not read"),
        ("upnp offline", "it is offline"),
        ("pcp offline", "it is offline"),
        ("nat-pmp offline", "it is offline"),
    ];
    for_each_at_once(cases, |(modes, words)| {
        let home = Home::new(modes);
        let verdict = wait_for("a verdict", || {
            let log = home.host.output();
            let is_verdict = |line: &&str| line.contains("Your router") || line.contains("Open to");
            log.lines().find(is_verdict).map(String::from)
        });
        assert!(verdict.contains(words), "{modes}: {verdict}");
    });
}
