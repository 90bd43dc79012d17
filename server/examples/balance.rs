//! Races bots on many seeds, prints the figures that the game is tuned by, and fails if one is off.
//!
//! `cargo run --release --package korok-server --example balance [SEEDS]`

use std::{ops::RangeBounds, process::ExitCode, thread};

use korok_server::{Config, simulate};
use korok_shared::{
    bot::{BotExploit, BotSkill},
    protocol::HidingKind,
};
use serde_json::Value;

/// The 99th percentile of chi-squared with three degrees of freedom.
const FAVOURITISM_LIMIT: f64 = 11.34;

fn main() -> ExitCode {
    let seeds = std::env::args()
        .nth(1)
        .and_then(|it| it.parse().ok())
        .unwrap_or(100);
    let mut report = Report { all_hold: true };

    let usual = races(seeds, |_| {});
    report.line(
        "4 bots: median seconds",
        median(&usual, |it| number(&it["seconds"])),
        90.0..=240.0,
    );
    report.line(
        "median first catch",
        median(&usual, |it| number(&it["first_catch_seconds"])),
        ..=30.0,
    );
    report.line(
        "time-outs",
        sum(&usual, |it| f64::from(it["timed_out"] == true)),
        ..=0.0,
    );
    report.line(
        "median runner-up",
        median(&usual, |it| scores(it)[1]),
        3.0..,
    );
    let catches = sum(&usual, |it| scores(it).iter().sum());
    for kind in HidingKind::ALL.map(HidingKind::as_str) {
        let share = sum(&usual, |it| number(&it["catches_by_kind"][kind])) / catches;
        report.line(&format!("% of catches: {kind}"), 100.0 * share, 5.0..=35.0);
    }
    let hinted = sum(&usual, |it| number(&it["catches_after_hint"]));
    report.line(
        "% of catches after a hint",
        100.0 * hinted / catches,
        ..25.0,
    );
    let (wins, fair) = (
        [0, 1, 2, 3].map(|start| wins_from(&usual, start)),
        seeds as f64 / 4.0,
    );
    let favouritism = wins.iter().map(|wins| (wins - fair).powi(2) / fair).sum();
    report.line(
        &format!("wins by start {wins:?}: chi-squared"),
        favouritism,
        ..FAVOURITISM_LIMIT,
    );

    for bots in [2, 16] {
        let seconds = median(&races(seeds, |config| config.bots = bots), |it| {
            number(&it["seconds"])
        });
        report.line(
            &format!("{bots} bots: median seconds"),
            seconds,
            60.0..=300.0,
        );
    }
    for quirk in [BotExploit::ShadowsTheLeader, BotExploit::OnlyChases] {
        let wins = wins_from(&races(seeds, |config| config.quirk = Some(quirk)), 0);
        report.line(
            &format!("% of wins: {quirk:?}"),
            100.0 * wins / seeds as f64,
            ..25.0,
        );
    }
    let normal = median(&usual, |it| number(&it["seconds"]));
    let [easy, hard] = [BotSkill::Easy, BotSkill::Hard].map(|skill| {
        median(&races(seeds, |config| config.skill = skill), |it| {
            number(&it["seconds"])
        })
    });
    report.line("easy bots: median seconds", easy, normal..);
    report.line("hard bots: median seconds", hard, ..normal);
    if report.all_hold {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

struct Report {
    all_hold: bool,
}

impl Report {
    fn line(&mut self, what: &str, figure: f64, target: impl RangeBounds<f64> + std::fmt::Debug) {
        let holds = target.contains(&figure);
        self.all_hold &= holds;
        println!(
            "{what:<56}{figure:>7.1}  {target:.0?}{}",
            if holds { "" } else { "  MISSED" }
        );
    }
}

/// The first race of each seed, as `korok-server simulate --json` prints it.
fn races(seeds: u64, adjust: impl Fn(&mut Config) + Sync) -> Vec<Value> {
    let race = |seed: u64| {
        let mut config = Config::default();
        (config.seed, config.bots) = (Some(seed.into()), 4);
        adjust(&mut config);
        serde_json::json!(simulate(&config).next())
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || {
                (first..seeds)
                    .step_by(threads)
                    .map(race)
                    .collect::<Vec<_>>()
            })
        };
        let workers: Vec<_> = (0..threads as u64).map(share).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("a race panicked"))
            .collect()
    })
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

/// Best first.
fn scores(race: &Value) -> Vec<f64> {
    let mut scores: Vec<_> = race["scores"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|it| number(it.1))
        .collect();
    scores.sort_by(|a, b| b.total_cmp(a));
    scores
}

fn wins_from(races: &[Value], start: u32) -> f64 {
    sum(races, |race| f64::from(race["winner_start"] == start))
}

fn sum(races: &[Value], figure: impl Fn(&Value) -> f64) -> f64 {
    races.iter().map(figure).sum()
}

fn median(races: &[Value], figure: impl Fn(&Value) -> f64) -> f64 {
    let mut figures: Vec<_> = races.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}
