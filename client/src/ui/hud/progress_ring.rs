//! The ring that fills as the player shakes, lifts, dives, climbs, follows a trail or solves a
//! puzzle.

use egui::{Context, LayerId, Stroke, vec2};

use crate::{
    hiding,
    ui::{
        theme::{CREAM, LEAF},
        view::HudView,
        widgets::icons,
    },
};

pub(super) fn draw(context: &Context, hud: &HudView) {
    let progress = progress(hud);
    let is_under_way = progress > 0.0 && progress < 1.0;
    if !is_under_way {
        return;
    }
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().center_bottom() - vec2(0.0, 150.0);
    painter.circle_stroke(centre, 21.0, Stroke::new(14.0, CREAM));
    icons::arc(&painter, centre, 28.0, progress, Stroke::new(8.0, LEAF));
}

/// How much of their present work the local player has done, from 0 to 1.
fn progress(hud: &HudView) -> f32 {
    let reporting_cue = hud.session.cues.iter().find(|cue| {
        cue.worker == Some(hud.local_player) && !hiding::for_kind(cue.kind).is_progress_predicted()
    });
    match reporting_cue {
        Some(cue) => f32::from(cue.progress) / f32::from(u8::MAX),
        None => hud.puzzle_progress.unwrap_or(hud.session.effort) as f32,
    }
}
