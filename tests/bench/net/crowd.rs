//! Measures how the server's cost for each player grows, up to a full server.
//!
//! Two cores cannot run a thousand whole clients, so these are light ones. They race against the
//! real server over QUIC, and against a `Room` alone, in memory and on a virtual clock.

use std::{sync::Arc, time::Duration};

use cpu_time::ThreadTime;
use glam::{DVec2, Vec3Swizzles};
use korok_server::{AdminCommand, Origin, PlayerSelector, Room, RoomOptions, RoomOutput};
use korok_shared::{
    connection::{MemoryConnection, MessageBatch},
    protocol::{
        Event, Invite, codec,
        limits::MAX_PLAYERS,
        party::{BeaconKind, PartyEvent},
    },
    rules::RuleSet,
    streaming::TileStreamer,
    time::DATAGRAM_INTERVAL_SECONDS,
    transport::{SystemSockets, connect_by_any_route, query_status},
    world::World,
};
use tokio::{runtime::Builder, task::JoinSet};

use crate::{
    light_client::{Formation, LightClient},
    load::{SIMULTANEOUS_JOINS, TARGET_PLAYERS, client_runtime},
    server_process::{MEASURED_SECONDS, ResourceUsage, ServerProcess},
    targets::TargetChecker,
};

const PLAYER_COUNTS: [usize; 2] = [TARGET_PLAYERS, MAX_PLAYERS as usize];
/// The time that players have to scatter, or to reach the golden korok.
const GATHERING_SECONDS: f64 = 25.0;
/// A player counts as in the crowd within this distance of the golden korok.
const CROWD_METRES: f64 = 30.0;
const MAX_COST_GROWTH: f64 = 1.25;

/// Measures a `Room` alone. Its cost includes handing bytes to connections, but not sending them.
pub(crate) fn report_room() {
    println!("A room alone, with light clients.");
    for (label, is_crowded) in [("scattered", false), ("round the golden korok", true)] {
        let costs = PLAYER_COUNTS.map(|players| {
            let usage = measure_room(players, is_crowded);
            print_row(players, label, &usage)
        });
        println!("  Cost growth, {label}: {:.2}", costs[1] / costs[0]);
    }
}

/// Measures the whole server, in a process of its own.
pub(crate) fn report_server(targets: &mut TargetChecker) {
    println!("The server, with light clients over QUIC.");
    for (label, formation) in [
        ("scattered", Formation::Scattered),
        ("in one crowd", Formation::Crowded(None)),
    ] {
        let usages = PLAYER_COUNTS.map(|players| {
            client_runtime(Builder::new_current_thread())
                .block_on(measure_server(players, formation))
        });
        let costs = [0, 1].map(|index| print_row(PLAYER_COUNTS[index], label, &usages[index]));
        targets.check(
            &format!("Cost growth, {label}"),
            costs[1] / costs[0],
            MAX_COST_GROWTH,
        );

        let full = &usages[1];
        let snapshots_due = f64::from(MAX_PLAYERS) * full.seconds / DATAGRAM_INTERVAL_SECONDS;
        let missed = 100.0 * (1.0 - full.down.messages as f64 / snapshots_due);
        targets.check("Snapshots missed when full, %", missed, 0.5);
        targets.check(
            "CPU when full, % of a core",
            full.percent_of_a_core(),
            100.0,
        );
    }
}

/// Prints a measurement, and returns its microseconds of CPU for each player in each update.
fn print_row(players: usize, label: &str, usage: &ResourceUsage) -> f64 {
    let updates = usage.seconds / DATAGRAM_INTERVAL_SECONDS;
    let cost = 1e6 * usage.cpu_seconds / updates / players as f64;
    println!(
        "  {players:>4} {label:<23} update {:.2} ms, p99 {:.2} ms; {:.1}% of a core; {cost:.1} µs each",
        usage.update_ms_at(50),
        usage.update_ms_at(99),
        usage.percent_of_a_core(),
    );
    cost
}

fn updates_in(seconds: f64) -> u32 {
    (seconds / DATAGRAM_INTERVAL_SECONDS).round() as u32
}

