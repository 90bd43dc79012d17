//! The interface of together: one count, and the sun on its way down.

use std::f32::consts::FRAC_PI_2;

use egui::{Context, Sense, Stroke, Ui, vec2};
use korok_shared::{
    protocol::{
        RaceOutcome,
        matches::{RoundResult, Team},
    },
    time::Tick,
};

use super::ModeUi;
use crate::ui::{
    format,
    theme::{DEEP_LEAF, EMPTY, ERROR, GOLD},
    view::HudView,
    widgets::icons,
};

/// A loss by this many or fewer is called close.
const CLOSE_KOROKS: u8 = 3;

pub(super) struct TogetherUi;

impl ModeUi for TogetherUi {
    fn name(&self) -> &'static str {
        "Together"
    }

    fn how_to_play(&self) -> &'static str {
        "Catch enough koroks between you before the sun sets; those under pink lights take two of you."
    }

    fn lobby_heading(&self, hud: &HudView) -> String {
        match hud.result() {
            // The goal is still that of the round that has ended.
            Some(_) => "Together, by sunset".into(),
            None => format!("Together, {} by sunset", hud.match_state.sides.goal),
        }
    }

    fn opening_line(&self, hud: &HudView) -> String {
        format!("Find {} together by sunset", hud.match_state.sides.goal)
    }

    fn draw_score(&self, ui: &mut Ui, hud: &HudView, size: f32) {
        let sides = &hud.match_state.sides;
        icons::score_leaves(ui, sides.count(Team::EVERYONE), sides.goal, size);
        let share_left = hud.seconds_left() / Tick(hud.rules.time_limit_ticks).seconds().max(1.0);
        draw_setting_sun(ui, share_left as f32, size);
    }

    fn clock_seconds(&self, hud: &HudView) -> f64 {
        hud.seconds_left().ceil()
    }

    fn results_title(
        &self,
        _context: &Context,
        _hud: &HudView,
        _outcome: &RaceOutcome,
        result: &RoundResult,
    ) -> String {
        match koroks_short(result) {
            0 => "You did it!",
            1..=CLOSE_KOROKS => "So close!",
            _ => "The sun has set",
        }
        .into()
    }

    fn results_line(&self, outcome: &RaceOutcome, result: &RoundResult) -> String {
        match koroks_short(result) {
            0 => format!(
                "All {} found in {}",
                result.sides.goal,
                format::duration(outcome.seconds())
            ),
            short => format!(
                "{short} short of {}. The next try is easier",
                result.sides.goal
            ),
        }
    }
}

fn koroks_short(result: &RoundResult) -> u8 {
    result
        .sides
        .goal
        .saturating_sub(result.sides.count(Team::EVERYONE))
}

/// Draws the sun on a quarter circle, from overhead down to a horizon.
fn draw_setting_sun(ui: &mut Ui, share_left: f32, size: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(1.3 * size, size), Sense::hover());
    let horizon = rect.bottom() - 0.12 * size;
    let point = |share: f32| {
        let (sin, cos) = (share * FRAC_PI_2).sin_cos();
        egui::pos2(
            rect.left() + size * (0.25 + 0.8 * cos),
            horizon - 0.68 * size * sin,
        )
    };
    let painter = ui.painter();
    let path = (0..=12).map(|step| point(step as f32 / 12.0));
    painter.line(path.collect(), Stroke::new(2.0, EMPTY));
    let sky = painter.with_clip_rect(rect.with_max_y(horizon));
    sky.circle_filled(
        point(share_left),
        0.2 * size,
        ERROR.lerp_to_gamma(GOLD, (0.4 + share_left).min(1.0)),
    );
    painter.hline(rect.x_range(), horizon, Stroke::new(3.0, DEEP_LEAF));
}
