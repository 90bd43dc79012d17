//! Whole races between a real server and real clients, on loopback and in real time.

use korok_shared::{
    protocol::{Command, RaceOutcome, RacePhase},
    transport::query_status,
};
use korok_tests::{TestClient, bot_script, idle_script};

use crate::support::{LoopbackServer, RUNTIME, assert_disconnected, new_player, poll_for};

fn wait_for_outcome(client: &TestClient) -> RaceOutcome {
    poll_for("the results", || match client.scoreboard().phase {
        RacePhase::Results(outcome) => Some(outcome),
        _ => None,
    })
}

#[test]
fn a_race_to_five_ends_with_every_client_holding_the_servers_winner_and_scores() {
    const CLIENTS: usize = 6;
    let server = LoopbackServer::start(|config| config.bots = 1);
    let clients: Vec<_> = (0..CLIENTS)
        .map(|index| server.join(new_player("Twin"), bot_script(index as u64)))
        .collect();

    for client in &clients {
        client.send_command(Command::Ready);
    }
    let outcomes: Vec<_> = clients.iter().map(wait_for_outcome).collect();

    let status = RUNTIME.block_on(query_status(&server.invite())).unwrap();
    assert_eq!(status.phase, "results");
    assert_eq!(status.players.len(), CLIENTS + 1);
    let winner = &status.players[0];
    assert_eq!(winner.score, 5);
    let server_scores: Vec<_> = status
        .players
        .iter()
        .map(|player| (player.name.clone(), player.score))
        .collect();
    for (client, outcome) in clients.iter().zip(outcomes) {
        let client_scores: Vec<_> = client
            .scoreboard()
            .standings()
            .into_iter()
            .map(|(_, player)| (player.name.to_string(), player.score.into()))
            .collect();
        assert_eq!(client_scores, server_scores);
        let (_, announced_winner) = outcome.winner().unwrap();
        assert_eq!(announced_winner.name.to_string(), winner.name);
        assert_eq!(client.session.lock().correction_count(), 0);
    }
}

#[test]
fn the_same_player_joining_again_takes_over_their_own_slot() {
    let server = LoopbackServer::start(|config| config.max_players = 1);
    let ada = new_player("Ada");
    let first = server.join(ada.clone(), idle_script());
    let id = first.id();

    let second = server.join(ada, idle_script());

    assert_disconnected(first, "joined again");
    assert_eq!(second.id(), id);
    assert_eq!(second.scoreboard().players.len(), 1);
}

#[test]
fn a_server_that_stops_tells_its_players() {
    let server = LoopbackServer::start(|_| {});
    let client = server.join_idle("Ada");
    drop(server);
    assert_disconnected(client, "host has ended the game");
}
