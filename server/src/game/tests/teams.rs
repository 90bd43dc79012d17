//! Tests of the modes in which players share a count: teams, and together.

use super::*;

/// A hunt in which the first and the third player are Suns, and the others Peaks.
fn two_against_two() -> (TestGame, [PlayerId; 4]) {
    let (mut test, ids) = TestGame::hosted(&[Setting::Mode(ModeKind::Teams)]);
    test.start_hunt();
    for id in ids {
        test.put(id, test.ground(0.0, 14.0));
    }
    (test, ids)
}

#[test]
fn a_teams_count_outlasts_a_member_and_everyone_on_it_wins() {
    let (mut test, [sun, peak, other_sun, other_peak]) = two_against_two();
    let goal = test.game.match_state.sides.goal;
    test.give(sun, goal - 1);
    test.give(peak, 2);
    test.give(other_peak, goal - 3);
    test.apply(GameInput::Leave(sun));

    test.catch_one(other_sun);

    assert_eq!(test.result().winners, [other_sun]);
    assert_eq!(test.result().sides.counts, [goal, goal - 1, 0, 0]);
    let wins = [other_sun, peak, other_peak].map(|id| test.game.scoreboard.players[&id].wins);
    assert_eq!(wins, [1, 0, 0]);
}

#[test]
fn a_team_wins_when_the_other_has_left() {
    let (mut test, [sun, peak, other_sun, other_peak]) = two_against_two();
    test.give(peak, 3);
    test.apply(GameInput::Leave(peak));
    assert_eq!(test.run(1), "hunt");
    test.apply(GameInput::Leave(other_peak));

    assert_eq!(test.run(1), "results");
    assert_eq!(test.result().winners, [sun, other_sun]);
    assert_eq!(
        [sun, other_sun].map(|id| test.game.scoreboard.players[&id].wins),
        [1, 1]
    );
}

#[test]
fn a_gust_boosts_a_teammate_and_a_korok_stolen_from_one_who_left_is_counted_once() {
    let (mut test, [sun, peak, other_sun, _]) = two_against_two();
    test.give(other_sun, 1);
    assert_eq!(test.knock(sun, other_sun), None);
    assert!(
        test.take_events().contains(
            &MatchEvent::Boosted {
                by: sun,
                target: other_sun
            }
            .into()
        )
    );

    test.give(peak, 3);
    test.stand(8 * TICKS_PER_SECOND);
    let loose = test.knock(sun, peak).unwrap();
    test.apply(GameInput::Leave(peak));
    test.take(other_sun, &loose);
    assert_eq!(test.game.match_state.sides.counts, [2, 2, 0, 0]);
}

#[test]
fn a_marker_is_shown_only_to_its_players_team() {
    let (mut test, [sun, _, other_sun, _]) = two_against_two();
    let position = test.ground(5.0, 5.0);
    test.private_events.clear();
    test.take_events();

    test.command(sun, Command::Mark(position));

    assert_eq!(test.take_events(), []);
    assert_eq!(
        test.private_events,
        [sun, other_sun].map(|id| (id, Event::Marked(sun, position)))
    );
}

#[test]
fn a_puzzle_for_two_yields_two_koroks_to_two_players_and_none_to_one() {
    for (kind, offsets) in [
        (PuzzleKind::TwinStumps, &[-7.0, 7.0][..]),
        (PuzzleKind::Boulder, &[7.0]),
    ] {
        let (mut test, [one, other]) = TestGame::hosted(&[Setting::Mode(ModeKind::Together)]);
        test.start_hunt();
        let points: Vec<_> = offsets.iter().map(|x| test.ground(*x, 10.0)).collect();
        let korok = test.game.spawner.new_id();
        test.game
            .spawner
            .place(korok, hiding::pair_place(kind, points.clone()), None);
        let count = |test: &TestGame| test.game.match_state.sides.count(Team::EVERYONE);

        test.put(one, points[0]);
        test.stand(3 * TICKS_PER_SECOND);
        assert_eq!(count(&test), 0);
        test.put(other, *points.last().unwrap());
        test.stand(3 * TICKS_PER_SECOND);
        assert_eq!(count(&test), 2);
    }
}

#[test]
fn players_who_pass_the_goal_of_a_race_together_are_still_ranked_by_their_catches() {
    let (mut test, [early, late]) = TestGame::hosted(&[Setting::Mode(ModeKind::Together)]);
    test.start_hunt();
    test.give(early, 6);
    test.run(1);
    test.give(late, 7);
    assert_eq!(test.game.scoreboard.standings()[0].0, late);
}

#[test]
fn the_goal_of_together_falls_when_someone_leaves_and_after_a_loss_at_sunset() {
    let (mut test, [host, _, leaver]) = TestGame::hosted(&[Setting::Mode(ModeKind::Together)]);
    let goal = |test: &TestGame| test.game.match_state.sides.goal;
    test.start_hunt();
    let for_three = goal(&test);
    test.apply(GameInput::Leave(leaver));
    test.give(host, 4);
    test.run(1);
    let for_two = goal(&test);

    assert_eq!(test.run(test.game.rules.time_limit_ticks), "results");
    assert_eq!(
        test.game.scoreboard.hour_of_day(&test.game.rules, 0.0),
        18.0
    );
    assert_eq!(test.result().winners, []);
    assert_eq!(test.game.scoreboard.players[&host].wins, 0);
    test.start_hunt();
    assert!(for_three > for_two && for_two > goal(&test));
}
