//! The words over the end of a round: who won, and the awards of those who did not.

use egui::{Align2, Context, LayerId, vec2};
use korok_shared::protocol::{
    RaceOutcome,
    party::{Award, AwardKind},
};

use super::cup;
use crate::{
    scene::FinaleStage,
    ui::{
        fitting, screen,
        theme::{DEEP_LEAF, FADED, GOLD, INK, MARGIN, text},
        view::HudView,
        widgets::{icons, outlined_heading, panel},
    },
};

/// This many awards are shown. The local player's is always among them.
const MAX_AWARDS: usize = 3;
const NAME_WIDTH: f32 = 110.0;

pub(super) fn draw(context: &Context, hud: &HudView, outcome: &RaceOutcome, stage: FinaleStage) {
    let window = context.content_rect();
    let title = cup::title(context, hud, outcome, stage == FinaleStage::Podium);
    let is_large = fitting::width(context, &title, 64.0) < window.width() - 4.0 * MARGIN;
    let painter = context.layer_painter(LayerId::background());
    let centre = window.center_top() + vec2(0.0, 0.12 * window.height());
    outlined_heading(
        &painter,
        centre,
        &title,
        if is_large { 64.0 } else { 26.0 },
        GOLD,
    );

    let mut awards = hud.party.awards.clone();
    awards.sort_by_key(|award| award.player != hud.local_player);
    if stage != FinaleStage::Podium || awards.is_empty() {
        return;
    }
    let size = if screen::is_narrow(context) {
        15.0
    } else {
        19.0
    };
    panel(
        context,
        "awards",
        Align2::CENTER_BOTTOM,
        vec2(0.0, -MARGIN),
        |ui| {
            egui::Grid::new("rows").min_col_width(0.0).show(ui, |ui| {
                for award in awards.iter().take(MAX_AWARDS) {
                    let Some(player) = hud.scoreboard.players.get(&award.player) else {
                        continue;
                    };
                    let (title, amount) = describe(award);
                    icons::player_dot(ui, player.colour, 14.0);
                    ui.label(text(
                        fitting::elided(context, &player.name.to_string(), size, NAME_WIDTH),
                        size,
                        INK,
                    ));
                    ui.label(text(title, size, DEEP_LEAF));
                    ui.label(text(amount, size, FADED));
                    ui.end_row();
                }
            });
        },
    );
}

fn describe(award: &Award) -> (&'static str, String) {
    let (title, unit) = match award.kind {
        AwardKind::Thefts => ("Master thief", " stolen"),
        AwardKind::LongestGlide => ("Longest glide", " m"),
        AwardKind::QuickestFind => ("Quickest find", " s"),
        AwardKind::MostGusted => ("Most gusted", "×"),
        AwardKind::TopSpeed => ("Top speed", " m/s"),
        AwardKind::Dodges => ("Best dodger", "×"),
        AwardKind::Distance => ("Farthest run", " m"),
    };
    (title, format!("{}{unit}", award.amount))
}
