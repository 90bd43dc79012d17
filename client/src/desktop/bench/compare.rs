//! `--compare`: repeats the run with one thing changed at a time, and reports ratios with targets.
//!
//! The baseline is `--grass all`, which draws every blade of the field.

use std::fmt;

use serde::Serialize;

use super::{
    benchmark::Benchmark,
    camera_path::CameraPath,
    picture::PictureSummary,
    ratio::{
        BenchTargetCheck, MeasurementPair, MeasurementUnit,
        RatioTarget::{AtLeast, AtMost, Under},
    },
    stats::{FlightStats, RunStats},
};
use crate::{
    render::{GraphicsOptions, GrassMode, QualityLevel},
    viewpoints::ViewName,
};

const DENSE_FIELD_BLADES: u32 = 50_000_000;
/// The baseline is slow and steady, so it is timed over this many times fewer frames.
const BASELINE_FRAME_DIVISOR: u32 = 4;
/// A flight is timed over this many times more frames, because it looks for the rare slow one.
const FLIGHT_FRAME_MULTIPLIER: u32 = 3;

/// The table that `--compare` prints.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct ComparisonTable(Vec<BenchTargetCheck>);

impl ComparisonTable {
    /// Runs every variation of a benchmark that has just produced `stats`.
    pub(super) fn measure(
        benchmark: Benchmark,
        stats: &RunStats,
        frames: Option<u32>,
    ) -> anyhow::Result<Self> {
        let variations = BaselineRuns::measure(benchmark, frames)?;
        let mut checks = variations.baseline_checks(stats);
        checks.extend(variations.scaling_checks(stats));
        checks.extend(flight_checks(&variations.flight));
        Ok(Self(checks))
    }
}

impl fmt::Display for ComparisonTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        BenchTargetCheck::write_headings(out)?;
        for check in &self.0 {
            write!(out, "\n{check}")?;
        }
        write!(
            out,
            "\nThe targets are set for the default view, quality, size and grass."
        )
    }
}

/// The measurements that the main run is compared with.
struct BaselineRuns {
    main_picture: PictureSummary,
    baseline_picture: PictureSummary,
    no_grass_picture: PictureSummary,
    flight: FlightStats,
    baseline: RunStats,
    dense_field: RunStats,
    forest: RunStats,
    vista: RunStats,
    low_at_half_size: RunStats,
}

impl BaselineRuns {
    fn measure(mut main: Benchmark, frames: Option<u32>) -> anyhow::Result<Self> {
        let Benchmark {
            gpu,
            path,
            graphics,
            ..
        } = main;
        let main_picture = main.first_picture()?;
        tracing::info!("Timing a flight");
        let flight = main.time_flight(frames.map(|count| FLIGHT_FRAME_MULTIPLIER * count))?;
        // Only one renderer is kept in memory at a time.
        drop(main);

        let run =
            |name: &str, path: &CameraPath, graphics: GraphicsOptions, frames: Option<u32>| {
                tracing::info!("Timing {name}");
                let mut benchmark = Benchmark::new(gpu, path, &graphics)?;
                anyhow::Ok((benchmark.time_run(frames)?, benchmark.first_picture()?))
            };
        let with_grass = |grass: GrassMode| GraphicsOptions { grass, ..graphics };

        let fewer_frames = frames.map(|count| count.div_ceil(BASELINE_FRAME_DIVISOR));
        let (baseline, baseline_picture) = run(
            "the baseline",
            path,
            with_grass(GrassMode::All),
            fewer_frames,
        )?;
        let no_grass_picture =
            Benchmark::new(gpu, path, &with_grass(GrassMode::Off))?.first_picture()?;

        let dense = GraphicsOptions {
            blades: Some(DENSE_FIELD_BLADES),
            ..graphics
        };
        let (dense_field, _) = run("50 million blades", path, dense, frames)?;

        let path_of = |view: ViewName| CameraPath::find(view, &path.world);
        let (forest, _) = run("the forest", &path_of(ViewName::Forest), graphics, frames)?;
        let (vista, _) = run("the vista", &path_of(ViewName::Vista), graphics, frames)?;

        let low = GraphicsOptions {
            quality: Some(QualityLevel::Low),
            size: graphics.size.scaled(50),
            ..graphics
        };
        let (low_at_half_size, _) = run("low, at half the size", path, low, frames)?;
        Ok(Self {
            main_picture,
            baseline_picture,
            no_grass_picture,
            flight,
            baseline,
            dense_field,
            forest,
            vista,
            low_at_half_size,
        })
    }

