//! Modified clients, which try speed hacks and floods.

use korok_shared::{
    connection::TransportError,
    protocol::{
        Command, InputPacket, InputStep, Snapshot, WrappedCounter, limits::MAX_INPUTS_PER_PACKET,
    },
    time::{DATAGRAM_INTERVAL_SECONDS, TICKS_PER_SECOND},
    transport::write_frame,
};
use korok_tests::{LinkConditions, TestServer, idle_script, sleep_seconds};

/// Sends full input packets, each of them twice, for ten seconds, and returns how many steps the
/// server took. `first_step` maps the number of steps that the server has received to the step at
/// which the next packet claims to begin.
async fn steps_taken_in_ten_seconds(first_step: fn(u64) -> u64) -> u64 {
    let server = TestServer::start(1, |_| {});
    let host = server.add_host(LinkConditions::PERFECT);
    let (cheater, (welcome, _send, _receive)) = server.join_raw(&host, "Mallory").await;
    let connection = &cheater.connection;

    let mut steps_taken = 0;
    let mut steps_queued = 0;
    for _ in 0..(10.0 / DATAGRAM_INTERVAL_SECONDS) as u32 {
        let packet = InputPacket {
            epoch: welcome.epoch,
            first_step: WrappedCounter::from_count(first_step(steps_taken + steps_queued)),
            steps: vec![InputStep::default(); MAX_INPUTS_PER_PACKET],
        };
        for _ in 0..2 {
            connection.send_datagram(packet.encode().into()).unwrap();
        }
        let snapshot = Snapshot::decode(&connection.read_datagram().await.unwrap()).unwrap();
        steps_taken = snapshot.steps.expand_near(steps_taken);
        steps_queued = snapshot.backlog.into();
    }
    steps_taken
}

#[tokio::test(start_paused = true)]
async fn sending_extra_inputs_replaying_them_or_skipping_ahead_gains_no_steps() {
    let honest_steps = 10 * TICKS_PER_SECOND;

    let when_flooding = steps_taken_in_ten_seconds(|received| received).await;
    assert!((honest_steps - 4..=honest_steps).contains(&when_flooding));

    let when_replaying = steps_taken_in_ten_seconds(|_| 0).await;
    assert_eq!(when_replaying, MAX_INPUTS_PER_PACKET as u64);

    let when_skipping = steps_taken_in_ten_seconds(|received| received + 1).await;
    assert_eq!(when_skipping, 0);
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_datagrams_or_commands_disconnects_its_sender_and_troubles_no_one_else() {
    enum FloodKind {
        Datagrams,
        Commands,
    }
    let server = TestServer::start(1, |_| {});
    let (bystander, _) = server
        .add_client(LinkConditions::PERFECT, idle_script())
        .await;

    for flood in [FloodKind::Datagrams, FloodKind::Commands] {
        let host = server.add_host(LinkConditions::GOOD);
        let (cheater, (_, mut send, _receive)) = server.join_raw(&host, "Mallory").await;
        // Sending fails once the server has closed the connection, so the results are ignored.
        for _ in 0..1000 {
            match flood {
                FloodKind::Datagrams => {
                    let packet = InputPacket::default().encode();
                    cheater.connection.send_datagram(packet.into()).ok();
                }
                FloodKind::Commands => {
                    write_frame(&mut send, &Command::Shout).await.ok();
                }
            }
            sleep_seconds(0.001).await;
        }

        let message = TransportError::from(cheater.connection.close_reason().unwrap()).to_string();
        assert!(message.contains("far more than a player can"), "{message}");
        assert_eq!(bystander.scoreboard().players.len(), 1);
        let loss_down = bystander.session.net_stats().down.loss;
        assert_eq!(loss_down, 0.0);
    }
}
