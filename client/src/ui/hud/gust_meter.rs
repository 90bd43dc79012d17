//! The leaf under the middle of the view, which refills after a gust and pops when it is ready. It
//! is in a bubble while the player is safe from gusts.

use egui::{Context, Id, LayerId, Stroke, vec2};
use korok_shared::movement::Stance;

use crate::ui::{
    motion,
    theme::{CREAM, INK},
    view::HudView,
    widgets::icons,
};

const RADIUS: f32 = 15.0;
/// The distance from the foot of the window, which is between the prompt and the progress ring.
const RISE: f32 = 96.0;

pub(super) fn draw(context: &Context, hud: &HudView) {
    if !hud.rules.is_party() || hud.session.me.stance == Stance::Flying {
        return;
    }
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().center_bottom() - vec2(0.0, RISE);
    let is_ready = hud.gust_readiness >= 1.0;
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
        hud.gust_readiness as f32,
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
