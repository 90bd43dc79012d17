//! The statistics of a run of frames: medians, percentiles and counts.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::render::{GpuFrameStats, TIMED_PASS_NAMES};

/// What a run along the path cost. The field names are keys of `--json`.
#[derive(Serialize)]
pub(super) struct RunStats {
    pub frames: u32,
    pub frame_ms: FrameTimes,
    pub passes_ms: PassTimes,
    pub blades_in_field: u32,
    pub blades_drawn: u64,
    pub triangles: u64,
    /// How many pipelines, buffers, textures and the like all the timed frames created together.
    #[serde(rename = "made_in_steady_frames")]
    pub gpu_objects_created: u64,
}

/// What a flight along the path cost.
pub(super) struct FlightStats {
    pub frames: u32,
    pub frame_ms: FrameTimes,
    /// How many frames showed only mist, because the land had not kept up. Such frames are cheap,
    /// so their times mean nothing.
    pub frames_without_land: u32,
}

/// The times of whole frames, in milliseconds.
#[derive(Clone, Copy, Serialize)]
pub(super) struct FrameTimes {
    pub median: f64,
    /// This also counts the passes that most frames keep from an earlier one.
    pub mean: f64,
    pub p99: f64,
}

impl FrameTimes {
    pub(super) fn from_samples(samples_ms: &[f64]) -> Self {
        Self {
            median: median(samples_ms.iter().copied()).unwrap_or_default(),
            mean: mean(samples_ms.iter().copied()).unwrap_or_default(),
            p99: percentile(0.99, samples_ms.iter().copied()).unwrap_or_default(),
        }
    }
}

/// The mean time of each of [`TIMED_PASS_NAMES`], in milliseconds. Each is `None` on an adapter
/// that has no timestamp queries.
pub(super) struct PassTimes([Option<f64>; TIMED_PASS_NAMES.len()]);

impl PassTimes {
    pub(super) fn from_profiles(profiles: &[GpuFrameStats]) -> Self {
        Self(std::array::from_fn(|pass| {
            let timed_frames = profiles.iter().filter_map(|profile| profile.pass_ms);
            mean(timed_frames.map(|pass_ms| pass_ms[pass]))
        }))
    }

    /// The time of the grass, which covers both its compute pass and its draw.
    pub(super) fn grass_ms(&self) -> Option<f64> {
        let (_, ms) = self.by_name().find(|&(name, _)| name == "grass")?;
        ms
    }

    fn by_name(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        TIMED_PASS_NAMES.into_iter().zip(self.0)
    }
}

impl Serialize for PassTimes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.by_name())
    }
}

impl fmt::Display for RunStats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FrameTimes { median, mean, p99 } = self.frame_ms;
        writeln!(
            out,
            "Frame        {median:.2} ms, {mean:.2} on average, and {p99:.2} at the 99th percentile of {}",
            self.frames
        )?;
        if self.passes_ms.grass_ms().is_none() {
            writeln!(out, "  This adapter cannot time passes.")?;
        }
        for (name, ms) in self.passes_ms.by_name() {
            if let Some(ms) = ms {
                writeln!(out, "  {name:<11}{ms:.2} ms")?;
            }
        }
        writeln!(
            out,
            "Blades       {} drawn, of {}",
            self.blades_drawn, self.blades_in_field
        )?;
        writeln!(out, "Triangles    {}", self.triangles)?;
        write!(
            out,
            "Made         {} GPU objects in those frames",
            self.gpu_objects_created
        )
    }
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    percentile(0.5, values)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<_> = values.collect();
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The nearest-rank percentile: the least value that `fraction` of the values are no greater than.
fn percentile(fraction: f64, values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_by(f64::total_cmp);
    let rank = (fraction * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.checked_sub(1)?).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hundred frames, of which `slow_count` take 50 ms and the rest take 10 ms.
    fn hundred_frames(slow_count: usize) -> FrameTimes {
        let mut samples_ms = [10.0; 100];
        samples_ms[..slow_count].fill(50.0);
        FrameTimes::from_samples(&samples_ms)
    }

    #[test]
    fn the_99th_percentile_ignores_one_slow_frame_in_a_hundred_but_not_two() {
        assert_eq!(hundred_frames(1).median, 10.0);
        assert_eq!(hundred_frames(1).p99, 10.0);
        assert_eq!(hundred_frames(2).median, 10.0);
        assert_eq!(hundred_frames(2).p99, 50.0);
    }

    #[test]
    fn a_single_frame_is_its_own_99th_percentile() {
        assert_eq!(FrameTimes::from_samples(&[7.0]).p99, 7.0);
    }
}
