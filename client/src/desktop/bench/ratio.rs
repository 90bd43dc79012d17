//! One row of the `--compare` table: the ratio of two measurements, checked against a target.

use std::fmt;

use serde::Serialize;

/// A ratio and its target. The field names are keys of `--json`.
#[derive(Serialize)]
pub(super) struct BenchTargetCheck {
    measure: &'static str,
    #[serde(flatten)]
    measurements: MeasurementPair,
    ratio: Option<f64>,
    #[serde(flatten)]
    target: RatioTarget,
    /// Whether the target was met, or `None` if the ratio could not be measured.
    met: Option<bool>,
}

/// Two measurements in one unit.
#[derive(Clone, Copy, Serialize)]
pub(super) struct MeasurementPair {
    /// The numerator and the denominator. Each is `None` if this adapter cannot measure it.
    pub values: [Option<f64>; 2],
    pub unit: MeasurementUnit,
}

#[derive(Clone, Copy, Serialize)]
pub(super) enum MeasurementUnit {
    #[serde(rename = "ms")]
    Milliseconds,
    #[serde(rename = "pixels")]
    Pixels,
    #[serde(rename = "frames")]
    Frames,
    /// Steps of an eight-bit colour channel.
    #[serde(rename = "levels")]
    Levels,
}

/// The bound that a ratio should keep to.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RatioTarget {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
}

impl BenchTargetCheck {
    pub(super) fn new(
        measure: &'static str,
        measurements: MeasurementPair,
        target: RatioTarget,
    ) -> Self {
        let ratio = measurements.ratio();
        Self {
            measure,
            measurements,
            ratio,
            target,
            met: ratio.map(|ratio| target.is_met_by(ratio)),
        }
    }

    /// Writes the headings of the columns that a check displays as.
    pub(super) fn write_headings(out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{:<36}{:<26}{:<10}target",
            "measure", "values", "ratio"
        )
    }
}

impl fmt::Display for BenchTargetCheck {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = self.measure;
        let values = self.measurements.describe();
        let ratio = format_number(self.ratio, 3);
        let target = self.target.describe();
        let verdict = match self.met {
            Some(true) => "met",
            Some(false) => "MISSED",
            None => "not measured",
        };
        write!(
            out,
            "{measure:<36}{values:<26}{ratio:<10}{target:<14}{verdict}"
        )
    }
}

impl MeasurementPair {
    fn ratio(self) -> Option<f64> {
        let [numerator, denominator] = self.values;
        let ratio = numerator? / denominator?;
        ratio.is_finite().then_some(ratio)
    }

    fn describe(self) -> String {
        let (unit, decimals) = match self.unit {
            MeasurementUnit::Milliseconds => ("ms", 2),
            MeasurementUnit::Pixels => ("pixels", 0),
            MeasurementUnit::Frames => ("frames", 0),
            MeasurementUnit::Levels => ("levels", 2),
        };
        let [numerator, denominator] = self.values.map(|value| format_number(value, decimals));
        format!("{numerator} / {denominator} {unit}")
    }
}

impl RatioTarget {
    fn is_met_by(self, ratio: f64) -> bool {
        match self {
            Self::AtLeast(least) => ratio >= least,
            Self::AtMost(most) => ratio <= most,
            Self::Under(limit) => ratio < limit,
        }
    }

    fn describe(self) -> String {
        match self {
            Self::AtLeast(least) => format!("at least {least}"),
            Self::AtMost(most) => format!("at most {most}"),
            Self::Under(limit) => format!("under {limit}"),
        }
    }
}

fn format_number(value: Option<f64>, decimals: usize) -> String {
    match value {
        Some(value) => format!("{value:.decimals$}"),
        None => "?".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::{
        RatioTarget::{AtLeast, AtMost, Under},
        *,
    };

    fn check(values: [Option<f64>; 2], target: RatioTarget) -> BenchTargetCheck {
        let unit = MeasurementUnit::Milliseconds;
        BenchTargetCheck::new("frame", MeasurementPair { values, unit }, target)
    }

    #[test]
    fn a_target_is_met_missed_or_not_measured() {
        let cases = [
            ([Some(80.0), Some(10.0)], AtLeast(8.0), Some(true)),
            ([Some(79.0), Some(10.0)], AtLeast(8.0), Some(false)),
            ([Some(16.0), Some(10.0)], AtMost(1.5), Some(false)),
            ([Some(9.0), Some(10.0)], Under(0.9), Some(false)),
            ([None, Some(10.0)], AtMost(1.5), None),
            ([Some(0.0), Some(0.0)], Under(0.9), None),
        ];
        for (values, target, expected) in cases {
            assert_eq!(check(values, target).met, expected, "{values:?}");
        }
    }

    #[test]
    fn a_check_is_one_flat_json_object() {
        let json = serde_json::to_string(&check([Some(80.0), Some(10.0)], AtLeast(8.0))).unwrap();
        let expected = concat!(
            r#"{"measure":"frame","values":[80.0,10.0],"unit":"ms","#,
            r#""ratio":8.0,"at_least":8.0,"met":true}"#,
        );
        assert_eq!(json, expected);
    }
}
