//! The simulated network repeats exactly from its seed, so that a failure can be run again.

use korok_tests::{LinkConditions, TestServer, bot_script, sleep_seconds};

use super::start_hunt;

/// Plays through an outage and a change of address, and returns a hash of all the packets.
#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn packet_hash_of_a_race(seed: u64) -> u64 {
    let server = TestServer::start(seed, |config| config.bots = 1);
    let (first, first_host) = server.add_client(LinkConditions::POOR, bot_script(1)).await;
    let (second, second_host) = server
        .add_client(LinkConditions::AWFUL, bot_script(2))
        .await;
    start_hunt(&[&first, &second]).await;
    first_host.change_address();
    second_host.set_offline(true);
    sleep_seconds(7.0).await;
    second_host.set_offline(false);
    sleep_seconds(10.0).await;
    drop(first);
    sleep_seconds(1.0).await;
    server.packet_hash()
}

#[test]
fn one_seed_sends_the_same_packets_at_the_same_times_and_another_seed_does_not() {
    let hash = packet_hash_of_a_race(1);
    assert_eq!(packet_hash_of_a_race(1), hash);
    assert_ne!(packet_hash_of_a_race(2), hash);
}
