//! The targets of the modes other than the race.

use korok_shared::rules::{ModeKind, RuleSet};
use serde_json::Value;

use crate::statistics::{TargetReport, median, median_seconds, number, run_races, scores, sum};

pub(crate) fn check_mode(mode: ModeKind, seeds: u64, report: &mut TargetReport) {
    let races = run_races(RuleSet::Party, seeds, |config| config.mode = mode);
    report.check("median seconds", median_seconds(&races), 120.0..=240.0);
    let (team, target) = match mode {
        ModeKind::Together => ("everyone", 40.0..=60.0),
        ModeKind::Hide => ("seekers", 100.0 / 3.0..=200.0 / 3.0),
        ModeKind::Race | ModeKind::Teams => ("suns", 40.0..=60.0),
    };
    let wins = sum(&races, |race| f64::from(race["winning_team"] == team));
    report.check(
        &format!("% of wins: {team}"),
        100.0 * wins / seeds as f64,
        target,
    );

    if mode == ModeKind::Together {
        let losses: Vec<_> = races
            .into_iter()
            .filter(|race| race["timed_out"] == true)
            .collect();
        let shortfall =
            |race: &Value| number(&race["team_goal"]) - scores(race).iter().sum::<f64>();
        report.check(
            "median koroks short in a loss",
            median(&losses, shortfall),
            ..=3.0,
        );
    }
}
