//! Formats times for display.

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
