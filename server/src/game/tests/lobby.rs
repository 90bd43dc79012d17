//! Tests of the lobby's settings, and of the bots and teams that follow from them.

use korok_shared::protocol::PlayerRole::{Guest, Host};

use super::*;

const WINTER: MatchCommand = MatchCommand::Choose(Setting::Season(Some(Season::Winter)));

#[test]
fn only_the_host_chooses_and_only_what_is_in_range_between_rounds_and_so_often() {
    let (mut test, [host, guest]) = TestGame::lobby([Host, Guest]);
    test.take_events();
    test.ask(guest, WINTER);
    test.ask(host, MatchCommand::Choose(Setting::Goal(0)));
    assert_eq!(test.take_events(), []);

    for goal in 1..=20 {
        test.ask(host, MatchCommand::Choose(Setting::Goal(goal)));
    }
    assert_eq!(test.game.scoreboard.goal, 10);

    test.start_hunt();
    test.ask(host, WINTER);
    assert_eq!(test.game.match_state.settings.season, None);
}

#[test]
fn without_a_host_a_majority_chooses_and_the_next_group_finds_the_server_as_it_was() {
    let (mut test, guests) = TestGame::lobby([Guest; 4]);
    let initial = test.game.match_state.settings;
    let hide = MatchCommand::Choose(Setting::Mode(ModeKind::Hide));
    for (guest, expected) in
        guests
            .into_iter()
            .zip([ModeKind::Race, ModeKind::Race, ModeKind::Hide])
    {
        test.ask(guest, hide);
        assert_eq!(test.game.match_state.settings.mode, expected);
    }

    for guest in guests {
        test.apply(GameInput::Leave(guest));
    }
    assert_eq!(test.game.match_state.settings, initial);
    assert_eq!(test.game.scoreboard.players.len(), 0);
}

#[test]
fn bots_fill_the_gaps_in_teams_and_go_when_they_are_not_needed() {
    let (mut test, ids) = TestGame::hosted::<3>(&[Setting::Mode(ModeKind::Teams)]);
    let sizes = |test: &TestGame| Team::ALL.map(|team| test.game.contest().members(team).count());
    assert_eq!(sizes(&test), [2, 2, 0, 0]);

    for id in ids {
        test.ask(id, MatchCommand::PickTeam(Team::Peaks));
    }
    assert_eq!(sizes(&test), [3, 3, 0, 0]);
    assert_eq!(ids.map(|id| test.team(id)), [Some(Team::Peaks); 3]);

    test.ask(ids[0], MatchCommand::Choose(Setting::Mode(ModeKind::Race)));
    assert_eq!(test.game.scoreboard.players.len(), 3);
}

#[test]
fn someone_who_arrives_in_a_round_with_teams_watches_it_and_plays_the_next() {
    let (mut test, _) = TestGame::hosted::<2>(&[Setting::Mode(ModeKind::Teams)]);
    test.start_hunt();
    let late = test.join(NewPlayer::anonymous(Guest));
    test.command(late, Command::Ready);
    assert!(!test.game.scoreboard.is_racing(late));

    test.run(TIME_LIMIT_TICKS);
    test.start_hunt();
    assert!(test.game.scoreboard.is_racing(late) && test.team(late).is_some());
}
