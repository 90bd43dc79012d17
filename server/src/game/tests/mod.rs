mod commands;
mod contests;
mod properties;

use glam::DVec3;
use korok_shared::{
    movement::Stance,
    protocol::{
        Command, Hint, InputStep, Player, PlayerName, PlayerRole, RaceOutcome, WrappedCounter,
    },
    time::SubTick,
    world::Seed,
};

use super::{
    avatar::MAX_CLIENT_DELAY_TICKS,
    catches::MAX_WAIT_TICKS,
    hints::{CATCH_UP_TICKS, HINT_DELAY_TICKS},
    phases::{COUNTDOWN_TICKS, PATIENCE_TICKS, TIME_LIMIT_TICKS},
    *,
};

fn game<const N: usize>(roles: [PlayerRole; N]) -> (Game, [PlayerId; N]) {
    let mut game = Game::new(World::new(&Seed::from(1)), 2, 15.0, 9);
    let ids = roles.map(|role| game.join(&PlayerName::default(), role));
    (game, ids)
}

fn hunt<const N: usize>(roles: [PlayerRole; N]) -> (Game, [PlayerId; N]) {
    let (mut game, ids) = game(roles);
    game.begin_race();
    assert_eq!(after(&mut game, COUNTDOWN_TICKS), "hunt");
    (game, ids)
}

/// Runs the game, and returns its phase.
fn after(game: &mut Game, ticks: u64) -> &'static str {
    (0..ticks).for_each(|_| game.tick());
    game.scoreboard.phase.as_str()
}

impl Game {
    /// Puts a player somewhere, with one step to take there as of a moment on their screen.
    pub(super) fn step_at(&mut self, id: PlayerId, position: DVec3, seen: SubTick) {
        let avatar = self.avatars.get_mut(&id).unwrap();
        avatar.teleport(position, avatar.body.stance);
        let steps = vec![InputStep {
            seen: WrappedCounter::from_count(seen.0),
            ..InputStep::default()
        }];
        let packet = InputPacket {
            epoch: avatar.epoch,
            steps,
            ..InputPacket::default()
        };
        self.receive(id, &packet, 0);
    }
}

fn wanderer(game: &Game, index: usize) -> DVec3 {
    game.koroks()
        .filter(|it| it.visible_yaw().is_some())
        .nth(index)
        .unwrap()
        .cue()
        .place
}

/// Puts the players on one korok and the others at the start, and has all take a step.
fn touch(game: &mut Game, players: &[PlayerId]) {
    let korok = wanderer(game, 0);
    for id in game.avatars.keys().copied().collect::<Vec<_>>() {
        let position = if players.contains(&id) {
            korok
        } else {
            game.start_of(id)
        };
        game.step_at(id, position, game.now.into());
    }
    game.tick();
}

fn scores<const N: usize>(game: &Game, ids: [PlayerId; N]) -> [u8; N] {
    ids.map(|id| game.scoreboard.players[&id].score)
}

fn hint(game: &Game, id: PlayerId) -> Option<Hint> {
    game.guidance(id, &game.koroks().map(Korok::cue).collect::<Vec<_>>())
        .hint
}

fn outcome(game: &Game) -> &RaceOutcome {
    let RacePhase::Results(outcome) = &game.scoreboard.phase else {
        panic!("{:?}", game.scoreboard.phase)
    };
    outcome
}

