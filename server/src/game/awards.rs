//! Gives awards to those who lose a race, for what they did in it.

use std::cmp::Reverse;

use korok_shared::protocol::{
    PlayerId, RaceOutcome,
    party::{Award, AwardKind},
};

use super::Game;

impl Game {
    /// Gives each kind of award to the best of those who lost and have none yet.
    pub(super) fn choose_awards(&self, outcome: &RaceOutcome, winners: &[PlayerId]) -> Vec<Award> {
        let mut awards: Vec<Award> = Vec::new();
        for kind in AwardKind::ALL {
            let ids = outcome.standings.iter().map(|(id, _)| *id);
            let candidates = ids
                .filter(|id| {
                    !winners.contains(id) && awards.iter().all(|award| award.player != *id)
                })
                .filter_map(|player| {
                    let amount = self.avatars.get(&player)?.stats.amount(kind)?;
                    Some(Award {
                        player,
                        kind,
                        amount,
                    })
                });
            let best = match kind {
                AwardKind::QuickestFind => candidates.min_by_key(|award| award.amount),
                _ => candidates.min_by_key(|award| Reverse(award.amount)),
            };
            awards.extend(best);
        }
        awards
    }
}
