//! Follows a session on the client's own task: plays its sounds, and records its rounds.
//!
//! Both therefore keep time at any frame rate, and while the window is hidden.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use korok_shared::{
    protocol::Event,
    replay::{Replay, SessionRecorder},
    session::{Session, View},
};

use crate::{
    audio::{Audio, RaceSounds},
    net::SessionObserver,
};

/// At most this many replays wait for a window that is not drawing. Later ones are dropped.
const MAX_WAITING_REPLAYS: usize = 16;

pub(super) struct GameObserver {
    sounds: RaceSounds,
    recorder: SessionRecorder,
    replays: SyncSender<Replay>,
}

impl GameObserver {
    /// Returns a function that makes the observer of a session, and where its replays will arrive.
    pub(super) fn prepare(
        audio: Audio,
    ) -> (
        impl FnOnce(&Session) -> Self + Send + 'static,
        Receiver<Replay>,
    ) {
        let (replays, receiver) = sync_channel(MAX_WAITING_REPLAYS);
        let make = |session: &Session| Self {
            sounds: RaceSounds::new(audio, session.player_id()),
            recorder: SessionRecorder::default(),
            replays,
        };
        (make, receiver)
    }
}

impl SessionObserver for GameObserver {
    fn on_step(&mut self, session: &Session, view: &View) {
        let sounds = &mut self.sounds;
        // A player whose slot expired before they reconnected has a new id.
        sounds.local_player = session.player_id();
        sounds.season = session.season();
        sounds.has_sensor = !session.contest().is_hide_and_seek();
        sounds.update(session.scoreboard(), view, session.world());
        sounds.update_music(session.contest(), session.rules(), view);
        sounds.update_party(session.party(), view);
        if let Some(replay) = self.recorder.step(session, view) {
            self.replays.try_send(replay).ok();
        }
    }

    fn on_event(&mut self, event: &Event) {
        self.sounds.play_event(event);
        self.recorder.add_event(event);
    }
}
