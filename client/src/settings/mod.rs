//! What the player has chosen, and `settings.toml`, where it is kept.

mod file;

use std::ops::RangeInclusive;

use clap::ValueEnum;
use glam::DVec2;
use korok_assets::palette::PALETTE;
use korok_shared::protocol::PlayerName;

use file::Form;
pub(crate) use file::SettingsFile;

use crate::{
    audio::Volumes,
    input::{Action, Bindings},
    render::Quality,
};

pub(crate) const VOLUME_RANGE: RangeInclusive<u8> = 0..=100;
pub(crate) const RENDER_SCALE_RANGE: RangeInclusive<u8> = 25..=100;
pub(crate) const FIELD_OF_VIEW_RANGE: RangeInclusive<u8> = 45..=90;
pub(crate) const SENSITIVITY_RANGE: RangeInclusive<u16> = 10..=400;
pub(crate) const INTERFACE_SCALE_RANGE: RangeInclusive<u8> = 70..=130;
/// A lower cap than this is taken as this, or the menu could not be used to put it right.
pub(crate) const LOWEST_FRAME_CAP: u16 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub name: PlayerName,
    /// An index into the palette's player colours.
    pub colour: u8,
    /// None until one has been chosen to suit the adapter.
    pub quality: Option<Quality>,
    /// In percent, as are the interface's scale and the sensitivity.
    pub render_scale_percent: u8,
    /// In frames a second, or zero for none.
    pub frame_cap_fps: u16,
    /// Whether the scale and the grass are lowered when frames come too slowly.
    pub hold_frame_rate: bool,
    pub vsync: bool,
    pub full_screen: bool,
    /// From the bottom of the picture to the top, in degrees.
    pub field_of_view_degrees: u8,
    pub sensitivity_percent: u16,
    pub invert_y: bool,
    pub bindings: Bindings,
    pub volumes: Volumes,
    pub interface_scale_percent: u8,
    pub captions: bool,
    pub reduced_motion: bool,
}

impl Default for Settings {
    /// With a name and a colour ready-made.
    fn default() -> Self {
        Self {
            name: PlayerName::random(),
            colour: fastrand::u8(..PALETTE.player_colour_count()),
            quality: None,
            render_scale_percent: 100,
            frame_cap_fps: 0,
            hold_frame_rate: true,
            vsync: true,
            full_screen: false,
            field_of_view_degrees: 60,
            sensitivity_percent: 100,
            invert_y: false,
            bindings: Bindings::default(),
            volumes: Volumes::default(),
            interface_scale_percent: 100,
            captions: false,
            reduced_motion: false,
        }
    }
}

impl Settings {
    /// What a movement of the mouse or the stick counts for, sideways and up.
    pub(crate) fn look_gain(&self) -> DVec2 {
        DVec2::new(1.0, if self.invert_y { -1.0 } else { 1.0 })
            * f64::from(self.sensitivity_percent)
            / 100.0
    }

    /// Names every setting, once, for both reading and writing.
    fn fill(&mut self, form: &mut impl Form) {
        form.text("name", &mut self.name);
        form.number(
            "colour",
            &mut self.colour,
            0..=PALETTE.player_colour_count() - 1,
        );
        form.field("quality", &mut self.quality, read_quality, |quality| {
            quality.map_or("\"auto\"".into(), |it| format!("\"{it:?}\"").to_lowercase())
        });
        form.number(
            "render-scale",
            &mut self.render_scale_percent,
            RENDER_SCALE_RANGE,
        );
        form.number("frame-cap", &mut self.frame_cap_fps, 0..=1000);
        form.switch("hold-frame-rate", &mut self.hold_frame_rate);
        form.switch("vsync", &mut self.vsync);
        form.switch("full-screen", &mut self.full_screen);
        form.number(
            "field-of-view",
            &mut self.field_of_view_degrees,
            FIELD_OF_VIEW_RANGE,
        );
        form.number(
            "sensitivity",
            &mut self.sensitivity_percent,
            SENSITIVITY_RANGE,
        );
        form.switch("invert-y", &mut self.invert_y);
        form.number("master-volume", &mut self.volumes.master, VOLUME_RANGE);
        form.number("music-volume", &mut self.volumes.music, VOLUME_RANGE);
        form.number("effects-volume", &mut self.volumes.effects, VOLUME_RANGE);
        form.number(
            "interface-scale",
            &mut self.interface_scale_percent,
            INTERFACE_SCALE_RANGE,
        );
        form.switch("captions", &mut self.captions);
        form.switch("reduced-motion", &mut self.reduced_motion);
        for action in Action::all() {
            let mut trigger = self.bindings.trigger(action);
            form.text(&format!("keys.{}", action.settings_key()), &mut trigger);
            self.bindings.bind(action, trigger);
        }
    }
}

fn read_quality(text: &str) -> Result<Option<Quality>, String> {
    match Quality::from_str(text.trim(), true) {
        Err(_) if text.trim().eq_ignore_ascii_case("auto") => Ok(None),
        read => read
            .map(Some)
            .map_err(|_| "give low, medium, high or ultra".into()),
    }
}
