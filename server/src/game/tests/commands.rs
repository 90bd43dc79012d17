//! What players may ask for.

use korok_shared::protocol::Outfit;

use super::*;
use PlayerRole::{Guest, Host, Rival};

#[test]
fn shouting_is_limited_to_once_a_second() {
    let (mut test, [id]) = TestGame::lobby([Guest]);
    test.take_events();
    for _ in 0..2 * TICKS_PER_SECOND {
        test.command(id, Command::Shout);
        test.run(1);
    }
    assert_eq!(test.take_events(), [Event::Shouted(id), Event::Shouted(id)]);
}

#[test]
fn only_the_host_hands_out_handicaps_and_they_change_who_has_won() {
    let (mut test, [host, guest]) = TestGame::lobby([Host, Guest]);
    test.command(guest, Command::Handicap(guest, -1));
    test.command(host, Command::Handicap(guest, 100));
    test.command(host, Command::Handicap(host, 1));
    let scoreboard = &test.game.scoreboard;
    let needed = [host, guest].map(|id| scoreboard.koroks_needed(&scoreboard.players[&id]));
    assert_eq!(needed, [3, 2]);

    test.command(host, Command::Handicap(guest, -1));
    test.apply(GameInput::StartRace);
    test.run(COUNTDOWN_TICKS);
    test.command(host, Command::Handicap(host, -4));
    for player in [host, host, guest] {
        test.touch_korok(&[player]);
    }
    assert_eq!(test.winner(), guest);
    let wins = [host, guest].map(|id| test.game.scoreboard.players[&id].wins);
    assert_eq!(wins, [0, 1]);
}

#[test]
fn only_the_host_kicks_or_changes_the_world() {
    let (mut test, [host, guest, bot]) = TestGame::lobby([Host, Guest, Rival]);
    for (sender, expected_players, expected_seed) in [(guest, 3, 1), (host, 2, 7)] {
        test.command(sender, Command::Kick(bot));
        test.command(sender, Command::Kick(host));
        test.command(sender, Command::Travel(7.into()));
        assert_eq!(test.game.scoreboard.players.len(), expected_players);
        assert_eq!(test.game.world.seed(), &expected_seed.into());
    }
    assert_eq!(test.run(0), "countdown");
    assert_eq!(test.game.scoreboard.clearing, test.game.world.clearing(0));
}

#[test]
fn chat_and_markers_share_a_limit_and_a_marker_must_be_in_range() {
    let (mut test, [id]) = TestGame::lobby([Guest]);
    test.take_events();
    test.command(id, Command::Mark(DVec3::NAN));
    test.command(id, Command::Mark(DVec3::splat(1e7)));
    test.command(id, Command::Say(" ".parse().unwrap()));
    assert_eq!(test.take_events(), []);

    for _ in 0..20 {
        test.command(id, Command::Say("hi".parse().unwrap()));
        test.command(id, Command::Mark(test.game.start_position(id)));
    }
    assert_eq!(test.take_events().len(), 6);
}

#[test]
fn a_bot_gives_up_its_colour_and_a_person_does_not() {
    let (mut test, [bot]) = TestGame::lobby([Rival]);
    let wanting_colour_zero = || NewPlayer {
        colour: Some(0),
        ..NewPlayer::anonymous(Guest)
    };
    let first = test.join(wanting_colour_zero());
    let second = test.join(wanting_colour_zero());
    let colours = [first, bot, second].map(|id| test.game.scoreboard.players[&id].colour);
    assert_eq!(colours, [0, 1, 2]);
}

#[test]
fn a_player_may_change_their_name_between_races_but_not_to_anothers_or_without_end() {
    let rename = |name: &str| Command::Rename(name.parse().unwrap());
    let (mut test, [first, second]) = TestGame::lobby([Guest, Guest]);
    test.command(first, rename("Ann"));
    test.command(first, rename("ANN"));
    test.command(second, rename("ann"));
    let names = [first, second].map(|id| test.game.scoreboard.players[&id].name.to_string());
    assert_eq!(names, ["ANN", "ann 2"]);

    test.take_events();
    for number in 0..20 {
        test.command(second, rename(&number.to_string()));
    }
    assert_eq!(test.take_events().len(), 5);

    let (mut test, [racer]) = TestGame::hunt([Guest]);
    test.take_events();
    test.command(racer, rename("Ann"));
    assert_eq!(test.take_events(), []);
}

#[test]
fn a_player_takes_any_outfit_and_a_bots_colour_but_not_a_persons() {
    let (mut test, [host, guest, bot]) = TestGame::lobby([Host, Guest, Rival]);
    let colours =
        |test: &TestGame| [host, guest, bot].map(|id| test.game.scoreboard.players[&id].colour);
    let before = colours(&test);
    let outfit = Outfit::for_colour(9);

    test.command(guest, Command::Dress(outfit, before[0]));
    assert_eq!(colours(&test), before);
    let dressed = Event::Dressed(vec![(guest, outfit)]);
    assert_eq!(test.game.appearance_events(), [dressed]);

    test.command(guest, Command::Dress(outfit, before[2]));
    assert_eq!(colours(&test)[1], before[2]);
    assert!(!before.contains(&colours(&test)[2]));
}
