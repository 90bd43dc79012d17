//! Finding a host and reaching it: LAN discovery and port forwarding, between network namespaces.

mod fake_router;
mod faulty_routers;
mod home_network;
mod lan_discovery;
mod port_forwarding;

use std::{env, process::Command};

/// The variable that tells a helper that a test has started it, inside a namespace.
const IN_NAMESPACE_VARIABLE: &str = "KOROK_TEST_IN_NAMESPACE";

/// Returns a command that runs one ignored test as a helper process. A thread would not do, because
/// it cannot be put in a namespace.
fn helper_process(test_name: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", test_name, "--ignored", "--nocapture"])
        .env(IN_NAMESPACE_VARIABLE, "1");
    command
}

fn assert_is_in_namespace() {
    assert!(
        env::var_os(IN_NAMESPACE_VARIABLE).is_some(),
        "this would send multicast to a real network"
    );
}
