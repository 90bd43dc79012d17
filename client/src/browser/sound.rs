//! Carries the game's sound to a mixer that runs in a Worker of its own.
//!
//! The mixer feeds the browser's audio thread directly, so a long frame is never heard.

use std::{io, time::Duration};

use korok_assets::sound::SAMPLE_RATE;
use korok_shared::{lock, protocol::codec};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{
    audio::{AudioOutput, AudioRequest, Mixer, MixerParams},
    platform::{interval, spawn_async},
};

const UPDATE_INTERVAL: Duration = Duration::from_millis(16);

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = enableSound)]
    fn enable_sound(sample_rate: u32);
    #[wasm_bindgen(js_name = sendToMixer)]
    fn send_to_mixer(update: Vec<u8>);
}

/// What has changed since the mixer last heard from the game.
#[derive(Serialize, Deserialize)]
struct MixerUpdate {
    params: MixerParams,
    requests: Vec<AudioRequest>,
}

/// Starts sending. The page drops what is sent until a click or a key has allowed it sound.
pub(super) fn start(output: AudioOutput) -> io::Result<()> {
    enable_sound(SAMPLE_RATE);
    spawn_async("sound", async move {
        let mut updates = interval(UPDATE_INTERVAL);
        loop {
            updates.tick().await;
            let update = MixerUpdate {
                params: *lock(&output.params),
                requests: output.requests.try_iter().collect(),
            };
            send_to_mixer(codec::encode(&update));
        }
    })?;
    Ok(())
}

/// The mixer, as the sound Worker holds it.
#[wasm_bindgen]
pub struct WorkerMixer {
    mixer: Mixer,
    params: MixerParams,
    effects_played: u64,
}

#[wasm_bindgen]
impl WorkerMixer {
    /// Starts from the game's first update.
    #[wasm_bindgen(constructor)]
    pub fn new(update: &[u8]) -> Self {
        let MixerUpdate { params, .. } = codec::decode_trusted(update);
        Self {
            mixer: Mixer::new(&params),
            params,
            effects_played: 0,
        }
    }

    pub fn update(&mut self, update: &[u8]) {
        let MixerUpdate { params, requests } = codec::decode_trusted(update);
        self.params = params;
        for request in requests {
            self.mixer.apply(request.into_command(self.effects_played));
            self.effects_played += 1;
        }
    }

    /// Returns the next `block_count` blocks, with left and right samples interleaved.
    pub fn mix(&mut self, block_count: usize) -> Vec<f32> {
        let blocks = (0..block_count).flat_map(|_| self.mixer.next_block(&self.params));
        blocks.flat_map(|frame| frame.to_array()).collect()
    }
}
