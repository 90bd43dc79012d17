//! Joins the types of party rules to [`Event`], which carries them.

use super::{
    messages::Event,
    party::{Catch, KorokSource, PartyEvent, PartyState},
    phase::RacePhase,
};

impl From<PartyEvent> for Event {
    fn from(event: PartyEvent) -> Self {
        Self::Party(event)
    }
}

impl From<Catch> for Event {
    fn from(catch: Catch) -> Self {
        match catch.source {
            KorokSource::Hidden(kind) => Self::Caught {
                player: catch.player,
                korok: catch.korok,
                kind,
                hinted: catch.hinted,
                position: catch.position,
                tick: catch.tick,
            },
            KorokSource::Puzzle(_) | KorokSource::Loose(_) => PartyEvent::Caught(catch).into(),
        }
    }
}

impl Event {
    /// The catch that this event tells of, if it tells of one.
    #[doc(hidden)]
    pub fn as_catch(&self) -> Option<Catch> {
        match *self {
            Self::Party(PartyEvent::Caught(catch)) => Some(catch),
            Self::Caught {
                player,
                korok,
                kind,
                hinted,
                position,
                tick,
            } => Some(Catch {
                player,
                korok,
                companion: None,
                source: KorokSource::Hidden(kind),
                hinted,
                position,
                tick,
            }),
            _ => None,
        }
    }
}

impl PartyState {
    /// Makes the change that `event` describes.
    pub fn apply(&mut self, event: &Event) {
        if let Some(catch) = event.as_catch() {
            self.add_catch(&catch);
        }
        match event {
            Event::Gathered(_) => *self = Self::default(),
            Event::Left(id) => self.remove_player(*id),
            Event::Phase(RacePhase::Results(_)) => {
                self.loose.clear();
                self.beacons.clear();
            }
            Event::Found { korok, .. } => {
                if let Some(loose) = self.loose.get_mut(korok) {
                    loose.is_touched = true;
                }
            }
            Event::Party(event) => self.apply_party_event(event),
            _ => {}
        }
    }
}
