//! Opens the system's default output device, through rodio.

use std::{num::NonZero, time::Duration};

use korok_assets::sound::SAMPLE_RATE;
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source, cpal::BufferSize,
};

use super::stream::MixerStream;

const CHANNELS: ChannelCount = NonZero::new(2).expect("two is not zero");
const RATE: SampleRate = NonZero::new(SAMPLE_RATE).expect("the rate is not zero");
/// About 23 ms: short enough that a footstep is not late, and long enough for a busy machine.
const BUFFER_FRAMES: u32 = 1024;

/// Starts playing `stream`, which continues until the returned sink is dropped.
pub(super) fn open_default_device(stream: MixerStream) -> Option<MixerDeviceSink> {
    crate::platform::silence_audio_driver_logs();

    let health = stream.health.clone();
    // If the device refuses this format, rodio falls back on another and converts to it.
    let mut sink = DeviceSinkBuilder::from_default_device()
        .ok()?
        .with_channels(CHANNELS)
        .with_sample_rate(RATE)
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |error| health.report_error(error.kind()))
        .open_sink_or_fallback()
        .ok()?;
    sink.log_on_drop(false);
    sink.mixer().add(stream);
    Some(sink)
}

impl Source for MixerStream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
