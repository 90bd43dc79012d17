//! The player's settings: their defaults, their ranges, and their keys in `settings.toml`.

mod file;
mod visitor;

use std::ops::RangeInclusive;

use clap::ValueEnum;
use glam::DVec2;
use korok_assets::palette::PALETTE;
use korok_shared::protocol::{
    Cloak, GliderLeaf, Hat, Outfit, PlayerName, RelayChoice, parse_page_url,
};

pub(crate) use file::SettingsFile;
use visitor::SettingsVisitor;
pub(crate) use visitor::parse_optional;

use crate::{
    audio::Volumes,
    input::{Action, Bindings},
    render::QualityLevel,
};

pub(crate) const VOLUME_RANGE: RangeInclusive<u8> = 0..=100;
pub(crate) const RENDER_SCALE_RANGE: RangeInclusive<u8> = 25..=100;
pub(crate) const FIELD_OF_VIEW_RANGE: RangeInclusive<u8> = 45..=90;
pub(crate) const SENSITIVITY_RANGE: RangeInclusive<u16> = 10..=400;
pub(crate) const INTERFACE_SCALE_RANGE: RangeInclusive<u8> = 70..=130;
const FRAME_CAP_RANGE: RangeInclusive<u16> = 0..=1000;
/// A lower cap is raised to this, or the menu would be too slow to put it right.
const MIN_FRAME_CAP_FPS: u16 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub name: PlayerName,
    /// An index into the palette's player colours.
    pub colour: u8,
    /// Until a hat or a cloak has been chosen, the player wears the one that goes with their colour.
    pub hat: Option<Hat>,
    pub cloak: Option<Cloak>,
    pub glider: Option<GliderLeaf>,
    /// The graphics preset, which is `None` until one has been chosen to suit the adapter.
    pub quality: Option<QualityLevel>,
    pub render_scale_percent: u8,
    /// The most frames to draw in a second, or zero for no cap.
    pub frame_cap_fps: u16,
    /// Whether dynamic resolution lowers the render scale and the grass when frames run late.
    pub hold_frame_rate: bool,
    pub vsync: bool,
    pub full_screen: bool,
    /// The vertical field of view.
    pub field_of_view_degrees: u8,
    /// How fast the mouse and the right stick turn the view.
    pub sensitivity_percent: u16,
    pub invert_y: bool,
    pub bindings: Bindings,
    pub volumes: Volumes,
    pub interface_scale_percent: u8,
    pub captions: bool,
    pub reduced_motion: bool,
    /// Whether the player has yet to finish a party race, and so is taught and met gently.
    pub beginner: bool,
    /// The relay for games that this player opens to the internet, if they have named one.
    pub relay: Option<RelayChoice>,
    /// The URL of the page that this player's links point at, if they have named one.
    pub web_page: Option<String>,
}

impl Default for Settings {
    /// The name and the colour are random, so that a new player need not choose before playing.
    fn default() -> Self {
        Self {
            name: PlayerName::random(),
            colour: fastrand::u8(..PALETTE.player_colour_count()),
            hat: None,
            cloak: None,
            glider: None,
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
            beginner: true,
            reduced_motion: false,
            relay: None,
            web_page: None,
        }
    }
}

impl Settings {
    /// What the player wears when they have this colour.
    pub(crate) fn outfit(&self, colour: u8) -> Outfit {
        let mut outfit = Outfit::for_colour(colour);
        outfit.hat = self.hat.unwrap_or(outfit.hat);
        outfit.cloak = self.cloak.unwrap_or(outfit.cloak);
        outfit.glider = self.glider.unwrap_or(outfit.glider);
        outfit
    }

    /// The factors for horizontal and vertical turning by the mouse or the stick.
    pub(crate) fn look_gain(&self) -> DVec2 {
        let vertical_sign = if self.invert_y { -1.0 } else { 1.0 };
        DVec2::new(1.0, vertical_sign) * f64::from(self.sensitivity_percent) / 100.0
    }

    /// The frame cap that is applied, if there is one.
    pub(crate) fn effective_frame_cap_fps(&self) -> Option<u16> {
        match self.frame_cap_fps {
            0 => None,
            cap => Some(cap.max(MIN_FRAME_CAP_FPS)),
        }
    }

    /// Shows every setting to `visitor`, in the order of the file.
    fn visit(&mut self, visitor: &mut impl SettingsVisitor) {
        visitor.text("name", &mut self.name);
        visitor.number(
            "colour",
            &mut self.colour,
            0..=PALETTE.player_colour_count() - 1,
        );
        visitor.optional_text("hat", &mut self.hat, str::parse);
        visitor.optional_text("cloak", &mut self.cloak, str::parse);
        visitor.optional_text("glider", &mut self.glider, str::parse);
        visitor.field("quality", &mut self.quality, parse_quality, quality_to_toml);
        visitor.number(
            "render-scale",
            &mut self.render_scale_percent,
            RENDER_SCALE_RANGE,
        );
        visitor.number("frame-cap", &mut self.frame_cap_fps, FRAME_CAP_RANGE);
        visitor.boolean("hold-frame-rate", &mut self.hold_frame_rate);
        visitor.boolean("vsync", &mut self.vsync);
        visitor.boolean("full-screen", &mut self.full_screen);
        visitor.number(
            "field-of-view",
            &mut self.field_of_view_degrees,
            FIELD_OF_VIEW_RANGE,
        );
        visitor.number(
            "sensitivity",
            &mut self.sensitivity_percent,
            SENSITIVITY_RANGE,
        );
        visitor.boolean("invert-y", &mut self.invert_y);
        visitor.number("master-volume", &mut self.volumes.master, VOLUME_RANGE);
        visitor.number("music-volume", &mut self.volumes.music, VOLUME_RANGE);
        visitor.number("effects-volume", &mut self.volumes.effects, VOLUME_RANGE);
        visitor.number(
            "interface-scale",
            &mut self.interface_scale_percent,
            INTERFACE_SCALE_RANGE,
        );
        visitor.boolean("captions", &mut self.captions);
        visitor.boolean("beginner", &mut self.beginner);
        visitor.boolean("reduced-motion", &mut self.reduced_motion);
        visitor.optional_text("relay", &mut self.relay, str::parse);
        visitor.optional_text("web-page", &mut self.web_page, parse_page_url);
        for action in Action::all() {
            // Going through `bind` keeps a file from giving one key to two actions.
            let mut binding = self.bindings.binding(action);
            visitor.text(&format!("keys.{}", action.settings_key()), &mut binding);
            self.bindings.bind(action, binding);
        }
        for (button, action) in self.bindings.gamepad.entries_mut() {
            visitor.text(&format!("pad.{button}"), action);
        }
    }
}

fn parse_quality(text: &str) -> Result<Option<QualityLevel>, String> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    let ignore_case = true;
    match QualityLevel::from_str(text, ignore_case) {
        Ok(quality) => Ok(Some(quality)),
        Err(_) => Err("give low, medium, high or ultra".into()),
    }
}

fn quality_to_toml(quality: &Option<QualityLevel>) -> String {
    match quality {
        Some(quality) => format!("\"{quality:?}\"").to_lowercase(),
        None => "\"auto\"".into(),
    }
}
