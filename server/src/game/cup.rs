//! Runs a cup: gives points for each place, offers twists, and counts the votes on them.

use korok_shared::{
    protocol::{
        PlayerId, RaceOutcome,
        matches::{Cup, CupScore, MatchEvent, Twist},
    },
    rules::ModeKind,
};

use super::Game;

/// The scores of at most this many players who have left are kept, in case they return.
const MAX_DEPARTED: usize = 256;

impl Game {
    /// Moves the cup on to its next round, or starts one if the settings say so. Returns the twist.
    pub(super) fn begin_cup_round(&mut self) -> Option<Twist> {
        let rounds = self.match_state.settings.cup_rounds;
        if rounds == 0 {
            return None;
        }
        let mut cup = match self.match_state.cup.clone() {
            Some(cup) if !cup.is_over() => cup,
            _ => {
                self.departed_cup_scores.clear();
                Cup {
                    rounds,
                    ..Cup::default()
                }
            }
        };
        cup.twist = cup
            .ballot
            .take()
            .map(|ballot| ballot[self.count_twist_votes()]);
        let twist = cup.twist;
        self.emit(MatchEvent::Cup(Some(cup)));
        twist
    }

    /// Gives each player of a round the points for their place in `places`.
    pub(super) fn score_cup_round(&mut self, outcome: &RaceOutcome, places: &[usize]) {
        let Some(mut cup) = self.match_state.cup.clone() else {
            return;
        };
        // Someone who joins late starts level with whoever is last, and so can still catch up.
        let points = cup
            .scores
            .values()
            .map(|score| score.points)
            .min()
            .unwrap_or(0);
        for score in cup.scores.values_mut() {
            score.last_points = 0;
            score.last_position = u16::MAX;
        }
        for (position, ((id, player), &place)) in outcome.standings.iter().zip(places).enumerate() {
            if self.avatars.contains_key(id) {
                let score = cup.scores.entry(*id).or_insert(CupScore {
                    points,
                    ..CupScore::default()
                });
                score.last_points = Cup::points_for(place);
                score.points += score.last_points;
                score.wins += u8::from(place == 0);
                score.catches += u16::from(player.score);
                score.last_position = position as u16;
            }
        }
        cup.rounds_played += 1;
        cup.ballot = (!cup.is_over()).then(|| self.draw_ballot(cup.twist));
        self.emit(MatchEvent::Cup(Some(cup)));
    }

    pub(super) fn vote_for_twist(&mut self, id: PlayerId, index: u8) {
        let ballot = self.match_state.cup.as_ref().and_then(|cup| cup.ballot);
        if ballot.is_some_and(|ballot| usize::from(index) < ballot.len())
            && self.take_change_token(id)
        {
            self.emit(MatchEvent::TwistVote(id, index));
        }
    }

    pub(super) fn abandon_cup(&mut self) {
        if self.match_state.cup.is_some() {
            self.emit(MatchEvent::Cup(None));
        }
    }

    /// Notes the score of a player who is leaving.
    pub(super) fn keep_cup_score(&mut self, id: PlayerId) {
        if let Some(score) = self
            .match_state
            .cup
            .as_ref()
            .and_then(|cup| cup.scores.get(&id))
            && self.departed_cup_scores.len() < MAX_DEPARTED
        {
            self.departed_cup_scores.insert(id, *score);
        }
    }

    /// Gives a player the score that they left with, under an earlier id.
    pub(super) fn restore_cup_score(&mut self, id: PlayerId, earlier_id: PlayerId) {
        if let Some(score) = self.departed_cup_scores.remove(&earlier_id)
            && let Some(mut cup) = self.match_state.cup.clone().filter(|cup| !cup.is_over())
        {
            cup.scores.insert(id, score);
            self.emit(MatchEvent::Cup(Some(cup)));
        }
    }

    /// The index of the twist with the most votes. A tie is settled by lot.
    fn count_twist_votes(&mut self) -> usize {
        let votes = &self.match_state.twist_votes;
        let mut tally = [0, 1, 2].map(|index| {
            (
                votes.values().filter(|vote| **vote == index).count(),
                self.secrets.next_u64(),
                index,
            )
        });
        tally.sort_unstable();
        let [.., (_, _, index)] = tally;
        index.into()
    }

    /// Draws three twists that suit the cup's mode, leaving out the one that has just been played.
    fn draw_ballot(&mut self, last: Option<Twist>) -> [Twist; 3] {
        let mode = self.match_state.settings.mode;
        let mut twists = vec![Twist::Night, Twist::Winter, Twist::Summit, Twist::Wanderers];
        twists.extend([ModeKind::Race, ModeKind::Teams, ModeKind::Hide].map(Twist::Mode));
        twists.retain(|&twist| match twist {
            _ if Some(twist) == last => false,
            Twist::Night => mode != ModeKind::Together,
            Twist::Wanderers => mode != ModeKind::Hide,
            Twist::Mode(other) => other != mode,
            Twist::Winter | Twist::Summit => true,
        });
        twists.sort_by_cached_key(|_| self.secrets.next_u64());
        [twists[0], twists[1], twists[2]]
    }
}
