//! Who gets a korok, and when.

use super::*;

#[test]
fn a_korok_touched_by_two_scores_once() {
    let (mut game, ids) = hunt([PlayerRole::Guest; 2]);
    touch(&mut game, &ids);
    assert_eq!(
        game.scoreboard
            .players
            .values()
            .map(|player| player.score)
            .sum::<u8>(),
        1
    );
}

#[test]
fn a_korok_comes_out_at_once_and_goes_to_the_earlier_touch_though_that_arrives_later() {
    let (mut game, [quick, slow]) = hunt([PlayerRole::Guest; 2]);
    after(&mut game, 60);
    let (korok, now) = (wanderer(&game, 0), SubTick::from(game.now));
    game.step_at(slow, korok + DVec3::X * 3.0, now.minus_ticks(15));
    game.step_at(quick, korok, now);
    game.take_events();
    after(&mut game, 10);
    assert!(matches!(game.take_events()[..], [Event::Found { .. }]));

    game.step_at(slow, korok, now.minus_ticks(1));
    game.tick();
    assert_eq!(scores(&game, [quick, slow]), [0, 1]);
}

#[test]
fn an_award_waits_for_a_silent_rival_only_if_they_are_near_and_only_so_long() {
    for (metres, wait) in [(3.0, MAX_WAIT_TICKS), (40.0, 0)] {
        let (mut game, [finder, rival]) = hunt([PlayerRole::Guest; 2]);
        let (korok, now) = (wanderer(&game, 0), SubTick::from(game.now));
        game.step_at(rival, korok + DVec3::X * metres, now.minus_ticks(5));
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
    let (mut game, [quick, slow]) = hunt([PlayerRole::Guest; 2]);
    game.scoreboard.goal = 1;
    after(&mut game, 60);
    let (koroks, now) = (
        [0, 1].map(|index| wanderer(&game, index)),
        SubTick::from(game.now),
    );
    game.step_at(quick, koroks[0], now);
    assert_eq!(after(&mut game, 10), "hunt");

    game.step_at(slow, koroks[1], now.minus_ticks(2));
    game.tick();
    assert_eq!(
        (outcome(&game).winner().unwrap().0, scores(&game, [quick])),
        (slow, [0])
    );
}

#[test]
fn back_dating_is_believed_only_as_far_as_the_measured_delay_and_never_past_a_second() {
    for (round_trip, rewind) in [(2, 2 + MAX_CLIENT_DELAY_TICKS + 1), (600, TICKS_PER_SECOND)] {
        let (mut game, [cheat]) = hunt([PlayerRole::Guest]);
        let (epoch, steps) = (game.avatars[&cheat].epoch, vec![InputStep::default()]);
        game.receive(
            cheat,
            &InputPacket {
                epoch,
                steps,
                ..InputPacket::default()
            },
            round_trip,
        );
        game.tick();
        assert_eq!(
            game.avatars[&cheat].view_time,
            SubTick::from(game.now).minus_ticks(rewind)
        );
    }
}

#[test]
fn a_wait_that_runs_out_does_not_let_a_later_touch_win() {
    let (mut game, [quick, slow, _silent]) = hunt([PlayerRole::Guest; 3]);
    game.scoreboard.goal = 1;
    after(&mut game, 60);
    let (koroks, now) = (
        [0, 1].map(|index| wanderer(&game, index)),
        SubTick::from(game.now),
    );
    game.step_at(quick, koroks[0], now);
    after(&mut game, 10);
    game.step_at(slow, koroks[1], now.minus_ticks(2));
    assert_eq!(after(&mut game, MAX_WAIT_TICKS), "results");
    assert_eq!(outcome(&game).winner().unwrap().0, slow);
}

#[test]
fn a_held_verdict_shows_no_winning_score_and_lets_no_one_else_win_until_it_is_proclaimed() {
    let (mut game, [winner]) = hunt([PlayerRole::Guest]);
    (game.holds_results, game.scoreboard.goal) = (true, 1);
    touch(&mut game, &[winner]);
    assert_eq!(
        (
            after(&mut game, 600),
            scores(&game, [winner]),
            game.koroks().count()
        ),
        ("hunt", [0], 0)
    );
    let held = game.verdict().unwrap().clone();

    game.proclaim();
    assert_eq!((outcome(&game), scores(&game, [winner])), (&held, [1]));
}
