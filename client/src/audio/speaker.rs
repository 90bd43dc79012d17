//! The system's default output, through rodio.

use std::{num::NonZero, time::Duration};

use korok_assets::sound::SAMPLE_RATE;
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source, cpal::BufferSize,
};

use super::device::Feed;

const CHANNELS: ChannelCount = NonZero::new(2).expect("there are two ears");
const RATE: SampleRate = NonZero::new(SAMPLE_RATE).expect("the rate is not zero");
/// About 23 ms: a footstep is not late, and a busy machine still keeps up.
const BUFFER_FRAMES: u32 = 1024;

pub(super) fn open(feed: Feed) -> Option<MixerDeviceSink> {
    // ALSA would otherwise print eight lines at every try.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();

    let vitals = feed.vitals.clone();
    let device = DeviceSinkBuilder::from_default_device().ok()?;
    // If the device will not have these, rodio falls back on its own and converts.
    let device = device.with_channels(CHANNELS).with_sample_rate(RATE);
    let device = device.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
    let device = device.with_error_callback(move |error| vitals.report_error(error.kind()));
    let mut sink = device.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    sink.mixer().add(feed);
    Some(sink)
}

impl Source for Feed {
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
