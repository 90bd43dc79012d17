//! The options of `shot` and `bench` that choose the season and the weather.

use clap::{Args, ValueEnum};
use korok_shared::climate::{Season, Weather};

use crate::scene::SceneContents;

#[derive(Args, Clone, Copy, Default)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the text of --help"
)]
pub(super) struct ClimateOptions {
    /// spring, summer, autumn or winter
    #[arg(long, value_name = "NAME", default_value_t)]
    season: Season,
    /// What the weather is doing
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = "clear")]
    weather: WeatherName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum WeatherName {
    #[default]
    Clear,
    Mist,
    Rain,
    Rainbow,
}

impl ClimateOptions {
    pub(super) fn apply(self, contents: &mut SceneContents) {
        contents.season = self.season;
        contents.weather = match self.weather {
            WeatherName::Clear | WeatherName::Rainbow => Weather::CLEAR,
            WeatherName::Mist => Weather::MIST,
            WeatherName::Rain => Weather::RAIN,
        };
        contents.weather.rainbow = matches!(self.weather, WeatherName::Rainbow).into();
    }
}
