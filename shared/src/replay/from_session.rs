//! Records each round that a client's session goes through, from what that client is told.

use super::{Observation, Recorder, Replay, RoundContext, Standing};
use crate::{
    protocol::{Event, RacePhase},
    session::{Session, View},
};

/// At most this many events wait for the next step.
const MAX_PENDING_EVENTS: usize = 1024;

/// Follows a session, and gives a replay at the end of each round.
#[derive(Default)]
pub struct SessionRecorder {
    recorder: Option<Recorder>,
    pending: Vec<Event>,
    last_gust_serial: u64,
}

impl SessionRecorder {
    /// Notes an event that the session has been given.
    pub fn add_event(&mut self, event: &Event) {
        if self.recorder.is_some() && self.pending.len() < MAX_PENDING_EVENTS {
            self.pending.push(event.clone());
        }
    }

    /// Call this in each step. It returns the replay of a round that has just ended.
    pub fn step(&mut self, session: &Session, view: &View) -> Option<Replay> {
        let context = RoundContext {
            seed: session.world().seed(),
            season: session.season(),
            rules: session.rules(),
            contest: session.contest(),
            outfits: session.outfits(),
        };
        let gusts = &session.party().gusts;
        let last_serial = std::mem::replace(
            &mut self.last_gust_serial,
            gusts.back().map_or(0, |seen| seen.serial),
        );
        let events = std::mem::take(&mut self.pending);
        if let Some(recorder) = &mut self.recorder {
            for event in &events {
                recorder.add_event(event);
            }
            for seen in gusts.iter().filter(|seen| seen.serial > last_serial) {
                recorder.add_gust(seen.player, &seen.gust);
            }
        }

        if let RacePhase::Results(outcome) = &session.scoreboard().phase {
            let result = session.match_state().result.as_ref()?;
            return Some(self.recorder.take()?.finish(outcome, result, context));
        }
        if !self
            .recorder
            .as_ref()
            .is_some_and(|recorder| recorder.is_of(context))
        {
            self.recorder = Recorder::start(context);
        }
        let recorder = self
            .recorder
            .as_mut()
            .filter(|recorder| recorder.is_due(view.seconds))?;
        recorder.add_frame(view.seconds, &observe(session, view), context);
        None
    }
}

fn observe(session: &Session, view: &View) -> Observation {
    let party = session.party();
    let cues = view.cues.iter().copied().map(Standing::Cue);
    let puzzles = party.puzzles.values().cloned().map(Standing::Puzzle);
    let beacons = party
        .state
        .beacons
        .iter()
        .map(|(id, beacon)| Standing::Beacon(*id, *beacon));
    let disguises = session
        .hide()
        .disguises
        .iter()
        .map(|(id, disguise)| Standing::Disguise(*id, *disguise));
    Observation {
        players: [(session.player_id(), view.me)]
            .into_iter()
            .chain(view.players.clone())
            .collect(),
        koroks: view.koroks.clone(),
        standing: cues
            .chain(puzzles)
            .chain(beacons)
            .chain(disguises)
            .collect(),
    }
}
