//! Whole races between a real server and real clients.

use korok_shared::{
    protocol::{Command, RaceOutcome, RacePhase},
    transport,
};
use korok_tests::{TestClient, bot_script, idle_script};

use crate::support::{Game, RUNTIME, caller, wait_for};

fn outcome(player: &TestClient) -> Option<RaceOutcome> {
    match &player.session.lock().scoreboard().phase {
        RacePhase::Results(outcome) => Some(outcome.clone()),
        _ => None,
    }
}

#[test]
fn a_race_to_five_ends_with_every_client_holding_the_servers_winner_and_scores() {
    const PLAYERS: usize = 6;
    let game = Game::start(|config| config.bots = 1);
    let players: Vec<_> = (0..PLAYERS)
        .map(|index| game.join(caller("Twin"), bot_script(index as u64)))
        .collect();
    players
        .iter()
        .for_each(|player| player.send_command(Command::Ready));

    let outcomes: Vec<_> = players
        .iter()
        .map(|it| wait_for("the results", || outcome(it)))
        .collect();

    let status = RUNTIME
        .block_on(transport::query_status(&game.server.invite()))
        .unwrap();
    let servers: Vec<_> = status
        .players
        .into_iter()
        .map(|it| (it.name, it.score))
        .collect();
    assert_eq!(
        (status.phase.as_str(), servers.len(), servers[0].1),
        ("results", PLAYERS + 1, 5)
    );
    for (player, outcome) in players.iter().zip(outcomes) {
        let session = player.session.lock();
        let standings = session.scoreboard().standings().into_iter();
        let counted: Vec<_> = standings
            .map(|(_, it)| (it.name.to_string(), it.score.into()))
            .collect();
        assert_eq!(counted, servers);
        assert_eq!(outcome.winner().unwrap().1.name.to_string(), servers[0].0);
        assert_eq!(session.correction_count(), 0);
    }
}

#[test]
fn the_same_player_joining_again_takes_over_their_own_place() {
    let game = Game::start(|config| config.max_players = 1);
    let ada = caller("Ada");
    let join = || game.join(ada.clone(), idle_script());
    let first = join();
    let place = first.session.lock().player_id();

    let second = join();

    assert!(
        RUNTIME
            .block_on(first.disconnect_message())
            .contains("joined again")
    );
    let session = second.session.lock();
    assert_eq!(
        (session.player_id(), session.scoreboard().players.len()),
        (place, 1)
    );
}

#[test]
fn a_server_that_stops_tells_its_players() {
    let game = Game::start(|_| {});
    let player = game.idler("Ada");
    drop(game);
    assert!(
        RUNTIME
            .block_on(player.disconnect_message())
            .contains("host has ended the game")
    );
}
