//! Modified clients.

use korok_shared::{
    protocol::{
        Command, InputPacket, InputStep, Snapshot, WrappedCounter, limits::MAX_INPUTS_PER_PACKET,
    },
    time::{DATAGRAM_INTERVAL_SECONDS, TICKS_PER_SECOND},
    transport::{TransportError, write_frame},
};
use korok_tests::{LinkConditions, TestServer, idle_script, sleep_seconds};

/// How many steps the server takes in ten seconds, if each packet is full and begins where
/// `first_step` says, given the steps that the server has had so far.
async fn steps_granted(first_step: fn(u64) -> u64) -> u64 {
    let rig = TestServer::start(1, |_| {});
    let (cheat, seat) = rig
        .join_raw(&rig.add_host(LinkConditions::PERFECT), "Mallory")
        .await;
    let (mut taken, mut queued) = (0, 0);
    for _ in 0..(10.0 / DATAGRAM_INTERVAL_SECONDS) as u32 {
        let (first_step, steps) = (
            WrappedCounter::from_count(first_step(taken + queued)),
            vec![InputStep::default(); MAX_INPUTS_PER_PACKET],
        );
        let packet = InputPacket {
            epoch: seat.0.epoch,
            first_step,
            steps,
        }
        .encode();
        (0..2).for_each(|_| {
            cheat
                .connection
                .send_datagram(packet.clone().into())
                .unwrap()
        });
        let snapshot = Snapshot::decode(&cheat.connection.read_datagram().await.unwrap()).unwrap();
        (taken, queued) = (snapshot.steps.expand_near(taken), snapshot.backlog.into());
    }
    taken
}

#[tokio::test(start_paused = true)]
async fn sending_ninety_times_the_inputs_gains_no_steps_and_replaying_them_gains_none() {
    let honest = 10 * TICKS_PER_SECOND;
    assert!((honest - 4..=honest).contains(&steps_granted(|so_far| so_far).await));
    assert_eq!(steps_granted(|_| 0).await, MAX_INPUTS_PER_PACKET as u64);
    assert_eq!(steps_granted(|so_far| so_far + 1).await, 0);
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_datagrams_or_commands_is_sent_off_in_words_and_troubles_no_one() {
    let rig = TestServer::start(1, |_| {});
    let (bystander, _) = rig.add_client(LinkConditions::PERFECT, idle_script()).await;
    for floods_the_stream in [false, true] {
        let (cheat, mut seat) = rig
            .join_raw(&rig.add_host(LinkConditions::GOOD), "Mallory")
            .await;
        for _ in 0..1000 {
            match floods_the_stream {
                true => drop(write_frame(&mut seat.1, &Command::Shout).await),
                false => drop(
                    cheat
                        .connection
                        .send_datagram(InputPacket::default().encode().into()),
                ),
            }
            sleep_seconds(0.001).await;
        }
        let said = TransportError::from(cheat.connection.close_reason().unwrap()).to_string();
        assert!(said.contains("far more than a player can"), "{said}");
        assert_eq!(
            (
                bystander.scoreboard().players.len(),
                bystander.session.net_stats().loss[0]
            ),
            (1, 0.0)
        );
    }
}
