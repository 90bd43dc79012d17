//! Checks that each day of a year has a hunt that can be finished.

use korok_server::daily::bot_seconds;
use korok_shared::{bot::BotSkill, daily::Day};
use serde_json::json;

use crate::statistics::{TargetReport, median, number, on_every_core, sum};

const DAYS: u64 = 365;
/// The first of January 2027, in seconds since 1970.
const START_SECONDS: u64 = 1_798_761_600;

pub(crate) fn check_a_year(report: &mut TargetReport) {
    let times = on_every_core(DAYS, |index| {
        let day = Day::containing(START_SECONDS + index * 86_400);
        let skills = [BotSkill::Hard, BotSkill::Normal, BotSkill::Easy];
        let seconds = skills.into_iter().find_map(|skill| bot_seconds(day, skill));
        if seconds.is_none() {
            println!("No bot finishes the hunt of {day}.");
        }
        json!(seconds)
    });
    report.check(
        "days that no bot finishes",
        sum(&times, |time| f64::from(time.is_null())),
        ..=0.0,
    );
    report.check("median seconds", median(&times, number), 60.0..=240.0);
    report.check(
        "longest seconds",
        times.iter().map(number).fold(0.0, f64::max),
        ..480.0,
    );
}
