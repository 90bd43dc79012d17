//! Who gets a korok, and when.

use super::*;
use crate::game::{avatar::MAX_CLIENT_DELAY_TICKS, catches::MAX_WAIT_TICKS};
use PlayerRole::Guest;

#[test]
fn a_korok_touched_by_two_scores_once() {
    let (mut test, ids) = TestGame::hunt([Guest; 2]);
    test.touch_korok(&ids);
    assert_eq!(test.scores(ids).iter().sum::<u8>(), 1);
}

#[test]
fn a_korok_comes_out_at_once_and_goes_to_the_earlier_touch_though_that_arrives_later() {
    let (mut test, [quick, slow]) = TestGame::hunt([Guest; 2]);
    test.run(60);
    let korok = test.wanderer(0).unwrap();
    let now = test.now();
    test.step_at(slow, korok + DVec3::X * 3.0, now.minus_ticks(15));
    test.step_at(quick, korok, now);
    test.take_events();
    test.run(10);
    assert!(matches!(test.take_events()[..], [Event::Found { .. }]));

    test.step_at(slow, korok, now.minus_ticks(1));
    test.run(1);
    assert_eq!(test.scores([quick, slow]), [0, 1]);
}

#[test]
fn an_award_waits_for_a_silent_opponent_only_if_they_are_near_and_only_so_long() {
    for (metres, expected_wait) in [(3.0, MAX_WAIT_TICKS), (40.0, 0)] {
        let (mut test, [finder, opponent]) = TestGame::hunt([Guest; 2]);
        let korok = test.wanderer(0).unwrap();
        let now = test.now();
        test.step_at(opponent, korok + DVec3::X * metres, now.minus_ticks(5));
        test.step_at(finder, korok, now);
        let waited = (0..100).position(|_| {
            test.run(1);
            test.scores([finder]) == [1]
        });
        assert_eq!(waited, Some(expected_wait as usize));
    }
}

/// Has `quick` make a winning catch, and ten ticks later `slow` one that is earlier in game time.
fn two_winning_catches(test: &mut TestGame, quick: PlayerId, slow: PlayerId) {
    test.game.scoreboard.goal = 1;
    test.run(60);
    let koroks = [0, 1].map(|index| test.wanderer(index).unwrap());
    let now = test.now();
    test.step_at(quick, koroks[0], now);
    assert_eq!(test.run(10), "hunt");
    test.step_at(slow, koroks[1], now.minus_ticks(2));
}

#[test]
fn of_two_winning_catches_far_apart_the_earlier_in_game_time_wins() {
    let (mut test, [quick, slow]) = TestGame::hunt([Guest; 2]);
    two_winning_catches(&mut test, quick, slow);
    test.run(1);
    assert_eq!(test.winner(), slow);
    assert_eq!(test.scores([quick]), [0]);
}

#[test]
fn a_wait_that_runs_out_does_not_let_a_later_touch_win() {
    let (mut test, [quick, slow, _silent]) = TestGame::hunt([Guest; 3]);
    two_winning_catches(&mut test, quick, slow);
    assert_eq!(test.run(MAX_WAIT_TICKS), "results");
    assert_eq!(test.winner(), slow);
}

#[test]
fn a_claimed_view_time_is_believed_only_as_far_as_the_measured_delay_and_never_past_a_second() {
    let cases = [(2, 2 + MAX_CLIENT_DELAY_TICKS + 1), (600, TICKS_PER_SECOND)];
    for (round_trip_ticks, expected_rewind) in cases {
        let (mut test, [cheat]) = TestGame::hunt([Guest]);
        test.send_steps(cheat, vec![InputStep::default()], round_trip_ticks);
        test.run(1);
        assert_eq!(
            test.game.avatars[&cheat].view_time,
            test.now().minus_ticks(expected_rewind)
        );
    }
}

#[test]
fn a_held_result_shows_no_winning_score_and_lets_no_one_else_win_until_it_is_announced() {
    let (mut test, [winner]) = TestGame::hunt([Guest]);
    test.game.holds_results = true;
    test.game.scoreboard.goal = 1;
    test.touch_korok(&[winner]);
    assert_eq!(test.run(600), "hunt");
    assert_eq!(test.scores([winner]), [0]);
    assert_eq!(test.game.koroks().count(), 0);
    let held = test.game.held_result().unwrap().outcome.clone();

    test.apply(GameInput::AnnounceResult);
    assert_eq!(test.outcome(), &held);
    assert_eq!(test.scores([winner]), [1]);
}
