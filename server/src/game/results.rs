//! Decides a round, holds its result back until that has been stored, and announces it.

use korok_shared::{
    movement::Stance,
    protocol::{
        Contest, Event, RaceOutcome, RacePhase,
        matches::{MatchEvent, RoundResult},
        party::PartyEvent,
    },
};

use super::{Game, hide_and_seek::HideAndSeek};

/// How a round came to its end.
pub(super) enum RoundEnding {
    /// This catch won it.
    Catch(Event),
    TimeUp,
    /// Its mode says that it is over.
    ByMode,
}

/// A round that is decided and not yet announced.
pub(crate) struct HeldResult {
    pub outcome: RaceOutcome,
    pub result: RoundResult,
    /// The place of each player in the outcome's standings. Teammates share one.
    places: Vec<usize>,
    /// A winning catch is held back too, because it would give the result away.
    ending: RoundEnding,
}

impl Game {
    pub(super) fn finish_round(&mut self, ending: RoundEnding) {
        let RacePhase::Hunt(since) = self.scoreboard.phase else {
            return;
        };
        let mut scoreboard = self.scoreboard.clone();
        let mut match_state = self.match_state.clone();
        if let RoundEnding::Catch(catch) = &ending {
            scoreboard.apply(catch);
            match_state.apply(catch);
        }
        let contest = Contest {
            scoreboard: &scoreboard,
            sides: &match_state.sides,
        };
        let racers = scoreboard
            .standings()
            .into_iter()
            .filter(|(_, player)| !player.watching);
        let mut ranked: Vec<_> = racers
            .enumerate()
            .map(|(position, (id, player))| {
                (
                    self.mode().place(self, contest, id, position),
                    (id, player.clone()),
                )
            })
            .collect();
        ranked.sort_by_key(|(place, (id, _))| (*place, contest.sides.badge_of(*id)));
        let winners = ranked.iter().filter(|(place, _)| *place == 0);
        let result = RoundResult {
            winners: winners.map(|(_, (id, _))| *id).collect(),
            winning_team: self.mode().winning_team(contest),
            sides: match_state.sides,
        };

        let (places, standings): (Vec<_>, Vec<_>) = ranked.into_iter().unzip();
        let routes = standings
            .iter()
            .map(|(id, _)| self.routes.take(*id, standings.len()))
            .collect();
        let outcome = RaceOutcome {
            standings,
            ticks: self.now.ticks_since(since),
            timed_out: matches!(ending, RoundEnding::TimeUp),
            routes,
        };
        self.held_result = Some(HeldResult {
            outcome,
            result,
            places,
            ending,
        });
        self.spawner.despawn_all();
        if !self.holds_results {
            self.announce_result();
        }
    }

    pub(super) fn announce_result(&mut self) {
        let Some(HeldResult {
            outcome,
            result,
            places,
            ending,
        }) = self.held_result.take()
        else {
            return;
        };
        if let RoundEnding::Catch(catch) = ending {
            self.emit(catch);
        }
        if self.rules.is_party() {
            self.emit(PartyEvent::Awards(
                self.choose_awards(&outcome, &result.winners),
            ));
        }
        let wins_due: Vec<_> = self
            .scoreboard
            .players
            .iter()
            .map(|(id, player)| {
                (
                    *id,
                    player
                        .wins
                        .saturating_add(result.winners.contains(id).into()),
                )
            })
            .collect();
        self.score_cup_round(&outcome, &places);
        self.mode().end_round(self, outcome.ticks);
        self.emit(MatchEvent::Decided(result));
        self.emit(Event::Phase(RacePhase::Results(outcome)));

        let miscounted = wins_due
            .into_iter()
            .filter(|(id, wins)| self.scoreboard.players[id].wins != *wins);
        let counts: Vec<_> = miscounted.collect();
        if !counts.is_empty() {
            self.emit(MatchEvent::WinCounts(counts));
        }
        self.hide_and_seek = HideAndSeek::default();
        self.release_held_players();
    }

    /// Lets go of those who are held at the start.
    pub(super) fn release_held_players(&mut self) {
        for avatar in self.avatars.values_mut() {
            if avatar.body.stance == Stance::Frozen {
                avatar.teleport(avatar.body.position, Stance::Standing);
            }
        }
    }
}
