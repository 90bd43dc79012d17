//! Reads and writes the settings. A mistake in the file costs one setting and nothing else.

use std::{
    fmt::{Display, Write},
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use korok_shared::files::{self, ConfigFile, FileError, values};

use super::Settings;

const FILE_NAME: &str = "settings.toml";
const VERSION: u32 = 1;

/// Takes each setting in turn, to read it or to write it.
pub(super) trait Form {
    fn field<T>(
        &mut self,
        key: &str,
        value: &mut T,
        read: impl Fn(&str) -> Result<T, String>,
        write: impl Fn(&T) -> String,
    );

    fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) {
        self.field(
            key,
            value,
            |text| values::parse_number(text, &range),
            T::to_string,
        );
    }

    fn text<T: FromStr<Err: Display> + Display>(&mut self, key: &str, value: &mut T) {
        let read = |text: &str| text.parse().map_err(|advice: T::Err| advice.to_string());
        self.field(key, value, read, |value| {
            toml::Value::from(value.to_string()).to_string()
        });
    }

    fn switch(&mut self, key: &str, value: &mut bool) {
        self.field(key, value, values::parse_bool, bool::to_string);
    }
}

impl Form for ConfigFile {
    fn field<T>(
        &mut self,
        key: &str,
        value: &mut T,
        read: impl Fn(&str) -> Result<T, String>,
        _: impl Fn(&T) -> String,
    ) {
        if let Some(read) = self.take(key, read) {
            *value = read;
        }
    }
}

impl Form for String {
    fn field<T>(
        &mut self,
        key: &str,
        value: &mut T,
        _: impl Fn(&str) -> Result<T, String>,
        write: impl Fn(&T) -> String,
    ) {
        writeln!(self, "{key} = {}", write(value)).ok();
    }
}

pub(crate) struct SettingsFile {
    path: PathBuf,
}

impl SettingsFile {
    pub(crate) fn within(folder: &Path) -> Self {
        Self {
            path: folder.join(FILE_NAME),
        }
    }

    /// The settings, and a sentence on each thing in the file that could not be used.
    pub(crate) fn load(&self) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let mut sheet = match ConfigFile::read(&self.path) {
            Ok(sheet) => sheet.unwrap_or_default(),
            Err(error) => return (settings, vec![error.to_string()]),
        };
        let version = sheet.take("version", |text| {
            values::parse_number(text, &(1..=u32::MAX))
        });
        settings.fill(&mut sheet);
        let newer = version
            .filter(|&it| it > VERSION)
            .map(|_| FileError::Newer(self.path.clone()));
        let mistakes = sheet
            .into_errors()
            .into_iter()
            .map(|mistake| mistake.to_string());
        (
            settings,
            newer
                .map(|it| it.to_string())
                .into_iter()
                .chain(mistakes)
                .collect(),
        )
    }

    /// A file that is not as the game would have written it is somebody's work, and is kept as
    /// `settings.toml.1`, or under the next free number.
    pub(crate) fn save(&self, settings: &Settings) -> Result<(), FileError> {
        let ours = text_of(&self.load().0).into_bytes();
        let old = files::read_at_most(&self.path, ours.len() as u64);
        let is_ours = old.is_ok_and(|old| old == Some(ours));
        if !is_ours && self.path.exists() {
            let mut copies =
                (1_u32..).map(|number| self.path.with_added_extension(number.to_string()));
            let copy = copies.find(|copy| !copy.exists()).unwrap_or_default();
            fs::copy(&self.path, &copy).map_err(|error| FileError::Io(copy, error))?;
        }
        files::write_atomically(&self.path, &text_of(settings))
    }
}

fn text_of(settings: &Settings) -> String {
    let mut text = format!("version = {VERSION}\n");
    settings.clone().fill(&mut text);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_costs_one_setting_and_the_file_is_copied_before_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::within(folder.path());
        let typed = "# mine\nmusic-volume = 500\nmaster_volume = \"40\"\ncaptoins = on\n";
        fs::write(&file.path, typed).unwrap();

        let (settings, warnings) = file.load();
        assert_eq!((settings.volumes.master, settings.volumes.music), (40, 80));
        assert!(
            warnings.len() == 2 && warnings[1].contains("captions"),
            "{warnings:?}"
        );

        (0..3).for_each(|_| file.save(&settings).unwrap());
        assert_eq!(file.load(), (settings, vec![]));
        assert_eq!(
            fs::read_to_string(folder.path().join("settings.toml.1")).unwrap(),
            typed
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
