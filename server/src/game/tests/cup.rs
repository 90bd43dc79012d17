//! Tests of cups: points, ties, twists, and players who come and go.

use korok_shared::protocol::matches::{Cup, Twist};

use super::*;

impl TestGame {
    fn cup(&self) -> &Cup {
        self.game.match_state.cup.as_ref().unwrap()
    }

    /// Plays a race with no twist, which one player wins while another catches some koroks.
    fn play_cup_round(&mut self, winner: PlayerId, (runner_up, catches): (PlayerId, u8)) {
        if let Some(cup) = &mut self.game.match_state.cup {
            cup.ballot = None;
        }
        self.start_hunt();
        self.give(runner_up, catches);
        self.give(winner, 4);
        self.catch_one(winner);
    }

    fn points<const N: usize>(&self, ids: [PlayerId; N]) -> [u16; N] {
        ids.map(|id| self.cup().scores[&id].points)
    }
}

#[test]
fn a_tie_in_points_and_wins_goes_to_catches_and_then_to_the_last_round() {
    for (catches_in_last_round, is_first_champion) in [(3, true), (2, false)] {
        let (mut test, [first, second]) = TestGame::hosted(&[Setting::CupRounds(2)]);
        test.play_cup_round(first, (second, 2));
        assert_eq!(test.cup().champion(), None);
        test.play_cup_round(second, (first, catches_in_last_round));

        assert_eq!(test.points([first, second]), [17, 17]);
        assert_eq!(test.cup().champion() == Some(first), is_first_champion);
        assert_eq!(test.cup().ballot, None);
    }
}

#[test]
fn a_latecomer_starts_level_with_the_last_and_someone_who_returns_keeps_their_points() {
    let (mut test, [host, leaver, last]) = TestGame::hosted(&[Setting::CupRounds(3)]);
    test.play_cup_round(leaver, (host, 1));
    test.apply(GameInput::Leave(leaver));
    assert_eq!(test.cup().standings()[0].0, host);
    let late = test.join(NewPlayer::anonymous(PlayerRole::Guest));
    let returned = test.join(NewPlayer {
        earlier_id: Some(leaver),
        ..NewPlayer::anonymous(PlayerRole::Guest)
    });

    test.play_cup_round(late, (returned, 1));

    assert_eq!(test.points([late, returned, host, last]), [15, 17, 12, 8]);
}

#[test]
fn the_twist_with_the_most_votes_is_played_for_one_round() {
    type Sign = fn(&Game) -> bool;
    let signs: [(Twist, Sign); 5] = [
        (Twist::Night, |game| game.scoreboard.start_hour > 21.0),
        (Twist::Winter, |game| {
            game.shown_season == Some(Season::Winter)
        }),
        (Twist::Summit, |game| {
            game.scoreboard.clearing != game.world.clearing(game.races_begun - 1)
        }),
        (Twist::Wanderers, |game| {
            game.koroks().all(|korok| korok.visible_yaw().is_some())
        }),
        (Twist::Mode(ModeKind::Hide), |game| {
            game.contest().is_hide_and_seek()
        }),
    ];
    for (twist, shows) in signs {
        let settings = [Setting::CupRounds(3), Setting::Season(Some(Season::Spring))];
        let (mut test, [host, guest]) = TestGame::hosted(&settings);
        test.play_cup_round(host, (guest, 0));
        let ballot = test
            .game
            .match_state
            .cup
            .as_mut()
            .unwrap()
            .ballot
            .as_mut()
            .unwrap();
        ballot[1] = twist;
        test.ask(guest, MatchCommand::VoteForTwist(1));
        test.ask(host, MatchCommand::VoteForTwist(3));

        test.start_hunt();
        assert!(shows(&test.game), "{twist:?}");
        test.start_hunt();
        assert!(!shows(&test.game), "{twist:?}");
    }
}
