//! A replay's timeline: a slider to scrub with, under a mark for each catch and each theft.

use egui::{Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::ui::{
    action::{ReplayAction, UiAction},
    fitting, format,
    journal_view::ReplayView,
    theme::{FADED, INK, player_colour, text},
    widgets::{SLIDER_VALUE_WIDTH, slider},
};

const MARKS_HEIGHT: f32 = 14.0;
/// The slider's handle keeps this far inside each end of its rail.
const RAIL_INSET: f32 = 11.0;
const STEP_SECONDS: f64 = 0.1;
/// A catch is told in words for this long.
const CAPTION_SECONDS: f64 = 4.0;
const MAX_MARKS: usize = 300;

pub(super) fn draw(ui: &mut Ui, view: &ReplayView, actions: &mut Vec<UiAction>) {
    let replay = &view.replay;
    let latest = replay
        .highlights()
        .rfind(|moment| (0.0..CAPTION_SECONDS).contains(&(view.seconds - moment.seconds())));
    let (line, colour) = match latest {
        Some(moment) => (replay.describe(moment), INK),
        None => ("Drag to look round, and move to fly".into(), FADED),
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(text(
        fitting::elided(ui.ctx(), &line, 16.0, ui.available_width()),
        16.0,
        colour,
    ));
    draw_marks(ui, view);

    ui.spacing_mut().item_spacing.y = 8.0;
    let shown = (view.seconds / STEP_SECONDS).round() * STEP_SECONDS;
    let mut seconds = shown;
    ui.horizontal(|ui| {
        slider(
            ui,
            &mut seconds,
            0.0..=view.length_seconds,
            STEP_SECONDS,
            format::duration,
        );
    });
    if seconds != shown {
        actions.push(ReplayAction::Seek(seconds).into());
    }
}

/// A catch is a dot in its player's colour, and a theft a diamond.
fn draw_marks(ui: &mut Ui, view: &ReplayView) {
    let size = vec2(ui.available_width() - SLIDER_VALUE_WIDTH, MARKS_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let rail = rect.x_range().shrink(RAIL_INSET);
    for moment in view.replay.highlights().take(MAX_MARKS) {
        let share = (moment.seconds() / view.length_seconds).min(1.0) as f32;
        let centre = pos2(egui::lerp(rail, share), rect.center().y);
        let fill = player_colour(view.replay.players[usize::from(moment.player)].colour);
        let outline = Stroke::new(1.5, INK);
        if moment.is_theft() {
            let corners =
                [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * 8.0);
            ui.painter()
                .add(Shape::convex_polygon(corners.into(), fill, outline));
        } else {
            ui.painter().circle(centre, 5.0, fill, outline);
        }
    }
}
