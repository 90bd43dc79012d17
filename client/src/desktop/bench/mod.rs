//! `korok bench`: measures what frames cost, with no window and no server.

mod benchmark;
mod camera_path;
mod compare;
mod picture;
mod ratio;
mod stats;

use std::fmt;

use clap::{Args, value_parser};
use korok_server::print;
use korok_shared::world::{Seed, World};
use serde::Serialize;

use super::climate::ClimateOptions;
use crate::{
    platform::Instant,
    render::{Gpu, GraphicsOptions},
    viewpoints::ViewName,
};
use benchmark::Benchmark;
use camera_path::CameraPath;
use compare::ComparisonTable;
use stats::RunStats;

#[derive(Args)]
#[group(id = "bench")]
#[command(about = None, long_about = None)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the text of --help"
)]
pub(crate) struct BenchOptions {
    /// Any number or text
    #[arg(
        long,
        value_name = "S",
        allow_hyphen_values = true,
        default_value = "2"
    )]
    seed: Seed,
    /// Where in the world the path starts
    #[arg(
        long,
        value_name = "NAME",
        ignore_case = true,
        default_value = "meadow"
    )]
    view: ViewName,
    #[command(flatten)]
    climate: ClimateOptions,
    /// How many frames to time, spread along the path; about ten seconds' worth if not given
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Also time the baseline's grass, more blades, other views, low and a flight, and print ratios
    #[arg(long)]
    compare: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What the command prints. The field names are the keys of `--json`.
#[derive(Serialize)]
struct BenchReport {
    adapter: String,
    #[serde(flatten)]
    stats: RunStats,
    /// The time from opening the adapter to the end of the first frame that has all its land.
    first_frame_ms: f64,
    /// The process's resident memory at the end of the path.
    memory_mb: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compare: Option<ComparisonTable>,
}

pub(crate) fn run(options: &BenchOptions, graphics: &GraphicsOptions) -> anyhow::Result<()> {
    let world = World::new(&options.seed);
    let mut path = CameraPath::find(options.view, &world);
    options.climate.apply(&mut path.start.contents);

    let start = Instant::now();
    Gpu::run_headless(|gpu| {
        let report = measure(gpu, &path, start, options, graphics)?;
        if options.json {
            print(serde_json::to_string(&report)?);
        } else {
            print(report);
        }
        Ok(())
    })
}

/// Runs the benchmark. `start` is the moment just before the adapter was opened.
fn measure(
    gpu: &Gpu,
    path: &CameraPath,
    start: Instant,
    options: &BenchOptions,
    graphics: &GraphicsOptions,
) -> anyhow::Result<BenchReport> {
    let mut benchmark = Benchmark::new(gpu, path, graphics)?;
    let first_frame_ms = 1000.0 * start.elapsed().as_secs_f64();
    let stats = benchmark.time_run(options.frames)?;
    let memory_mb = memory_stats::memory_stats().map(|memory| memory.physical_mem as f64 / 1e6);
    let compare = if options.compare {
        Some(ComparisonTable::measure(benchmark, &stats, options.frames)?)
    } else {
        None
    };
    Ok(BenchReport {
        adapter: gpu.adapter_description(),
        stats,
        first_frame_ms,
        memory_mb,
        compare,
    })
}

impl fmt::Display for BenchReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "Adapter      {}", self.adapter)?;
        writeln!(out, "{}", self.stats)?;
        write!(out, "First frame  after {:.0} ms", self.first_frame_ms)?;
        if let Some(memory_mb) = self.memory_mb {
            write!(out, "\nMemory       {memory_mb:.0} MB")?;
        }
        if let Some(comparison) = &self.compare {
            write!(out, "\n\n{comparison}")?;
        }
        Ok(())
    }
}
