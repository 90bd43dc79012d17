//! Formats times and choices for display.

use korok_shared::{protocol::RelayChoice, rules::BotSkill};

/// Formats a duration as minutes and seconds, such as "1:05".
pub(super) fn duration(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Formats an hour of the day as hours and minutes, such as "15:30".
pub(super) fn time_of_day(hour: f64) -> String {
    // Minutes make hours just as seconds make minutes.
    duration((hour * 60.0).round())
}

/// Says whose relay a choice means, as part of a sentence.
pub(crate) fn relay_name(choice: &RelayChoice) -> String {
    match choice {
        RelayChoice::Own(relay) => format!("the relay at {}", relay.address().host()),
        _ => "the public relays of n0, who make iroh (Settings, Hosting can name your own)".into(),
    }
}

pub(super) fn skill_name(skill: BotSkill) -> &'static str {
    match skill {
        BotSkill::Easy => "Easy",
        BotSkill::Normal => "Normal",
        BotSkill::Hard => "Hard",
    }
}

/// Each skill with its name, for a row of choices.
pub(super) fn skill_choices() -> [(BotSkill, &'static str); 3] {
    [BotSkill::Easy, BotSkill::Normal, BotSkill::Hard].map(|skill| (skill, skill_name(skill)))
}

/// Formats a duration to a tenth of a second, such as "1:05.3".
pub(super) fn exact_duration(seconds: f64) -> String {
    format!("{}.{}", duration(seconds), (seconds * 10.0) as u64 % 10)
}