fn measure_room(players: usize, is_crowded: bool) -> ResourceUsage {
    let world = World::new(&7.into());
    let (mut room, golden) = room_with_golden_korok(world.clone());
    let mut clients = Vec::new();
    for seed in 0..players {
        let (client_end, room_end) = MemoryConnection::pair();
        let now = room.next_wakeup().unwrap();
        let hello = codec::encode(&LightClient::hello(seed as u64));
        assert!(
            room.greet(&hello, Box::new(room_end), Origin::Relay, now)
                .is_none()
        );
        let mut client = LightClient::new(Box::new(client_end), seed as u64);
        client.send_ready();
        clients.push(client);
        if seed % SIMULTANEOUS_JOINS == 0 {
            room.run_admin_command(AdminCommand::Kick(PlayerSelector::Number(1)));
            update_all(&mut clients, Formation::Scattered);
            room.advance_to_next_update();
        }
    }

    let formation = if is_crowded {
        Formation::Crowded(Some(golden))
    } else {
        Formation::Scattered
    };
    let streamer = TileStreamer::new(world);
    let mut usage = ResourceUsage {
        seconds: MEASURED_SECONDS,
        ..ResourceUsage::default()
    };
    for update in 0..updates_in(GATHERING_SECONDS + MEASURED_SECONDS) {
        update_all(&mut clients, formation);
        let began = ThreadTime::now();
        let outputs = room.advance_to_next_update();
        let seconds = began.elapsed().as_secs_f64();
        if update >= updates_in(GATHERING_SECONDS) {
            usage.cpu_seconds += seconds;
            usage.update_times_ms.push(1e3 * seconds);
        }
        for output in outputs {
            if let RoomOutput::LoadTiles { positions, .. } = output {
                streamer.request(positions, None);
            }
        }
    }
    assert_eq!(room.status().phase, "hunt");
    let near = clients
        .iter()
        .filter(|client| client.position.distance(golden) < CROWD_METRES);
    assert_eq!(near.count() > players * 3 / 4, is_crowded);
    usage
}

/// Lets a bot race alone until the golden korok is lit, and returns where that is.
fn room_with_golden_korok(world: World) -> (Room, DVec2) {
    let mut options = RoomOptions::new(world, 1);
    options.choose_rules(RuleSet::Party);
    options.goal = 9;
    options.bots = 1;
    options.max_players = MAX_PLAYERS;
    options.runs_unattended = true;
    let mut room = Room::new(options);
    room.run_admin_command(AdminCommand::StartRace);
    loop {
        for output in room.advance_to_next_update() {
            if let RoomOutput::Event(Event::Party(PartyEvent::BeaconLit(_, beacon))) = output
                && beacon.kind == BeaconKind::Golden
            {
                return (room, beacon.position.xz());
            }
        }
        assert_ne!(room.status().phase, "results");
    }
}

async fn measure_server(players: usize, formation: Formation) -> ResourceUsage {
    let mut server = ServerProcess::start(&["serve-korok"]);
    let invite: Invite = server.address.parse().unwrap();
    let mut clients = Vec::new();
    while clients.len() < players {
        let mut joins = JoinSet::new();
        for seed in (clients.len()..players).take(SIMULTANEOUS_JOINS) {
            joins.spawn(join(invite.clone(), seed as u64));
        }
        clients.extend(joins.join_all().await);
        update_all(&mut clients, formation);
    }
    for client in &mut clients {
        client.send_ready();
    }
    play(&mut clients, formation, GATHERING_SECONDS).await;
    let before = server.usage();
    play(&mut clients, formation, MEASURED_SECONDS).await;
    let usage = server.usage().since(&before);
    let status = query_status(&invite).await.unwrap();
    assert_eq!(
        (status.phase.as_str(), status.players.len()),
        ("hunt", players)
    );
    usage
}

async fn join(invite: Invite, seed: u64) -> LightClient {
    let (mut connection, _) = connect_by_any_route(Arc::new(SystemSockets), &invite)
        .await
        .unwrap();
    connection
        .send_messages(MessageBatch::of(&LightClient::hello(seed)))
        .unwrap();
    connection.receive_message().await.unwrap();
    LightClient::new(connection, seed)
}

async fn play(clients: &mut [LightClient], formation: Formation, seconds: f64) {
    let mut interval = tokio::time::interval(Duration::from_secs_f64(DATAGRAM_INTERVAL_SECONDS));
    for _ in 0..updates_in(seconds) {
        interval.tick().await;
        tokio::task::unconstrained(async { update_all(clients, formation) }).await;
    }
}

fn update_all(clients: &mut [LightClient], formation: Formation) {
    for client in clients {
        client.update(formation);
    }
}
