//! `--compare`: the same run again with one thing changed at a time, as ratios with targets.

use std::fmt;

use serde::Serialize;

use super::{
    figures::Figures,
    trial::{Course, Trial},
};
use crate::{
    render::{GraphicsOptions, GrassMode, Quality},
    viewpoints::ViewName,
};

const MANY_BLADES: u32 = 50_000_000;
/// The units that come in whole numbers.
const COUNTED: [&str; 2] = ["pixels", "frames"];
/// The baseline is slow and steady, so it is timed over this many times fewer frames.
const BASELINE_THRIFT: u32 = 4;
/// A flight has this many times as many, since it is the rare slow frame that is looked for.
const FLIGHT_LENGTH: u32 = 3;

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Comparison(Vec<Row>);

#[derive(Serialize)]
struct Row {
    measure: &'static str,
    /// The ratio is the first over the second. None for what cannot be measured here.
    values: [Option<f64>; 2],
    unit: &'static str,
    ratio: Option<f64>,
    #[serde(flatten)]
    target: Target,
    met: Option<bool>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
}

impl Comparison {
    /// `usual` is what `trial` has just run at.
    pub(super) fn run(
        mut trial: Trial,
        usual: &Figures,
        frames: Option<u32>,
    ) -> anyhow::Result<Self> {
        use Target::{AtLeast, AtMost, Under};
        let (gpu, course, graphics) = (trial.gpu, trial.course, trial.graphics);
        let picture = trial.picture()?;
        tracing::info!("Timing a flight");
        let flight = trial.fly(frames.map(|it| FLIGHT_LENGTH * it))?;
        drop(trial);

        let changed =
            |what: &str, course: &Course, graphics: GraphicsOptions, frames: Option<u32>| {
                tracing::info!("Timing {what}");
                let mut trial = Trial::new(gpu, course, &graphics)?;
                anyhow::Ok((trial.run(frames)?, trial.picture()?))
            };
        let grass = |grass: GrassMode| GraphicsOptions { grass, ..graphics };
        let few = frames.map(|it| it.div_ceil(BASELINE_THRIFT));
        let (baseline, every_blade) = changed("the baseline", course, grass(GrassMode::All), few)?;
        let bare = Trial::new(gpu, course, &grass(GrassMode::Off))?.picture()?;
        let blades = Some(MANY_BLADES);
        let (dense, _) = changed(
            "50 million blades",
            course,
            GraphicsOptions { blades, ..graphics },
            frames,
        )?;
        let elsewhere = |what: &str, view: ViewName| {
            changed(what, &Course::find(view, &course.world), graphics, frames)
        };
        let (forest, _) = elsewhere("the forest", ViewName::Forest)?;
        let (vista, _) = elsewhere("the vista", ViewName::Vista)?;
        let low = GraphicsOptions {
            quality: Some(Quality::Low),
            size: graphics.size.scaled(50),
            ..graphics
        };
        let (low, _) = changed("low, at half the size", course, low, frames)?;

        let grass = |pair: [&Figures; 2]| (pair.map(|it| it.passes_ms.grass()), "ms");
        let frame = |pair: [&Figures; 2]| (pair.map(|it| Some(it.frame_ms.median)), "ms");
        let cover = |pixels: Option<usize>| {
            (
                [pixels, every_blade.near_grass].map(|it| Some(it? as f64)),
                "pixels",
            )
        };
        let spread = (
            [flight.frame_ms.p99, flight.frame_ms.median].map(Some),
            "ms",
        );
        let misted = (
            [flight.misted, flight.frames].map(|it| Some(it.into())),
            "frames",
        );
        let difference = (
            [255.0 * picture.difference(&every_blade), 255.0].map(Some),
            "levels",
        );
        let rows = [
            (
                "grass passes: baseline / this",
                grass([&baseline, usual]),
                AtLeast(8.0),
            ),
            (
                "near grass cover: this / baseline",
                cover(picture.near_grass),
                AtLeast(0.9),
            ),
            (
                "near grass cover: off / baseline",
                cover(bare.near_grass),
                Under(0.9),
            ),
            ("mean difference at 160x90", difference, Under(0.03)),
            (
                "frame: baseline / this",
                frame([&baseline, usual]),
                AtLeast(3.0),
            ),
            (
                "grass passes: 50 million / this",
                grass([&dense, usual]),
                AtMost(3.0),
            ),
            ("frame: forest / this", frame([&forest, usual]), AtMost(1.5)),
            ("frame: vista / this", frame([&vista, usual]), AtMost(1.5)),
            (
                "frame: this / low at half size",
                frame([usual, &low]),
                AtLeast(5.0),
            ),
            ("frame at 40 m/s: p99 / median", spread, AtMost(1.5)),
            ("frames at 40 m/s: no land / all", misted, AtMost(0.0)),
        ];
        let row = |(measure, (values, unit), target)| Row::new(measure, values, unit, target);
        Ok(Self(rows.map(row).into()))
    }
}

impl Row {
    fn new(
        measure: &'static str,
        values: [Option<f64>; 2],
        unit: &'static str,
        target: Target,
    ) -> Self {
        let ratio = values[0]
            .zip(values[1])
            .map(|(a, b)| a / b)
            .filter(|it| it.is_finite());
        let met = ratio.map(|ratio| match target {
            Target::AtLeast(least) => ratio >= least,
            Target::AtMost(most) => ratio <= most,
            Target::Under(limit) => ratio < limit,
        });
        Self {
            measure,
            values,
            unit,
            ratio,
            target,
            met,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{:<36}{:<26}{:<10}target",
            "measure", "values", "ratio"
        )?;
        for row in &self.0 {
            let number = |value: Option<f64>, places: usize| {
                value.map_or("?".into(), |it| format!("{it:.places$}"))
            };
            let [a, b] = row
                .values
                .map(|it| number(it, if COUNTED.contains(&row.unit) { 0 } else { 2 }));
            let target = match row.target {
                Target::AtLeast(least) => format!("at least {least}"),
                Target::AtMost(most) => format!("at most {most}"),
                Target::Under(limit) => format!("under {limit}"),
            };
            let verdict = row
                .met
                .map_or("not measured", |it| if it { "met" } else { "MISSED" });
            let (values, ratio) = (format!("{a} / {b} {}", row.unit), number(row.ratio, 3));
            write!(
                out,
                "\n{:<36}{values:<26}{ratio:<10}{target:<14}{verdict}",
                row.measure
            )?;
        }
        write!(
            out,
            "\nThe targets are set for the default view, quality, size and grass."
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_missed_or_not_measured() {
        let met = |values, target| Row::new("", values, "", target).met;
        assert_eq!(
            met([Some(80.0), Some(10.0)], Target::AtLeast(8.0)),
            Some(true)
        );
        assert_eq!(
            met([Some(79.0), Some(10.0)], Target::AtLeast(8.0)),
            Some(false)
        );
        assert_eq!(
            met([Some(16.0), Some(10.0)], Target::AtMost(1.5)),
            Some(false)
        );
        assert_eq!(
            met([Some(9.0), Some(10.0)], Target::Under(0.9)),
            Some(false)
        );
        assert_eq!(met([None, Some(10.0)], Target::AtMost(1.5)), None);
        assert_eq!(met([Some(0.0), Some(0.0)], Target::Under(0.9)), None);
    }
}
