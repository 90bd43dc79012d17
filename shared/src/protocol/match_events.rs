//! Joins the types of a match to [`Event`] and [`Command`], which carry them.

use std::mem::discriminant;

use super::{
    matches::{HideEvent, MatchCommand, MatchEvent, MatchState, Team},
    messages::{Command, Event},
};

/// A server has fewer players than this. The votes of any more are ignored.
const MAX_VOTERS: usize = 2048;

impl From<MatchEvent> for Event {
    fn from(event: MatchEvent) -> Self {
        Self::Match(event)
    }
}

impl From<HideEvent> for Event {
    fn from(event: HideEvent) -> Self {
        MatchEvent::Hide(event).into()
    }
}

impl From<MatchCommand> for Command {
    fn from(command: MatchCommand) -> Self {
        Self::Match(command)
    }
}

impl MatchState {
    /// Makes the change that `event` describes.
    pub fn apply(&mut self, event: &Event) {
        if let Some(catch) = event.as_catch() {
            if let Some(victim) = catch.victim() {
                self.sides.add_to_count(victim, -1);
            }
            self.sides
                .add_to_count(catch.player, catch.koroks().count() as i8);
        }
        match event {
            Event::Gathered(_) => {
                self.result = None;
                self.proposals.clear();
                self.twist_votes.clear();
            }
            Event::Left(id) => {
                self.proposals.remove(id);
                self.twist_votes.remove(id);
                if let Some(cup) = &mut self.cup {
                    cup.scores.remove(id);
                }
            }
            Event::Match(event) => self.apply_match_event(event),
            _ => {}
        }
    }

    fn apply_match_event(&mut self, event: &MatchEvent) {
        match event {
            MatchEvent::State(state) => self.clone_from(state),
            MatchEvent::Chosen(setting) => {
                self.settings = self.settings.with(*setting);
                self.proposals
                    .retain(|_, proposal| discriminant(proposal) != discriminant(setting));
            }
            MatchEvent::Proposed(id, setting) if self.proposals.len() < MAX_VOTERS => {
                self.proposals.insert(*id, *setting);
            }
            MatchEvent::Sides(sides) => self.sides.clone_from(sides),
            MatchEvent::HiderCaught { hider, .. } => {
                if let Some(team) = self.sides.members.get_mut(hider) {
                    *team = Team::SEEKERS;
                    self.sides.add_to_count(*hider, 1);
                }
            }
            MatchEvent::Decided(result) => self.result = Some(result.clone()),
            MatchEvent::Cup(cup) => self.cup.clone_from(cup),
            MatchEvent::TwistVote(id, index) if self.twist_votes.len() < MAX_VOTERS => {
                self.twist_votes.insert(*id, *index);
            }
            _ => {}
        }
    }
}
