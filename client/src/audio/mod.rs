//! Sound: what is to be heard, how it is mixed, and the device that plays it.
//!
//! ```text
//! session -> foley --------+-> Audio -> sound thread: synthesis -> device's thread: mixer
//! camera --> surroundings -+      `-> captions
//! ```
//!
//! Nothing here ever makes the game wait. With no device, all of it runs but the last two steps.

mod captions;
mod device;
mod foley;
mod limiter;
mod mixer;
mod rehearsal;
mod speaker;
mod surroundings;
#[cfg(test)]
mod tests;
mod voice;

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    },
    thread,
    time::Instant,
};

use glam::DVec3;
use korok_assets::sound::SoundEffect;
use korok_shared::lock;

pub(crate) use captions::Caption;
use captions::Captions;
use device::{CHECK_INTERVAL, Keeper};
pub(crate) use foley::{RaceSounds, sensor_pulse_seconds};
pub(crate) use mixer::Volumes;
use mixer::{Order, Stage};
pub use rehearsal::WorstCaseMix;
pub(crate) use surroundings::AmbientSounds;
use voice::Voice;

/// More than this many waiting to be synthesised would only be a din.
const MAX_WAITING: usize = 32;
const NO_SOUND: &str = "No sound device is working; sound returns when one is";

/// The way to the sound thread, which ends with the last clone.
#[derive(Clone)]
pub(crate) struct Audio {
    requests: SyncSender<Request>,
    stage: Arc<Mutex<Stage>>,
    captions: Arc<Mutex<Captions>>,
    trouble: Arc<Mutex<Option<&'static str>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Request {
    /// With no place, it is the listener's own.
    Play(SoundEffect, Option<DVec3>),
    Fanfare,
}

impl Audio {
    /// Nothing is heard, and no device is opened, until the [`AudioWorker`] is started.
    pub(crate) fn new() -> (Self, AudioWorker) {
        let (requests, waiting) = sync_channel(MAX_WAITING);
        let (stage, captions, trouble) = Default::default();
        let audio = Self {
            requests,
            stage,
            captions,
            trouble,
        };
        let backstage = AudioWorker {
            requests: waiting,
            stage: audio.stage.clone(),
            trouble: audio.trouble.clone(),
        };
        (audio, backstage)
    }

    #[cfg(test)]
    fn unheard() -> (Self, Receiver<Request>) {
        let (audio, backstage) = Self::new();
        (audio, backstage.requests)
    }

    /// Plays a sound of the listener's own, or of the interface.
    pub(crate) fn play(&self, sound: SoundEffect) {
        self.play_from(sound, None);
    }

    /// Plays a sound from a place in the world, if that is within earshot.
    fn play_from(&self, sound: SoundEffect, place: Option<DVec3>) {
        let ears = lock(&self.stage).listener.position;
        if place.is_none_or(|place| place.distance(ears) < sound.range_metres()) {
            lock(&self.captions).write(sound, place);
            self.requests.try_send(Request::Play(sound, place)).ok();
        }
    }

    pub(crate) fn set_volumes(&self, volumes: Volumes) {
        lock(&self.stage).volumes = volumes;
    }

    /// The clues that have lately been heard, `elapsed` seconds after the last call.
    pub(crate) fn captions(&self, elapsed: f64) -> Vec<Caption> {
        lock(&self.captions).current(elapsed)
    }

    /// Something to tell the player, once.
    pub(crate) fn take_warning(&self) -> Option<&'static str> {
        lock(&self.trouble).take()
    }
}

/// The sound thread's end of an [`Audio`].
pub(crate) struct AudioWorker {
    requests: Receiver<Request>,
    stage: Arc<Mutex<Stage>>,
    trouble: Arc<Mutex<Option<&'static str>>>,
}

impl AudioWorker {
    pub(crate) fn start(self) {
        thread::spawn(move || serve(&self.requests, self.stage, &self.trouble));
    }
}

fn serve(requests: &Receiver<Request>, stage: Arc<Mutex<Stage>>, trouble: &Mutex<Option<&str>>) {
    let (mut keeper, mut check_due) = (Keeper::new(stage, speaker::open), Instant::now());
    for take in 0.. {
        if Instant::now() >= check_due {
            if keeper.check() {
                tracing::warn!("{NO_SOUND}");
                *lock(trouble) = Some(NO_SOUND);
            }
            check_due = Instant::now() + CHECK_INTERVAL;
        }
        match requests.recv_timeout(check_due.saturating_duration_since(Instant::now())) {
            Ok(request) => keeper.send(|| request.order(take)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

impl Request {
    /// Does the synthesis, which is too slow for the device's own thread.
    fn order(self, take: u64) -> Order {
        match self {
            Self::Play(sound, place) => Order::Play(Voice::new(sound, place, take)),
            Self::Fanfare => Order::Fanfare,
        }
    }
}
