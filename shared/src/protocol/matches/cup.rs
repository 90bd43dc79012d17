//! A cup: several rounds, with points for each place and a twist between them.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use crate::{protocol::ids::PlayerId, rules::ModeKind};

/// The points for each place. Every later place gets the last of them.
const POINTS_BY_PLACE: [u16; 6] = [10, 7, 5, 3, 2, 1];

/// The state of a cup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cup {
    /// The number of rounds in all.
    pub rounds: u8,
    /// The number of rounds that have ended.
    pub rounds_played: u8,
    /// The score of each player who has finished a round, and is still here.
    pub scores: BTreeMap<PlayerId, CupScore>,
    /// The twist of the round that is under way.
    pub twist: Option<Twist>,
    /// The twists that the next round may have, while players can vote on them.
    pub ballot: Option<[Twist; 3]>,
}

/// How one player stands in a cup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CupScore {
    /// The points from all rounds.
    pub points: u16,
    /// The points from the last round.
    pub last_points: u16,
    /// The rounds won, which break a tie in points.
    pub wins: u8,
    /// The catches in all rounds, which break a tie in wins.
    pub catches: u16,
    /// The position in the last round's standings, which breaks any other tie.
    pub last_position: u16,
}

/// Something that makes one round of a cup differ from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Twist {
    /// The round is played in the dark.
    Night,
    /// The round is played in snow.
    Winter,
    /// Everyone starts on the highest ground nearby.
    Summit,
    /// Every korok is out in the open.
    Wanderers,
    /// The round is of another mode.
    Mode(ModeKind),
}

impl Cup {
    /// The points for a place, which is counted from zero.
    pub fn points_for(place: usize) -> u16 {
        POINTS_BY_PLACE[place.min(POINTS_BY_PLACE.len() - 1)]
    }

    /// Whether the last round has ended.
    pub fn is_over(&self) -> bool {
        self.rounds_played >= self.rounds
    }

    /// The players, best first.
    pub fn standings(&self) -> Vec<(PlayerId, CupScore)> {
        let mut standings: Vec<_> = self
            .scores
            .iter()
            .map(|(id, score)| (*id, *score))
            .collect();
        standings.sort_by_key(|(_, score)| {
            (
                Reverse((score.points, score.wins, score.catches)),
                score.last_position,
            )
        });
        standings
    }

    /// The player who has won the cup, once it is over.
    pub fn champion(&self) -> Option<PlayerId> {
        let &(leader, _) = self.standings().first()?;
        self.is_over().then_some(leader)
    }
}
