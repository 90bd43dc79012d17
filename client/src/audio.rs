//! Plays sounds, on a thread of its own. With no device, the game is silent and no slower.

use std::{
    num::NonZero,
    sync::{
        Once,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
};

use korok_assets::sound::{self, SAMPLE_RATE};
use korok_shared::protocol::KorokId;
use rodio::{DeviceSinkBuilder, Source, buffer::SamplesBuffer};

/// More than this many waiting would only be a din.
const MAX_WAITING: usize = 8;
const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).expect("the rate is not zero");

pub(crate) struct Audio {
    catches: SyncSender<(KorokId, f32)>,
}

impl Audio {
    pub(crate) fn new() -> Self {
        let (catches, waiting) = sync_channel(MAX_WAITING);
        thread::spawn(move || play(&waiting));
        Self { catches }
    }

    /// Plays a korok's laugh, at a volume from 0 to 1.
    pub(crate) fn catch(&self, korok: KorokId, volume: f32) {
        self.catches.try_send((korok, volume)).ok();
    }
}

fn play(catches: &Receiver<(KorokId, f32)>) {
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
    for (korok, volume) in catches {
        let samples = SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound::catch(korok.0));
        sink.mixer().add(samples.amplify(volume));
    }
}