#[test]
fn a_hosted_game_waits_for_its_host_alone() {
    let (mut game, [host, guest, _]) =
        game([PlayerRole::Host, PlayerRole::Guest, PlayerRole::Guest]);
    game.command(guest, Command::Ready);
    assert_eq!(after(&mut game, 2 * PATIENCE_TICKS), "lobby");
    game.command(host, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn a_dedicated_game_starts_when_all_are_ready_and_its_bots_have_no_vote() {
    let (mut game, [guest, _]) = game([PlayerRole::Guest, PlayerRole::Rival]);
    game.command(guest, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn a_dedicated_game_starts_half_a_minute_after_most_are_ready() {
    let (mut game, [one, two, _]) = game([PlayerRole::Guest; 3]);
    game.command(one, Command::Ready);
    assert_eq!(after(&mut game, 2 * PATIENCE_TICKS), "lobby");
    game.command(two, Command::Ready);
    assert_eq!(after(&mut game, PATIENCE_TICKS), "lobby");
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn reaching_the_goal_wins_and_the_rematch_starts_afresh_elsewhere() {
    let (mut game, [host, guest]) = hunt([PlayerRole::Host, PlayerRole::Guest]);
    let first_clearing = game.scoreboard.clearing;
    for player in [host, guest, guest] {
        touch(&mut game, &[player]);
    }
    assert_eq!(outcome(&game).winner().unwrap().0, guest);
    let catches: Vec<_> = outcome(&game)
        .routes
        .iter()
        .map(|route| route.catches.len())
        .collect();
    assert_eq!(catches, [2, 1]);

    game.command(host, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
    assert_ne!(game.scoreboard.clearing, first_clearing);
    assert!(
        game.scoreboard
            .players
            .values()
            .all(|player| player.score == 0)
    );
    assert!(
        game.positions()
            .all(|at| at.distance(game.scoreboard.clearing) < 5.0)
    );
}

#[test]
fn when_time_runs_out_the_score_reached_first_wins() {
    let (mut game, [slow, quick]) = hunt([PlayerRole::Guest; 2]);
    touch(&mut game, &[quick]);
    touch(&mut game, &[slow]);

    assert_eq!(after(&mut game, TIME_LIMIT_TICKS), "results");
    assert!(outcome(&game).timed_out);
    assert_eq!(outcome(&game).winner().unwrap().0, quick);
}

#[test]
fn a_racer_cannot_fly_and_a_flyer_is_grounded_by_the_countdown() {
    let (mut game, [id]) = game([PlayerRole::Guest]);
    game.command(id, Command::Fly(true));
    assert_eq!(game.avatars[&id].body.stance, Stance::Flying);

    game.begin_race();
    game.command(id, Command::Fly(true));
    assert_eq!(game.avatars[&id].body.stance, Stance::Frozen);
    after(&mut game, COUNTDOWN_TICKS);
    game.command(id, Command::Fly(true));
    assert_eq!(game.avatars[&id].body.stance, Stance::Standing);
}

#[test]
fn a_late_arrival_catches_nothing_until_they_enter_at_the_start() {
    let (mut game, _) = hunt([PlayerRole::Guest]);
    after(&mut game, HINT_DELAY_TICKS);
    let late = game.join(&PlayerName::default(), PlayerRole::Guest);
    game.command(late, Command::Fly(false));
    touch(&mut game, &[late]);
    assert_eq!(game.scoreboard.players[&late].score, 0);

    game.command(late, Command::Ready);
    assert_eq!(game.avatars[&late].body.position, game.start_of(late));
    assert_eq!(hint(&game, late), None);
    touch(&mut game, &[late]);
    assert_eq!(game.scoreboard.players[&late].score, 1);
}

#[test]
fn the_last_person_to_leave_ends_the_race() {
    let (mut game, [guest, _]) = hunt([PlayerRole::Guest, PlayerRole::Rival]);
    game.leave(guest);
    assert_eq!((after(&mut game, 60), game.koroks().count()), ("lobby", 0));
}

#[test]
fn a_hint_follows_a_drought_and_comes_sooner_to_those_who_trail() {
    let (mut game, [leader, last]) = hunt([PlayerRole::Guest; 2]);
    game.scoreboard.goal = 5;
    (0..2).for_each(|_| touch(&mut game, &[leader]));
    let hinted = |game: &Game| [leader, last].map(|id| hint(game, id).is_some());

    after(&mut game, HINT_DELAY_TICKS - CATCH_UP_TICKS - 10);
    assert_eq!(hinted(&game), [false, false]);
    after(&mut game, 10);
    assert_eq!(hinted(&game), [false, true]);
    after(&mut game, CATCH_UP_TICKS);
    assert_eq!(hinted(&game), [true, true]);

    let here = game.avatars[&last].body.position.xz();
    let offsets = game.koroks().map(|it| it.cue().place.xz() - here);
    let nearest = offsets.min_by_key(|it| it.length().to_bits()).unwrap();
    assert!(yaw_to_direction(hint(&game, last).unwrap().yaw()).dot(nearest.normalize()) > 0.99);
}

#[test]
fn someone_who_is_away_keeps_their_score_and_holds_up_no_vote() {
    let (mut game, [stays, drops]) = hunt([PlayerRole::Guest; 2]);
    touch(&mut game, &[drops]);
    game.set_away(drops, true);
    assert_eq!(after(&mut game, TIME_LIMIT_TICKS), "results");
    assert_eq!(outcome(&game).winner().unwrap().0, drops);

    game.command(stays, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
}
