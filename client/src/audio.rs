//! Plays sounds, on a thread of its own. With no device, the game is silent and no slower.

use std::{
    num::NonZero,
    sync::{
        Once,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
};

use korok_assets::sound::{SAMPLE_RATE, Sound};
use korok_shared::protocol::Warmth;
use rodio::{DeviceSinkBuilder, Source, buffer::SamplesBuffer};

/// More than this many waiting would only be a din.
const MAX_WAITING: usize = 8;
const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).expect("the rate is not zero");

/// The time between two beats of the sensor, which is seen as well as heard.
pub(crate) fn pulse_seconds(warmth: Warmth) -> f64 {
    match warmth {
        Warmth::Cold => 3.0,
        Warmth::Warm => 1.2,
        Warmth::Hot => 0.5,
    }
}

pub(crate) struct Audio {
    sounds: SyncSender<(Sound, f32)>,
}

impl Audio {
    pub(crate) fn new() -> Self {
        let (sounds, waiting) = sync_channel(MAX_WAITING);
        thread::spawn(move || serve(&waiting));
        Self { sounds }
    }

    /// Plays a sound at a volume from 0 to 1.
    pub(crate) fn play(&self, sound: Sound, volume: f32) {
        self.sounds.try_send((sound, volume)).ok();
    }
}

fn serve(sounds: &Receiver<(Sound, f32)>) {
    // A failing device can report hundreds of errors a second.
    static SAID: Once = Once::new();
    let complain = |_| SAID.call_once(|| tracing::warn!("the sound device is failing"));
    let opened = DeviceSinkBuilder::from_default_device()
        .and_then(|device| device.with_error_callback(complain).open_sink_or_fallback());
    let Ok(mut sink) = opened else {
        tracing::info!("there is no sound device, so the game is silent");
        return;
    };
    sink.log_on_drop(false);
    for (sound, volume) in sounds {
        let samples = SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound.samples());
        sink.mixer().add(samples.amplify(volume));
    }
}
