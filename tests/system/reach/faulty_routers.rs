//! Port forwarding through routers that misbehave, and what the host is told of them.
//!
//! The commands that the tests give to the router are listed in [`super::fake_router`].

use std::{process::Stdio, thread};

use super::{
    helper_process,
    home_network::{HomeNetwork, PUBLIC_ADDRESS},
};
use crate::support::{LoggedProcess, poll_for, poll_until};

#[test]
fn a_missed_renewal_deletes_nothing_and_leaves_the_address_in_the_invite() {
    let cases = [
        ("pcp short-leases", "mute"),
        ("nat-pmp short-leases", "mute"),
        ("pcp short-leases", "full"),
    ];
    run_in_parallel(cases, |(setup, fault)| {
        let mut scenario = RouterScenario::start_forwarded(setup);
        tell_router(&mut scenario.router, fault);
        scenario.server.wait_for_line("did not confirm");
        tell_router(&mut scenario.router, "recover");

        wait_for_twice(&scenario.server, "Open to the internet");
        assert!(!scenario.router.output().contains("deleted"));
        assert_eq!(scenario.server.output().matches("Link: ").count(), 2);
        assert!(scenario.server.terminate().success());
        scenario.router.wait_for_line("deleted 24620");
    });
}

#[test]
fn a_mapping_that_a_restart_has_lost_is_made_again_whether_or_not_that_is_announced() {
    let cases = [
        ("pcp", "forget announce"),
        ("nat-pmp", "forget announce"),
        ("pcp", "forget"),
        ("upnp", "forget"),
    ];
    run_in_parallel(cases, |(setup, restart)| {
        let mut scenario = RouterScenario::start_forwarded(setup);
        tell_router(&mut scenario.router, restart);
        wait_for_twice(&scenario.router, "mapped 24620");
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
    run_in_parallel(cases, |(setup, goes_on_hosting)| {
        let mut scenario = RouterScenario::start_forwarded(setup);
        tell_router(&mut scenario.router, "give-away");
        if goes_on_hosting {
            let link_with_next_port = format!("Link: korok://{PUBLIC_ADDRESS}:24621/");
            scenario.server.wait_for_line(&link_with_next_port);
        }
        assert!(scenario.server.terminate().success());

        let log = scenario.router.output();
        let (_, later) = log.split_once("did give-away").unwrap();
        assert!(!later.contains("24620"), "{later}");
        assert_eq!(later.contains("deleted 24621"), goes_on_hosting, "{later}");
    });
}

#[test]
fn a_router_that_calls_every_renewal_a_conflict_does_not_make_the_port_change() {
    let scenario = RouterScenario::start_forwarded("upnp unlisted no-renewals");
    wait_for_twice(&scenario.router, "conflict");
    assert!(scenario.server.terminate().success());
    assert!(!scenario.router.output().contains("24621"));
}

#[test]
fn a_slow_router_is_waited_for_and_each_bad_answer_is_described() {
    let cases = [
        ("upnp slow", "Open to the internet"),
        ("upnp garbled", "could not read"),
        ("pcp garbled", "could not read"),
        ("upnp offline", "it is offline"),
        ("pcp offline", "it is offline"),
        ("nat-pmp offline", "it is offline"),
    ];
    run_in_parallel(cases, |(setup, expected)| {
        let scenario = RouterScenario::start(setup);
        let verdict = poll_for("a verdict", || {
            let log = scenario.server.output();
            log.lines()
                .find(|line| line.contains("Your router") || line.contains("Open to"))
                .map(String::from)
        });
        assert!(verdict.contains(expected), "{setup}: {verdict}");
    });
}

/// A server that has asked the fake router to forward its port.
struct RouterScenario {
    server: LoggedProcess,
    router: LoggedProcess,
    _network: HomeNetwork,
}

impl RouterScenario {
    /// `setup` is the commands that the router gets before the server starts.
    fn start(setup: &str) -> Self {
        let network = HomeNetwork::new(PUBLIC_ADDRESS);
        let fake_router = helper_process("reach::fake_router::run");
        let mut command = network.router.wrap(&fake_router);
        command.stdin(Stdio::piped());
        let mut router = LoggedProcess::start(command);
        tell_router(&mut router, setup);
        Self {
            server: network.start_server("--open-port"),
            router,
            _network: network,
        }
    }

    /// Starts, and waits until the port has been forwarded.
    fn start_forwarded(setup: &str) -> Self {
        let scenario = Self::start(setup);
        let success = format!("Open to the internet at {PUBLIC_ADDRESS}:24620");
        scenario.server.wait_for_line(&success);
        scenario
    }
}

/// Gives the router commands, separated by spaces, and waits until it has carried them out.
fn tell_router(router: &mut LoggedProcess, commands: &str) {
    for command in commands.split(' ') {
        router.type_line(command);
        router.wait_for_line(&format!("did {command}"));
    }
}

/// Waits until a process has printed `text` twice.
fn wait_for_twice(process: &LoggedProcess, text: &str) {
    poll_until(text, || process.output().matches(text).count() >= 2);
}

/// Runs each case on a thread of its own, because these tests spend most of their time waiting.
fn run_in_parallel<Case: Send>(cases: impl IntoIterator<Item = Case>, test: impl Fn(Case) + Sync) {
    thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}
