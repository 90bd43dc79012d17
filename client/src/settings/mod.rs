//! What the player has chosen, and `settings.toml`, where it is kept.

mod file;

use file::Form;
pub(crate) use file::SettingsFile;

use crate::audio::Volumes;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub volumes: Volumes,
    pub captions: bool,
}

impl Settings {
    /// Names every setting, once, for both reading and writing.
    fn fill(&mut self, form: &mut impl Form) {
        form.number("master-volume", &mut self.volumes.master, 0..=100);
        form.number("music-volume", &mut self.volumes.music, 0..=100);
        form.number("effects-volume", &mut self.volumes.effects, 0..=100);
        form.switch("captions", &mut self.captions);
    }
}
