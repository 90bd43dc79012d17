//! Records each round of a room that has been asked to, and hands its replay to the driver.

use korok_shared::{
    protocol::{Event, RacePhase, party::PartyEvent},
    replay::Recorder,
};

use super::{Room, RoomOutput};

impl Room {
    /// Call this after each tick.
    pub(super) fn record_frame(&mut self) {
        let seconds = self.game.now().seconds();
        if let Some(recorder) = self
            .recorder
            .as_mut()
            .filter(|recorder| recorder.is_due(seconds))
        {
            recorder.add_frame(
                seconds,
                &self.game.observe(),
                self.game.round_context(&self.game.outfits()),
            );
        }
    }

    pub(super) fn record_event(&mut self, event: &Event) {
        if !self.records_replays {
            return;
        }
        match (event, &mut self.recorder) {
            (Event::Phase(phase), _) => self.record_phase(phase),
            (Event::Party(PartyEvent::Gusted(player, gust)), Some(recorder)) => {
                recorder.add_gust(*player, gust);
            }
            (_, Some(recorder)) => recorder.add_event(event),
            (_, None) => {}
        }
    }

    fn record_phase(&mut self, phase: &RacePhase) {
        let outfits = self.game.outfits();
        let context = self.game.round_context(&outfits);
        let recorder = std::mem::replace(&mut self.recorder, Recorder::start(context));
        if let (Some(recorder), RacePhase::Results(outcome), Some(result)) =
            (recorder, phase, &self.game.match_state().result)
        {
            self.outputs.push(RoomOutput::SaveReplay(Box::new(
                recorder.finish(outcome, result, context),
            )));
        }
    }
}
