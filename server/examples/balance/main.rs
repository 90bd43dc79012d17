//! Races bots on many seeds, prints the statistics that the game is tuned by, and fails if one
//! misses its target.
//!
//! Run it with `cargo run --release --package korok-server --example balance [SEEDS] [NAME]`.
//! A name, of a set of rules, of a mode or `daily`, runs only that part.

mod daily;
mod modes;
mod statistics;

use std::{process::ExitCode, time::Duration};

use korok_server::BotTrial;
use korok_shared::{
    bot::{BotExploit, BotSkill},
    protocol::{HidingKind, party::PuzzleKind},
    rules::{ModeKind, RuleSet},
};
use serde_json::Value;

use statistics::{
    TargetReport, median, median_seconds, number, run_races, scores, sum, wins_from_start,
};

const DEFAULT_SEED_COUNT: u64 = 200;
/// The 99th percentile of chi-squared with three degrees of freedom.
const MAX_CHI_SQUARED: f64 = 11.34;

fn main() -> ExitCode {
    let argument = std::env::args().nth(1);
    let seeds = argument
        .and_then(|text| text.parse().ok())
        .unwrap_or(DEFAULT_SEED_COUNT);
    let only = std::env::args().nth(2);
    let is_wanted = |name: String| only.as_ref().is_none_or(|only| *only == name);
    let mut report = TargetReport::default();
    for &rules in RuleSet::ALL {
        if is_wanted(rules.to_string()) {
            println!("{} rules", rules.name());
            check_rules(rules, seeds, &mut report);
        }
    }
    for mode in [ModeKind::Teams, ModeKind::Together, ModeKind::Hide] {
        if is_wanted(mode.to_string()) {
            println!("The mode {mode}");
            modes::check_mode(mode, seeds, &mut report);
        }
    }
    if is_wanted("daily".into()) {
        println!("The daily hunt");
        daily::check_a_year(&mut report);
    }
    if report.has_missed {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

fn check_rules(rules: RuleSet, seeds: u64, report: &mut TargetReport) {
    let baseline = run_races(rules, seeds, |_| {});
    check_pacing(&baseline, report);
    check_fairness(&baseline, report);
    if rules == RuleSet::Party {
        check_rivalry(&baseline, report);
        check_trials(seeds, report);
    } else {
        check_kinds(&baseline, report);
    }

    for bots in [2, 16] {
        let races = run_races(rules, seeds / 2, |config| config.bots = bots);
        let label = format!("{bots} bots: median seconds");
        report.check(&label, median_seconds(&races), 60.0..=300.0);
    }
    for exploit in [BotExploit::ShadowsTheLeader, BotExploit::OnlyChases] {
        let races = run_races(rules, seeds / 2, |config| {
            config.bot_exploit = Some(exploit);
        });
        let percent = 100.0 * wins_from_start(&races, 0) / races.len() as f64;
        report.check(&format!("% of wins: {exploit:?}"), percent, ..25.0);
    }
    let normal = median_seconds(&baseline);
    let [easy, hard] = [BotSkill::Easy, BotSkill::Hard]
        .map(|skill| median_seconds(&run_races(rules, seeds / 2, |config| config.skill = skill)));
    report.check("easy bots: median seconds", easy, normal..);
    report.check("hard bots: median seconds", hard, ..normal);
}

fn check_rivalry(races: &[Value], report: &mut TargetReport) {
    let percent =
        |statistic: &dyn Fn(&Value) -> f64| 100.0 * sum(races, statistic) / races.len() as f64;
    let median_of = |key: &str| median(races, |race| number(&race[key]));
    let near = percent(&|race| number(&race["near_rival_share"]));
    report.check(
        "% of time with an opponent within 30 m",
        near,
        100.0 / 3.0..,
    );
    report.check("median lead changes", median_of("lead_changes"), 3.0..);
    report.check(
        "median koroks stolen",
        median_of("koroks_stolen"),
        1.0..=3.0,
    );
    report.check("median gusts landed", median_of("gusts_landed"), 1.0..);
    let held_on = percent(&|race| f64::from(race["first_at_match_point"] == race["winner"]));
    report.check(
        "% of wins by the first to match point",
        held_on,
        50.0..=80.0,
    );

    let kinds = races
        .iter()
        .take(1)
        .filter_map(|race| race["catches_by_kind"].as_object());
    let is_in_a_race = |name: &&String| {
        let is_for_two = |kind: PuzzleKind| kind.needs_two() && kind.as_str() == *name;
        !PuzzleKind::ALL.into_iter().any(is_for_two)
    };
    for kind in kinds.flat_map(|kinds| kinds.keys()).filter(is_in_a_race) {
        report.check(
            &format!("% of catches: {kind}"),
            percent_of_catches(races, kind),
            0.1..=35.0,
        );
    }
}

/// Checks that skill wins races, and that a slow connection does not lose them.
fn check_trials(seeds: u64, report: &mut TargetReport) {
    let races = run_races(RuleSet::Party, seeds, |config| {
        config.skill = BotSkill::Easy;
        config.bot_trial = Some(BotTrial::FirstSkill(BotSkill::Hard));
    });
    let percent = 100.0 * wins_from_start(&races, 0) / seeds as f64;
    report.check("% of wins: a hard bot against easy ones", percent, 70.0..);

    let round_trips = [20, 200].map(Duration::from_millis);
    let races = run_races(RuleSet::Party, 2 * seeds, |config| {
        config.bot_trial = Some(BotTrial::RoundTrips(round_trips));
    });
    let [quick, slow] = [0, 1].map(|start| {
        let wins = wins_from_start(&races, start) + wins_from_start(&races, start + 2);
        100.0 * wins / races.len() as f64
    });
    let label = format!("% of wins at 20 ms ({quick:.1}), less at 200 ms");
    report.check(&label, quick - slow, -10.0..=10.0);
}

fn check_kinds(races: &[Value], report: &mut TargetReport) {
    for kind in HidingKind::ALL.map(HidingKind::as_str) {
        report.check(
            &format!("% of catches: {kind}"),
            percent_of_catches(races, kind),
            5.0..=35.0,
        );
    }
    let hinted = sum(races, |race| number(&race["catches_after_hint"]));
    report.check(
        "% of catches after a hint",
        100.0 * hinted / sum(races, catch_count),
        ..25.0,
    );
}

fn catch_count(race: &Value) -> f64 {
    let by_kind = race["catches_by_kind"].as_object().into_iter().flatten();
    by_kind.map(|(_, count)| number(count)).sum()
}

fn percent_of_catches(races: &[Value], kind: &str) -> f64 {
    100.0 * sum(races, |race| number(&race["catches_by_kind"][kind])) / sum(races, catch_count)
}

fn check_pacing(races: &[Value], report: &mut TargetReport) {
    report.check(
        "4 bots: median seconds",
        median_seconds(races),
        90.0..=240.0,
    );
    let first_catch = median(races, |race| number(&race["first_catch_seconds"]));
    report.check("median first catch", first_catch, ..=30.0);
    let time_outs = sum(races, |race| f64::from(race["timed_out"] == true));
    report.check("time-outs", time_outs, ..=0.0);
    report.check(
        "median runner-up",
        median(races, |race| scores(race)[1]),
        3.0..,
    );
}

/// Checks that no starting position wins more often than chance would explain.
fn check_fairness(races: &[Value], report: &mut TargetReport) {
    let wins = [0, 1, 2, 3].map(|start| wins_from_start(races, start));
    let expected = races.len() as f64 / 4.0;
    let chi_squared = wins
        .iter()
        .map(|wins| (wins - expected).powi(2) / expected)
        .sum();
    report.check(
        &format!("wins by start {wins:?}: chi-squared"),
        chi_squared,
        ..MAX_CHI_SQUARED,
    );
}
