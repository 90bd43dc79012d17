//! What a run of frames cost.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::render::{GpuFrameStats, TIMED_PASS_NAMES};

#[derive(Clone, Serialize)]
pub(super) struct Figures {
    pub frames: u32,
    pub frame_ms: Spread,
    pub passes_ms: Passes,
    pub blades_in_field: u32,
    pub blades_drawn: u64,
    pub triangles: u64,
    /// Pipelines, buffers, textures and the like, in all the timed frames together.
    pub made_in_steady_frames: u64,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Spread {
    pub median: f64,
    pub p99: f64,
}

/// The median of each of [`TIMED_PASS_NAMES`], in milliseconds. None without timestamps.
#[derive(Clone, Copy)]
pub(super) struct Passes([Option<f64>; TIMED_PASS_NAMES.len()]);

/// The least of `values` that `share` of them are no greater than.
pub(super) fn percentile(share: f64, values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
        .get(((share * values.len() as f64).ceil() as usize).checked_sub(1)?)
        .copied()
}

impl Spread {
    pub(super) fn of(ms: &[f64]) -> Self {
        let [median, p99] = [0.5, 0.99].map(|it| percentile(it, ms.to_vec()).unwrap_or_default());
        Self { median, p99 }
    }
}

impl Passes {
    pub(super) fn of(readings: &[GpuFrameStats]) -> Self {
        Self(std::array::from_fn(|stage| {
            percentile(
                0.5,
                readings.iter().filter_map(|it| Some(it.pass_ms?[stage])),
            )
        }))
    }

    fn named(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        TIMED_PASS_NAMES.into_iter().zip(self.0)
    }

    /// Its compute and its draw together.
    pub(super) fn grass(&self) -> Option<f64> {
        self.named().find(|&(name, _)| name == "grass")?.1
    }
}

impl Serialize for Passes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.named())
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Spread { median, p99 } = self.frame_ms;
        writeln!(
            out,
            "Frame        {median:.2} ms, and {p99:.2} at the 99th percentile of {}",
            self.frames
        )?;
        if self.passes_ms.grass().is_none() {
            writeln!(out, "  This adapter cannot time passes.")?;
        }
        for (name, ms) in self.passes_ms.named() {
            ms.into_iter()
                .try_for_each(|ms| writeln!(out, "  {name:<11}{ms:.2} ms"))?;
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
            self.made_in_steady_frames
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_99th_percentile_passes_over_one_slow_frame_in_a_hundred_but_not_two() {
        let spread = |slow: usize| Spread::of(&[vec![50.0; slow], vec![10.0; 100 - slow]].concat());
        assert_eq!((spread(1).median, spread(1).p99), (10.0, 10.0));
        assert_eq!((spread(2).median, spread(2).p99), (10.0, 50.0));
        assert_eq!(Spread::of(&[7.0]).p99, 7.0);
    }
}
