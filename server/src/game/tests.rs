use glam::DVec3;
use korok_shared::{
    movement::Stance,
    protocol::{Command, Hint, Name, Outcome, Player, Role, Step, Wrapped},
    time::Moment,
    world::Seed,
};

use super::{
    avatar::CLIENT_DELAY_TICKS,
    catches::MAX_WAIT_TICKS,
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

impl Game {
    /// Puts a player somewhere, with one step to take there as of a moment on their screen.
    pub(super) fn step_at(&mut self, id: PlayerId, position: DVec3, seen: Moment) {
        let avatar = self.avatars.get_mut(&id).unwrap();
        avatar.put(position, avatar.body.stance);
        let steps = vec![Step { seen: Wrapped::of(seen.0), ..Step::default() }];
        let packet = InputPacket { epoch: avatar.epoch, steps, ..InputPacket::default() };
        self.receive(id, &packet, 0);
    }
}

fn wanderer(game: &Game, index: usize) -> DVec3 {
    game.hideouts().filter(|it| it.yaw().is_some()).nth(index).unwrap().cue().place
}

/// Puts the players on one korok and the others at the start, and has all take a step.
fn touch(game: &mut Game, players: &[PlayerId]) {
    let korok = wanderer(game, 0);
    for id in game.avatars.keys().copied().collect::<Vec<_>>() {
        let position = if players.contains(&id) { korok } else { game.start_of(id) };
        game.step_at(id, position, game.now.into());
    }
    game.tick();
}

fn scores<const N: usize>(game: &Game, ids: [PlayerId; N]) -> [u8; N] {
    ids.map(|id| game.board.players[&id].score)
}

fn hint(game: &Game, id: PlayerId) -> Option<Hint> {
    game.guidance(id, &game.hideouts().map(Hideout::cue).collect::<Vec<_>>()).1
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
    assert_eq!(hint(&game, late), None);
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
    let hinted = |game: &Game| [leader, last].map(|id| hint(game, id).is_some());

    after(&mut game, DROUGHT_TICKS - SOONER_TICKS - 10);
    assert_eq!(hinted(&game), [false, false]);
    after(&mut game, 10);
    assert_eq!(hinted(&game), [false, true]);
    after(&mut game, SOONER_TICKS);
    assert_eq!(hinted(&game), [true, true]);

    let here = game.avatars[&last].body.position.xz();
    let offsets = game.hideouts().map(|it| it.cue().place.xz() - here);
    let nearest = offsets.min_by_key(|it| it.length().to_bits()).unwrap();
    assert!(heading(hint(&game, last).unwrap().yaw()).dot(nearest.normalize()) > 0.99);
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

#[test]
fn a_korok_comes_out_at_once_and_goes_to_the_earlier_touch_though_that_arrives_later() {
    let (mut game, [quick, slow]) = hunt([Role::Guest; 2]);
    after(&mut game, 60);
    let (korok, now) = (wanderer(&game, 0), Moment::from(game.now));
    game.step_at(slow, korok + DVec3::X * 3.0, now.less(15));
    game.step_at(quick, korok, now);
    game.take_events();
    after(&mut game, 10);
    assert!(matches!(game.take_events()[..], [Event::Found { .. }]));

    game.step_at(slow, korok, now.less(1));
    game.tick();
    assert_eq!(scores(&game, [quick, slow]), [0, 1]);
}

#[test]
fn an_award_waits_for_a_silent_rival_only_if_they_are_near_and_only_so_long() {
    for (metres, wait) in [(3.0, MAX_WAIT_TICKS), (40.0, 0)] {
        let (mut game, [finder, rival]) = hunt([Role::Guest; 2]);
        let (korok, now) = (wanderer(&game, 0), Moment::from(game.now));
        game.step_at(rival, korok + DVec3::X * metres, now.less(5));
        game.step_at(finder, korok, now);
        let waited = (0..100).position(|_| {
            game.tick();
            scores(&game, [finder]) == [1]
        });
        assert_eq!(waited, Some(wait as usize));
    }
}

#[test]
fn of_two_winning_catches_far_apart_the_earlier_in_game_time_wins() {
    let (mut game, [quick, slow]) = hunt([Role::Guest; 2]);
    game.board.goal = 1;
    after(&mut game, 60);
    let (koroks, now) = ([0, 1].map(|index| wanderer(&game, index)), Moment::from(game.now));
    game.step_at(quick, koroks[0], now);
    assert_eq!(after(&mut game, 10), "hunt");

    game.step_at(slow, koroks[1], now.less(2));
    game.tick();
    assert_eq!((outcome(&game).winner().unwrap().0, scores(&game, [quick])), (slow, [0]));
}

#[test]
fn back_dating_is_believed_only_as_far_as_the_measured_delay_and_never_past_a_second() {
    for (round_trip, rewind) in [(2, 2 + CLIENT_DELAY_TICKS + 1), (600, TICKS_PER_SECOND)] {
        let (mut game, [cheat]) = hunt([Role::Guest]);
        let (epoch, steps) = (game.avatars[&cheat].epoch, vec![Step::default()]);
        game.receive(cheat, &InputPacket { epoch, steps, ..InputPacket::default() }, round_trip);
        game.tick();
        assert_eq!(game.avatars[&cheat].seen, Moment::from(game.now).less(rewind));
    }
}

#[test]
fn someone_who_is_away_keeps_their_score_and_holds_up_no_vote() {
    let (mut game, [stays, drops]) = hunt([Role::Guest; 2]);
    touch(&mut game, &[drops]);
    game.set_away(drops, true);
    assert_eq!(after(&mut game, TIME_LIMIT_TICKS), "results");
    assert_eq!(outcome(&game).winner().unwrap().0, drops);

    game.command(stays, Command::Ready);
    assert_eq!(after(&mut game, 1), "countdown");
}

#[test]
fn only_the_host_hands_out_handicaps_and_they_change_who_has_won() {
    let (mut game, [host, guest]) = game([Role::Host, Role::Guest]);
    game.command(guest, Command::Handicap(guest, -1));
    game.command(host, Command::Handicap(guest, 100));
    game.command(host, Command::Handicap(host, 1));
    assert_eq!([host, guest].map(|id| game.board.needs(&game.board.players[&id])), [3, 2]);

    game.command(host, Command::Handicap(guest, -1));
    game.begin_race();
    after(&mut game, COUNTDOWN_TICKS);
    game.command(host, Command::Handicap(host, -4));
    for player in [host, host, guest] {
        touch(&mut game, &[player]);
    }
    assert_eq!(outcome(&game).winner().unwrap().0, guest);
    assert_eq!([host, guest].map(|id| game.board.players[&id].wins), [0, 1]);
}

#[test]
fn only_the_host_kicks_or_changes_the_world() {
    let (mut game, [host, guest, bot]) = game([Role::Host, Role::Guest, Role::Rival]);
    for (who, players, seed) in [(guest, 3, 1), (host, 2, 7)] {
        for command in [Command::Kick(bot), Command::Kick(host), Command::Travel(7.into())] {
            game.command(who, command);
        }
        assert_eq!((game.board.players.len(), game.world.seed()), (players, &seed.into()));
    }
    assert_eq!(
        (game.board.phase.word(), game.board.clearing),
        ("countdown", game.world.clearing(0))
    );
}

#[test]
fn chat_and_markers_share_a_limit_and_a_marker_must_be_somewhere() {
    let (mut game, [id]) = game([Role::Guest]);
    game.take_events();
    for command in [
        Command::Mark(DVec3::NAN),
        Command::Mark(DVec3::splat(1e7)),
        Command::Say(" ".parse().unwrap()),
    ] {
        game.command(id, command);
    }
    assert_eq!(game.take_events(), []);
    for _ in 0..20 {
        game.command(id, Command::Say("hi".parse().unwrap()));
        game.command(id, Command::Mark(game.start_of(id)));
    }
    assert_eq!(game.take_events().len(), 6);
}

#[test]
fn a_bot_gives_up_its_colour_and_a_person_does_not() {
    let (mut game, [bot]) = game([Role::Rival]);
    let [first, second] =
        [(); 2].map(|()| game.admit(Player::new(Name::default(), 0, Role::Guest)));
    assert_eq!([first, bot, second].map(|id| game.board.players[&id].colour), [0, 1, 2]);
}

#[test]
fn a_wait_that_runs_out_does_not_let_a_later_touch_win() {
    let (mut game, [quick, slow, _silent]) = hunt([Role::Guest; 3]);
    game.board.goal = 1;
    after(&mut game, 60);
    let (koroks, now) = ([0, 1].map(|index| wanderer(&game, index)), Moment::from(game.now));
    game.step_at(quick, koroks[0], now);
    after(&mut game, 10);
    game.step_at(slow, koroks[1], now.less(2));
    assert_eq!(after(&mut game, MAX_WAIT_TICKS), "results");
    assert_eq!(outcome(&game).winner().unwrap().0, slow);
}

#[test]
fn a_held_verdict_shows_no_winning_score_and_lets_no_one_else_win_until_it_is_proclaimed() {
    let (mut game, [winner]) = hunt([Role::Guest]);
    (game.holds_verdicts, game.board.goal) = (true, 1);
    touch(&mut game, &[winner]);
    assert_eq!(
        (after(&mut game, 600), scores(&game, [winner]), game.hideouts().count()),
        ("hunt", [0], 0)
    );
    let held = game.verdict().unwrap().clone();

    game.proclaim();
    assert_eq!((outcome(&game), scores(&game, [winner])), (&held, [1]));
}
