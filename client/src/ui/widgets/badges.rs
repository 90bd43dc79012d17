//! The badges of teams, which differ by shape as well as by colour.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use egui::{Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2};
use korok_shared::protocol::matches::Team;

use super::icons;
use crate::ui::theme::{INK, player_colour};

pub(crate) fn team_badge(ui: &mut Ui, team: Team, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_team_badge(ui.painter(), rect.center(), size / 2.0, team);
}

/// Draws the badge of a player's team, or a dot in their colour if they have none.
pub(crate) fn player_badge(ui: &mut Ui, team: Option<Team>, colour: u8, size: f32) {
    match team {
        Some(team) => team_badge(ui, team, size),
        None => icons::player_dot(ui, colour, size),
    }
}

pub(crate) fn paint_team_badge(painter: &Painter, centre: Pos2, radius: f32, team: Team) {
    // A polygon with fewer corners is drawn larger, so that all look about the same size.
    let (corners, first_angle, scale) = match team {
        Team::Suns => (24, 0.0, 1.0),
        Team::Peaks => (3, -FRAC_PI_2, 1.3),
        Team::Gems => (4, 0.0, 1.2),
        Team::Towers => (4, FRAC_PI_4, 1.25),
    };
    let corner = |index: u8| {
        centre
            + Vec2::angled(first_angle + TAU * f32::from(index) / f32::from(corners))
                * radius
                * scale
    };
    let outline = (0..corners).map(corner).collect();
    painter.add(Shape::convex_polygon(
        outline,
        player_colour(team.colour()),
        Stroke::new(1.5, INK),
    ));
}
