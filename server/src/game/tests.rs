use korok_shared::{movement::Input, protocol::Outcome, world::Seed};

use super::{
    guidance::{DROUGHT_TICKS, SOONER_TICKS},
    phases::{COUNTDOWN_TICKS, PATIENCE_TICKS, TIME_LIMIT_TICKS},
    *,
};

fn game<const N: usize>(roles: [Role; N]) -> (Game, [PlayerId; N]) {
    let mut game = Game::new(World::new(&Seed::from(1)), 2, 15.0, 9);
    let ids = roles.map(|role| game.join(&Name::default(), role));
    (game, ids)
}

fn hunt<const N: usize>(roles: [Role; N]) -> (Game, [PlayerId; N]) {
    let (mut game, ids) = game(roles);
    game.begin_race();
    assert_eq!(after(&mut game, COUNTDOWN_TICKS), "hunt");
    (game, ids)
}

/// Runs the game, and returns its phase.
fn after(game: &mut Game, ticks: u64) -> &'static str {
    (0..ticks).for_each(|_| game.tick());
    game.board.phase.word()
}

/// Puts the players on one korok, and has each take a step there in the same tick.
fn touch(game: &mut Game, players: &[PlayerId]) {
    let korok = game.hideouts().find(|it| it.yaw().is_some()).unwrap().cue().place;
    for id in players {
        let avatar = game.avatars.get_mut(id).unwrap();
        avatar.put(korok, avatar.body.stance);
        let (epoch, inputs) = (avatar.epoch, vec![Input::default()]);
        game.receive(*id, &InputPacket { epoch, first_step: 0, seen: game.now, inputs }, 0);
    }
    game.tick();
}

fn outcome(game: &Game) -> &Outcome {
    let Phase::Results(outcome) = &game.board.phase else { panic!("{:?}", game.board.phase) };
    outcome
}

#[test]
fn a_hosted_game_waits_for_its_host_alone() {
    let (mut game, [host, guest, _]) = game([Role::Host, Role::Guest, Role::Guest]);
    game.command(guest, Command::Ready);
    assert_eq!(after(&mut game, 2 * PATIENCE_TICKS), "lobby");
    game.command(host, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn a_dedicated_game_starts_when_all_are_ready_and_its_bots_have_no_vote() {
    let (mut game, [guest, _]) = game([Role::Guest, Role::Rival]);
    game.command(guest, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn a_dedicated_game_starts_half_a_minute_after_most_are_ready() {
    let (mut game, [one, two, _]) = game([Role::Guest; 3]);
    game.command(one, Command::Ready);
    assert_eq!(after(&mut game, 2 * PATIENCE_TICKS), "lobby");
    game.command(two, Command::Ready);
    assert_eq!(after(&mut game, PATIENCE_TICKS), "lobby");
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn reaching_the_goal_wins_and_the_rematch_starts_afresh_elsewhere() {
    let (mut game, [host, guest]) = hunt([Role::Host, Role::Guest]);
    let first_clearing = game.board.clearing;
    for player in [host, guest, guest] {
        touch(&mut game, &[player]);
    }
    assert_eq!(outcome(&game).winner().unwrap().0, guest);
    let catches: Vec<_> = outcome(&game).routes.iter().map(|route| route.catches.len()).collect();
    assert_eq!(catches, [2, 1]);

    game.command(host, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
    assert_ne!(game.board.clearing, first_clearing);
    assert!(game.board.players.values().all(|player| player.score == 0));
    assert!(game.positions().all(|at| at.distance(game.board.clearing) < 5.0));
}

#[test]
fn a_korok_touched_by_two_scores_once() {
    let (mut game, ids) = hunt([Role::Guest; 2]);
    touch(&mut game, &ids);
    assert_eq!(game.board.players.values().map(|player| player.score).sum::<u8>(), 1);
}

#[test]
fn when_time_runs_out_the_score_reached_first_wins() {
    let (mut game, [slow, quick]) = hunt([Role::Guest; 2]);
    touch(&mut game, &[quick]);
    touch(&mut game, &[slow]);

    assert_eq!(after(&mut game, TIME_LIMIT_TICKS), "results");
    assert!(outcome(&game).timed_out);
    assert_eq!(outcome(&game).winner().unwrap().0, quick);
}

#[test]
fn a_racer_cannot_fly_and_a_flyer_is_grounded_by_the_countdown() {
    let (mut game, [id]) = game([Role::Guest]);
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
    let (mut game, _) = hunt([Role::Guest]);
    after(&mut game, DROUGHT_TICKS);
    let late = game.join(&Name::default(), Role::Guest);
    game.command(late, Command::Fly(false));
    touch(&mut game, &[late]);
    assert_eq!(game.board.players[&late].score, 0);

    game.command(late, Command::Ready);
    assert_eq!(game.avatars[&late].body.position, game.start_of(late));
    assert_eq!(game.guidance(late).1, None);
    touch(&mut game, &[late]);
    assert_eq!(game.board.players[&late].score, 1);
}

#[test]
fn the_last_person_to_leave_ends_the_race() {
    let (mut game, [guest, _]) = hunt([Role::Guest, Role::Rival]);
    game.leave(guest);
    assert_eq!((after(&mut game, 60), game.hideouts().count()), ("lobby", 0));
}

#[test]
fn a_hint_follows_a_drought_and_comes_sooner_to_those_who_trail() {
    let (mut game, [leader, last]) = hunt([Role::Guest; 2]);
    game.board.goal = 5;
    (0..2).for_each(|_| touch(&mut game, &[leader]));
    let hinted = |game: &Game| [leader, last].map(|id| game.guidance(id).1.is_some());

    after(&mut game, DROUGHT_TICKS - SOONER_TICKS - 10);
    assert_eq!(hinted(&game), [false, false]);
    after(&mut game, 10);
    assert_eq!(hinted(&game), [false, true]);
    after(&mut game, SOONER_TICKS);
    assert_eq!(hinted(&game), [true, true]);

    let here = game.avatars[&last].body.position.xz();
    let offsets = game.hideouts().map(|it| it.cue().place.xz() - here);
    let nearest = offsets.min_by_key(|it| it.length().to_bits()).unwrap();
    assert!(heading(game.guidance(last).1.unwrap().yaw()).dot(nearest.normalize()) > 0.99);
}

#[test]
fn shouting_is_limited_to_once_a_second() {
    let (mut game, [id]) = game([Role::Guest]);
    for _ in 0..2 * TICKS_PER_SECOND {
        game.command(id, Command::Shout);
        game.tick();
    }
    assert_eq!(game.take_events().iter().filter(|it| **it == Event::Shouted(id)).count(), 2);
}
