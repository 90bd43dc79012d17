//! Picks the graphics preset, from the command line, the settings or the adapter, in that order.

use crate::{
    platform,
    render::{Gpu, QualityLevel},
    settings::{RENDER_SCALE_RANGE, Settings},
};

/// A phone has up to three real pixels across each logical one, and the GPU to fill about this many.
const HANDHELD_PIXELS_PER_LOGICAL_PIXEL: f64 = 1.5;

pub(super) struct PresetSelector {
    /// The preset that `--quality` named. It holds until the player changes the setting.
    command_line_preset: Option<QualityLevel>,
    /// The setting as it was in the first frame, against which a change is noticed.
    initial_setting: Option<QualityLevel>,
    /// Whether the setting was empty, and has been filled in to suit this window's adapter.
    has_chosen_for_adapter: bool,
}

impl PresetSelector {
    pub(super) fn new(command_line_preset: Option<QualityLevel>) -> Self {
        Self {
            command_line_preset,
            initial_setting: None,
            has_chosen_for_adapter: false,
        }
    }

    /// Returns the preset to draw with. An empty setting is first filled in to suit the adapter.
    pub(super) fn select(
        &mut self,
        settings: &mut Settings,
        gpu: &Gpu,
        scale_factor: f64,
    ) -> QualityLevel {
        if settings.quality.is_none() {
            self.has_chosen_for_adapter = true;
            if platform::is_touch_first() {
                settings.quality = Some(QualityLevel::Low);
                settings.render_scale_percent = handheld_render_scale_percent(scale_factor);
            }
        }
        let setting = *settings
            .quality
            .get_or_insert_with(|| gpu.default_quality());
        let initial_setting = *self.initial_setting.get_or_insert(setting);
        if setting != initial_setting {
            self.command_line_preset = None;
        }
        self.command_line_preset.unwrap_or(setting)
    }

    /// Empties the setting if it was filled in for this adapter, so that the next gets its own.
    pub(super) fn undo_choice_for_adapter(&self, settings: &mut Settings) {
        if self.has_chosen_for_adapter {
            settings.quality = None;
        }
    }
}

fn handheld_render_scale_percent(scale_factor: f64) -> u8 {
    let percent = (100.0 * HANDHELD_PIXELS_PER_LOGICAL_PIXEL / scale_factor) as u8;
    percent.clamp(*RENDER_SCALE_RANGE.start(), *RENDER_SCALE_RANGE.end())
}
