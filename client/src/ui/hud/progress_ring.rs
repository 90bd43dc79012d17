//! The ring that fills as the player shakes, lifts, dives, climbs or follows a trail.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Context, LayerId, Shape, Stroke, Vec2, vec2};

use crate::{
    hiding,
    ui::{
        theme::{CREAM, LEAF},
        view::HudView,
    },
};

const ARC_SEGMENTS: u16 = 48;

pub(super) fn draw(context: &Context, hud: &HudView) {
    let progress = progress(hud);
    let is_under_way = progress > 0.0 && progress < 1.0;
    if !is_under_way {
        return;
    }
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().center_bottom() - vec2(0.0, 150.0);
    painter.circle_stroke(centre, 21.0, Stroke::new(14.0, CREAM));

    let arc = (0..=ARC_SEGMENTS).map(|segment| {
        let angle = f32::from(segment) / f32::from(ARC_SEGMENTS) * progress * TAU - FRAC_PI_2;
        centre + Vec2::angled(angle) * 28.0
    });
    painter.add(Shape::line(arc.collect(), Stroke::new(8.0, LEAF)));
}

/// How much of their present work the local player has done, from 0 to 1.
fn progress(hud: &HudView) -> f32 {
    let reporting_cue = hud.session.cues.iter().find(|cue| {
        cue.worker == Some(hud.local_player) && !hiding::for_kind(cue.kind).is_progress_predicted()
    });
    match reporting_cue {
        Some(cue) => f32::from(cue.progress) / f32::from(u8::MAX),
        None => hud.session.effort as f32,
    }
}
