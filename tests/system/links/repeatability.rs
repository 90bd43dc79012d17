//! The simulated network repeats exactly from its seed, so that a failure can be run again.

use korok_tests::{Conditions, Rig, bot, wait};

use super::start_hunt;

/// Plays through an outage and a change of address, and returns the packet trace.
#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn trace_of_a_race(seed: u64) -> u64 {
    let rig = Rig::start(seed, |config| config.bots = 1);
    let (first, first_machine) = rig.seat(Conditions::POOR, bot(1)).await;
    let (second, second_machine) = rig.seat(Conditions::AWFUL, bot(2)).await;
    start_hunt(&[&first, &second]).await;
    first_machine.roam();
    second_machine.cut_off(true);
    wait(7.0).await;
    second_machine.cut_off(false);
    wait(10.0).await;
    drop(first);
    wait(1.0).await;
    rig.trace()
}

#[test]
fn one_seed_sends_the_same_packets_at_the_same_times_and_another_seed_does_not() {
    let trace = trace_of_a_race(1);
    assert_eq!(trace_of_a_race(1), trace);
    assert_ne!(trace_of_a_race(2), trace);
}