    /// Checks that the grass is much faster than the baseline's, and looks the same.
    fn baseline_checks(&self, main: &RunStats) -> Vec<BenchTargetCheck> {
        let difference = self.main_picture.mean_difference(&self.baseline_picture);
        let difference = MeasurementPair {
            values: [Some(255.0 * difference), Some(255.0)],
            unit: MeasurementUnit::Levels,
        };
        vec![
            BenchTargetCheck::new(
                "grass passes: baseline / this",
                grass_times(&self.baseline, main),
                AtLeast(8.0),
            ),
            BenchTargetCheck::new(
                "near grass cover: this / baseline",
                grass_cover(&self.main_picture, &self.baseline_picture),
                AtLeast(0.9),
            ),
            BenchTargetCheck::new(
                "near grass cover: off / baseline",
                grass_cover(&self.no_grass_picture, &self.baseline_picture),
                Under(0.9),
            ),
            BenchTargetCheck::new("mean difference at 160x90", difference, Under(0.03)),
            BenchTargetCheck::new(
                "frame: baseline / this",
                frame_times(&self.baseline, main),
                AtLeast(3.0),
            ),
        ]
    }

    /// Checks how the cost changes with the number of blades, the view and the quality.
    fn scaling_checks(&self, main: &RunStats) -> Vec<BenchTargetCheck> {
        vec![
            BenchTargetCheck::new(
                "grass passes: 50 million / this",
                grass_times(&self.dense_field, main),
                AtMost(3.0),
            ),
            BenchTargetCheck::new(
                "frame: forest / this",
                frame_times(&self.forest, main),
                AtMost(1.3),
            ),
            BenchTargetCheck::new(
                "frame: vista / this",
                frame_times(&self.vista, main),
                AtMost(1.3),
            ),
            BenchTargetCheck::new(
                "frame: this / low at half size",
                frame_times(main, &self.low_at_half_size),
                AtLeast(5.0),
            ),
        ]
    }
}

/// Checks that streaming the land causes no stutter, and keeps up with a flying player.
fn flight_checks(flight: &FlightStats) -> Vec<BenchTargetCheck> {
    let stutter = MeasurementPair {
        values: [Some(flight.frame_ms.p99), Some(flight.frame_ms.median)],
        unit: MeasurementUnit::Milliseconds,
    };
    let missing_land = MeasurementPair {
        values: [flight.frames_without_land, flight.frames].map(|count| Some(f64::from(count))),
        unit: MeasurementUnit::Frames,
    };
    vec![
        BenchTargetCheck::new("frame at 40 m/s: p99 / median", stutter, AtMost(1.3)),
        BenchTargetCheck::new("frames at 40 m/s: no land / all", missing_land, AtMost(0.0)),
    ]
}

fn grass_times(numerator: &RunStats, denominator: &RunStats) -> MeasurementPair {
    MeasurementPair {
        values: [numerator, denominator].map(|stats| stats.passes_ms.grass_ms()),
        unit: MeasurementUnit::Milliseconds,
    }
}

fn frame_times(numerator: &RunStats, denominator: &RunStats) -> MeasurementPair {
    MeasurementPair {
        values: [numerator, denominator].map(|stats| Some(stats.frame_ms.mean)),
        unit: MeasurementUnit::Milliseconds,
    }
}

fn grass_cover(numerator: &PictureSummary, denominator: &PictureSummary) -> MeasurementPair {
    MeasurementPair {
        values: [numerator, denominator].map(|picture| Some(picture.near_grass_pixels? as f64)),
        unit: MeasurementUnit::Pixels,
    }
}
