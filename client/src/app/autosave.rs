//! Saves the settings shortly after they change, and tries again later if that fails.

use crate::{profile::Profile, settings::Settings};

/// Settings are saved this long after they first change, so that a slider does not thrash the disk.
const SAVE_DELAY_SECONDS: f64 = 0.5;
/// Settings that could not be saved are tried again this often, and at exit.
const RETRY_DELAY_SECONDS: f64 = 10.0;

pub(super) struct SettingsAutosave {
    /// The settings as the file has them.
    saved: Settings,
    /// When the settings are next to be written, if they have changed.
    due_at_seconds: Option<f64>,
    has_last_save_failed: bool,
}

impl SettingsAutosave {
    pub(super) fn new(saved: Settings) -> Self {
        Self {
            saved,
            due_at_seconds: None,
            has_last_save_failed: false,
        }
    }

    pub(super) fn has_changed(&self, settings: &Settings) -> bool {
        *settings != self.saved
    }

    /// Whether it is time to save. The delay starts at the first call that sees a change.
    pub(super) fn is_due(&mut self, settings: &Settings, now_seconds: f64) -> bool {
        if !self.has_changed(settings) {
            return false;
        }
        let due_at_seconds = self
            .due_at_seconds
            .get_or_insert(now_seconds + SAVE_DELAY_SECONDS);
        now_seconds >= *due_at_seconds
    }

    /// Writes the settings. Returns an error to report, for only the first failure in a row.
    pub(super) fn save(
        &mut self,
        settings: &Settings,
        profile: &Profile,
        now_seconds: f64,
    ) -> Option<String> {
        match profile.settings_file().save(settings) {
            Ok(()) => {
                *self = Self::new(settings.clone());
                None
            }
            Err(error) => {
                let is_first_failure = !self.has_last_save_failed;
                self.has_last_save_failed = true;
                self.due_at_seconds = Some(now_seconds + RETRY_DELAY_SECONDS);
                is_first_failure.then(|| error.to_string())
            }
        }
    }
}
