//! Runs races on many seeds, and sums them up against their targets.

use std::{fmt::Debug, ops::RangeBounds, thread};

use korok_server::{Config, simulate};
use korok_shared::rules::RuleSet;
use serde_json::Value;

#[derive(Default)]
pub(crate) struct TargetReport {
    pub has_missed: bool,
}

impl TargetReport {
    pub(crate) fn check(&mut self, label: &str, value: f64, target: impl RangeBounds<f64> + Debug) {
        let is_met = target.contains(&value);
        self.has_missed |= !is_met;
        let verdict = if is_met { "" } else { "  MISSED" };
        println!("{label:<56}{value:>7.1}  {target:.0?}{verdict}");
    }
}

/// Runs the first race of each seed, on every core, and returns them as `simulate --json` does.
pub(crate) fn run_races(
    rules: RuleSet,
    seeds: u64,
    adjust: impl Fn(&mut Config) + Sync,
) -> Vec<Value> {
    let run_race = |seed: u64| {
        let mut config = Config::default();
        config.seed = Some(seed.into());
        config.rules = rules;
        config.bots = 4;
        adjust(&mut config);
        serde_json::json!(simulate(&config).next())
    };
    on_every_core(seeds, run_race)
}

/// Runs a task for each number below `count`, and returns the results in any order.
pub(crate) fn on_every_core(count: u64, run: impl Fn(u64) -> Value + Sync) -> Vec<Value> {
    let run = &run;
    let thread_count = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for first_seed in 0..thread_count as u64 {
            let own_seeds = (first_seed..count).step_by(thread_count);
            workers.push(scope.spawn(move || own_seeds.map(run).collect::<Vec<_>>()));
        }
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .flat_map(|races| races.expect("a race panicked"))
            .collect()
    })
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

/// The scores of a race, best first.
pub(crate) fn scores(race: &Value) -> Vec<f64> {
    let by_name = race["scores"].as_object().into_iter().flatten();
    let mut scores: Vec<_> = by_name.map(|(_, score)| number(score)).collect();
    scores.sort_by(|a, b| b.total_cmp(a));
    scores
}

pub(crate) fn wins_from_start(races: &[Value], start: u32) -> f64 {
    sum(races, |race| f64::from(race["winner_start"] == start))
}

pub(crate) fn median_seconds(races: &[Value]) -> f64 {
    median(races, |race| number(&race["seconds"]))
}

pub(crate) fn sum(races: &[Value], statistic: impl Fn(&Value) -> f64) -> f64 {
    races.iter().map(statistic).sum()
}

pub(crate) fn median(races: &[Value], statistic: impl Fn(&Value) -> f64) -> f64 {
    let mut values: Vec<_> = races.iter().map(statistic).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
