//! Compares measurements with their targets.

use std::process::ExitCode;

/// Remembers whether any measurement has missed its target.
#[derive(Default)]
pub(crate) struct TargetChecker {
    is_any_missed: bool,
}

impl TargetChecker {
    /// Prints a measurement beside the most that it may be.
    pub(crate) fn check(&mut self, label: &str, measured: f64, limit: f64) {
        let is_met = measured <= limit;
        let verdict = if is_met { "" } else { "  MISSED" };
        println!("  {label:<46} {measured:>7.2}  (at most {limit}){verdict}");
        self.is_any_missed |= !is_met;
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        if self.is_any_missed {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        }
    }
}
