//! The leaf near the foot of the view, which refills after a gust or a hider's trick, and pops
//! when it is ready. It is in a bubble while the player is safe from gusts.

use egui::{Context, Id, LayerId, Stroke, Vec2, vec2};
use korok_shared::movement::Stance;

use crate::ui::{
    motion,
    theme::{CREAM, INK},
    view::HudView,
    widgets::icons,
};

const RADIUS: f32 = 15.0;
/// The offset from the middle of the window's foot, which is clear of the prompt and the hunter.
const OFFSET: Vec2 = vec2(90.0, -96.0);

pub(super) fn draw(context: &Context, hud: &HudView) {
    let is_hider = hud.contest().is_hider(hud.local_player);
    if !(hud.rules.is_party() || is_hider) || hud.session.me.stance == Stance::Flying {
        return;
    }
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().center_bottom() + OFFSET;
    let readiness = if is_hider {
        hud.hide.status.trick_readiness(hud.session.seconds)
    } else {
        hud.gust_readiness
    };
    let is_ready = readiness >= 1.0;
    let progress = motion::progress_since_change(context, Id::unique("gust"), is_ready.into());
    let pop = if is_ready {
        motion::pop(progress, 0.5)
    } else {
        1.0
    };

    painter.circle_filled(centre, RADIUS * pop, INK.gamma_multiply(0.35));
    icons::arc(
        &painter,
        centre,
        RADIUS * pop,
        readiness as f32,
        Stroke::new(3.0, CREAM),
    );
    icons::leaf(&painter, centre, 0.75 * RADIUS * pop, is_ready);
    if hud.party.is_safe(hud.local_player, hud.session.seconds) {
        painter.circle(
            centre,
            RADIUS + 7.0,
            CREAM.gamma_multiply(0.3),
            Stroke::new(2.0, CREAM),
        );
    }
}
