//! Loads and saves `settings.toml`. A mistake in the file costs one setting and nothing else.

use korok_shared::files::{FileError, values};

use super::{
    Settings,
    visitor::{SettingsReader, SettingsWriter},
};
use crate::platform::Storage;

const FILE_NAME: &str = "settings.toml";
const FILE_VERSION: u32 = 1;

pub(crate) struct SettingsFile {
    storage: Storage,
}

impl SettingsFile {
    pub(crate) fn new(storage: Storage) -> Self {
        Self { storage }
    }

    /// Returns the settings, and a warning for each thing in the file that could not be used.
    pub(crate) fn load(&self) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let mut file = match self.storage.read_config(FILE_NAME) {
            Ok(file) => file.unwrap_or_default(),
            Err(error) => return (settings, vec![error.to_string()]),
        };
        let version = file.take("version", |text| {
            values::parse_number(text, &(1..=u32::MAX))
        });
        settings.visit(&mut SettingsReader(&mut file));

        let mut warnings = Vec::new();
        if version.is_some_and(|version| version > FILE_VERSION) {
            warnings.push(self.storage.newer_version_error(FILE_NAME).to_string());
        }
        for error in file.into_errors() {
            warnings.push(error.to_string());
        }
        (settings, warnings)
    }

    /// Replaces the file. One that a person has edited is backed up first.
    pub(crate) fn save(&self, settings: &Settings) -> Result<(), FileError> {
        if self.is_edited_by_hand() {
            self.storage.copy(FILE_NAME, &self.free_backup_name())?;
        }
        self.storage.write_text(FILE_NAME, &to_toml(settings))
    }

    /// Whether there is a file, and it differs from what the game would write for its settings.
    fn is_edited_by_hand(&self) -> bool {
        let (settings, _) = self.load();
        let is_as_written = self.storage.contents_equal(FILE_NAME, &to_toml(&settings));
        !is_as_written && self.storage.exists(FILE_NAME)
    }

    /// Returns `settings.toml.1`, or the same with the next number that is not taken.
    fn free_backup_name(&self) -> String {
        (1_u32..)
            .map(|number| format!("{FILE_NAME}.{number}"))
            .find(|name| !self.storage.exists(name))
            .unwrap_or_default()
    }
}

fn to_toml(settings: &Settings) -> String {
    let mut text = format!("version = {FILE_VERSION}\n");
    settings.clone().visit(&mut SettingsWriter(&mut text));
    text
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_mistake_costs_one_setting_and_the_file_is_backed_up_before_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::new(Storage::in_folder(folder.path().into()));
        let typed = "# mine\nmusic-volume = 500\nmaster_volume = \"40\"\ncaptoins = on\n";
        fs::write(folder.path().join(FILE_NAME), typed).unwrap();

        let (settings, warnings) = file.load();
        assert_eq!(settings.volumes.master, 40);
        assert_eq!(settings.volumes.music, 80);
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(warnings[1].contains("captions"), "{warnings:?}");

        for _ in 0..3 {
            file.save(&settings).unwrap();
        }
        assert_eq!(file.load(), (settings, vec![]));
        let backup = fs::read_to_string(folder.path().join("settings.toml.1")).unwrap();
        assert_eq!(backup, typed);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
