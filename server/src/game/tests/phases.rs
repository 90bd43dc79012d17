//! How races start and end, and who takes part.

use korok_shared::math::yaw_to_direction;

use super::*;
use crate::game::{
    hints::{CATCH_UP_TICKS, HINT_DELAY_TICKS},
    phases::VOTE_WAIT_TICKS,
};
use PlayerRole::{Guest, Host, Rival};

#[test]
fn a_hosted_game_waits_for_its_host_alone() {
    let (mut test, [host, guest, _]) = TestGame::lobby([Host, Guest, Guest]);
    test.command(guest, Command::Ready);
    assert_eq!(test.run(2 * VOTE_WAIT_TICKS), "lobby");
    test.command(host, Command::Ready);
    assert_eq!(test.run(1), "countdown");
}

#[test]
fn a_dedicated_game_starts_when_all_are_ready_and_its_bots_have_no_vote() {
    let (mut test, [guest, _]) = TestGame::lobby([Guest, Rival]);
    test.command(guest, Command::Ready);
    assert_eq!(test.run(1), "countdown");
}

#[test]
fn a_dedicated_game_starts_half_a_minute_after_most_are_ready() {
    let (mut test, [one, two, _]) = TestGame::lobby([Guest; 3]);
    test.command(one, Command::Ready);
    assert_eq!(test.run(2 * VOTE_WAIT_TICKS), "lobby");
    test.command(two, Command::Ready);
    assert_eq!(test.run(VOTE_WAIT_TICKS), "lobby");
    assert_eq!(test.run(1), "countdown");
}

#[test]
fn reaching_the_goal_wins_and_the_rematch_starts_afresh_elsewhere() {
    let (mut test, [host, guest]) = TestGame::hunt([Host, Guest]);
    let first_clearing = test.game.scoreboard.clearing;
    for player in [host, guest, guest] {
        test.touch_korok(&[player]);
    }
    assert_eq!(test.winner(), guest);
    let routes = test.outcome().routes.iter();
    let catches: Vec<_> = routes.map(|route| route.catches.len()).collect();
    assert_eq!(catches, [2, 1]);

    test.command(host, Command::Ready);
    assert_eq!(test.run(1), "countdown");
    let clearing = test.game.scoreboard.clearing;
    assert_ne!(clearing, first_clearing);
    assert_eq!(test.scores([host, guest]), [0, 0]);
    for position in test.game.player_positions() {
        assert!(position.distance(clearing) < 5.0);
    }
}

#[test]
fn when_time_runs_out_the_score_reached_first_wins() {
    let (mut test, [slow, quick]) = TestGame::hunt([Guest; 2]);
    test.touch_korok(&[quick]);
    test.touch_korok(&[slow]);

    assert_eq!(test.run(TIME_LIMIT_TICKS), "results");
    assert!(test.outcome().timed_out);
    assert_eq!(test.winner(), quick);
}

#[test]
fn a_racer_cannot_fly_and_a_flyer_is_grounded_by_the_countdown() {
    let (mut test, [id]) = TestGame::lobby([Guest]);
    test.command(id, Command::Fly(true));
    assert_eq!(test.stance(id), Stance::Flying);

    test.apply(GameInput::StartRace);
    test.command(id, Command::Fly(true));
    assert_eq!(test.stance(id), Stance::Frozen);
    test.run(COUNTDOWN_TICKS);
    test.command(id, Command::Fly(true));
    assert_eq!(test.stance(id), Stance::Standing);
}

#[test]
fn a_late_arrival_catches_nothing_until_they_enter_at_the_start() {
    let (mut test, _) = TestGame::hunt([Guest]);
    test.run(HINT_DELAY_TICKS);
    let late = test.join(NewPlayer::anonymous(Guest));
    test.command(late, Command::Fly(false));
    test.touch_korok(&[late]);
    assert_eq!(test.scores([late]), [0]);

    test.command(late, Command::Ready);
    assert_eq!(
        test.game.avatars[&late].body.position,
        test.game.start_position(late)
    );
    assert_eq!(test.hint(late), None);
    test.touch_korok(&[late]);
    assert_eq!(test.scores([late]), [1]);
}

#[test]
fn the_last_person_to_leave_ends_the_race() {
    let (mut test, [guest, _]) = TestGame::hunt([Guest, Rival]);
    test.apply(GameInput::Leave(guest));
    assert_eq!(test.run(60), "lobby");
    assert_eq!(test.game.koroks().count(), 0);
}

#[test]
fn a_hint_follows_a_long_search_and_comes_sooner_to_those_who_trail() {
    let (mut test, [leader, last]) = TestGame::hunt([Guest; 2]);
    test.game.scoreboard.goal = 5;
    test.touch_korok(&[leader]);
    test.touch_korok(&[leader]);
    let has_hint = |test: &TestGame| [leader, last].map(|id| test.hint(id).is_some());

    test.run(HINT_DELAY_TICKS - CATCH_UP_TICKS - 10);
    assert_eq!(has_hint(&test), [false, false]);
    test.run(10);
    assert_eq!(has_hint(&test), [false, true]);
    test.run(CATCH_UP_TICKS);
    assert_eq!(has_hint(&test), [true, true]);

    let position = test.game.avatars[&last].body.position.xz();
    let offsets = test
        .game
        .koroks()
        .map(|korok| korok.position().xz() - position);
    let to_nearest = offsets
        .min_by_key(|offset| offset.length().to_bits())
        .unwrap();
    let hinted_direction = yaw_to_direction(test.hint(last).unwrap().yaw());
    assert!(hinted_direction.dot(to_nearest.normalize()) > 0.99);
}

#[test]
fn someone_who_is_away_keeps_their_score_and_holds_up_no_vote() {
    let (mut test, [stays, drops]) = TestGame::hunt([Guest; 2]);
    test.touch_korok(&[drops]);
    test.apply(GameInput::ConnectionChanged {
        player: drops,
        is_connected: false,
    });
    assert_eq!(test.run(TIME_LIMIT_TICKS), "results");
    assert_eq!(test.winner(), drops);

    test.command(stays, Command::Ready);
    assert_eq!(test.run(1), "countdown");
}
