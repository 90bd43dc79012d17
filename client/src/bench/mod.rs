//! `korok bench`: what frames cost, with no window and no server.

mod compare;
mod figures;
mod likeness;
mod trial;

use std::time::Instant;

use clap::{Args, value_parser};
use korok_server::print;
use korok_shared::world::{Seed, World};
use serde::Serialize;

use crate::{
    render::{Gpu, GraphicsOptions},
    viewpoints::ViewName,
};
use compare::Comparison;
use figures::Figures;
use trial::{Course, Trial};

#[derive(Args)]
#[group(id = "bench")]
#[command(about = None, long_about = None)]
pub(crate) struct Options {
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

#[derive(Serialize)]
struct Report {
    adapter: String,
    #[serde(flatten)]
    figures: Figures,
    /// From opening the adapter to the end of the first frame that has all its land.
    first_frame_ms: f64,
    /// Resident, at the end of the path.
    memory_mb: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compare: Option<Comparison>,
}

pub(crate) fn run(options: &Options, graphics: &GraphicsOptions) -> anyhow::Result<()> {
    let world = World::new(&options.seed);
    let course = Course::find(options.view, &world);

    let began = Instant::now();
    Gpu::run_headless(|gpu| measure(gpu, &course, began, options, graphics))
}

fn measure(
    gpu: &Gpu,
    course: &Course,
    began: Instant,
    options: &Options,
    graphics: &GraphicsOptions,
) -> anyhow::Result<()> {
    let mut trial = Trial::new(gpu, course, graphics)?;
    let first_frame_ms = 1000.0 * began.elapsed().as_secs_f64();
    let figures = trial.run(options.frames)?;
    let memory_mb = memory_stats::memory_stats().map(|it| it.physical_mem as f64 / 1e6);

    let compare = options
        .compare
        .then(|| Comparison::run(trial, &figures, options.frames));
    let compare = compare.transpose()?;
    let report = Report {
        adapter: gpu.adapter_description(),
        figures,
        first_frame_ms,
        memory_mb,
        compare,
    };
    if options.json {
        print(serde_json::to_string(&report)?);
    } else {
        print(report);
    }
    Ok(())
}

impl std::fmt::Display for Report {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(out, "Adapter      {}\n{}", self.adapter, self.figures)?;
        write!(out, "First frame  after {:.0} ms", self.first_frame_ms)?;
        self.memory_mb
            .iter()
            .try_for_each(|it| write!(out, "\nMemory       {it:.0} MB"))?;
        self.compare
            .iter()
            .try_for_each(|it| write!(out, "\n\n{it}"))
    }
}
