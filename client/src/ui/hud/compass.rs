//! The compass strip, which shows north, the start, markers, beacons and opponents by their bearing
//! from the way that the camera faces.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Context, FontId, LayerId, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_to_direction,
    protocol::{Player, matches::Team},
};

use super::state::HudState;
use crate::{
    frame::Camera,
    ui::{
        placement,
        theme::{CREAM, FADED, INK, player_colour},
        view::HudView,
        widgets::{badges, icons},
    },
};

const SIZE: Vec2 = vec2(380.0, 26.0);
/// The distance from the top of the window to the strip.
const TOP_OFFSET: f32 = 86.0;
/// The distance from the top of the window to the free space under the strip.
pub(super) const BOTTOM_OFFSET: f32 = TOP_OFFSET + SIZE.y + 10.0;
/// The bearing at either end of the strip. Whatever is further round is shown at that end.
const END_BEARING_RADIANS: f64 = 1.75;

pub(super) fn draw(context: &Context, hud: &HudView, state: &HudState) {
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().center_top() + vec2(0.0, TOP_OFFSET + SIZE.y / 2.0);
    let rect = Rect::from_center_size(centre, SIZE);
    painter.rect_filled(rect, 13, CREAM.gamma_multiply(0.88));
    placement::reserve(context, rect);

    let strip = CompassStrip {
        centre,
        camera: &hud.camera,
    };
    draw_cardinal_points(&painter, &strip);
    icons::start_flag(&painter, strip.point_towards(hud.scoreboard.clearing));
    for (position, player) in state.visible_markers(hud) {
        let tip = strip.point_towards(position.xz()) + vec2(0.0, 11.0);
        icons::map_pin(&painter, tip, 7.0, player_colour(player.colour));
    }
    for beacon in hud.party.beacons.values() {
        icons::beacon(
            &painter,
            strip.point_towards(beacon.position.xz()),
            beacon.kind,
        );
    }
    for (id, pose) in hud.nearest_opponents().into_iter().rev() {
        if Some(*id) != hud.followed_player
            && let Some(player) = hud.scoreboard.players.get(id)
            && !player.watching
        {
            draw_opponent(
                &painter,
                strip.point_towards(pose.position.xz()),
                player,
                hud.match_state.sides.badge_of(*id),
            );
        }
    }
}

/// Maps directions in the world to points on the strip.
struct CompassStrip<'a> {
    centre: Pos2,
    camera: &'a Camera,
}

impl CompassStrip<'_> {
    /// How far along the strip a level direction is, from -1 at the left end to 1 at the right.
    fn fraction(&self, direction: DVec2) -> f64 {
        let direction = DVec3::new(direction.x, 0.0, direction.y);
        self.camera.bearing_of(direction) / END_BEARING_RADIANS
    }

    fn point_at(&self, fraction: f64) -> Pos2 {
        let half_length = SIZE.x / 2.0 - 14.0;
        self.centre + vec2(fraction.clamp(-1.0, 1.0) as f32 * half_length, 0.0)
    }

    fn point_towards(&self, position: DVec2) -> Pos2 {
        self.point_at(self.fraction(position - self.camera.position.xz()))
    }
}

fn draw_cardinal_points(painter: &Painter, strip: &CompassStrip<'_>) {
    for (quarter_turns, letter) in ["N", "W", "S", "E"].into_iter().enumerate() {
        let yaw = quarter_turns as f64 * f64::from(FRAC_PI_2);
        let fraction = strip.fraction(yaw_to_direction(yaw));
        if fraction.abs() < 0.95 {
            let point = strip.point_at(fraction);
            let font = FontId::proportional(14.0);
            painter.text(point, Align2::CENTER_CENTER, letter, font, FADED);
        }
    }
}

/// Draws a player's initial on their team's badge, or else in a ring of their colour.
fn draw_opponent(painter: &Painter, centre: Pos2, player: &Player, team: Option<Team>) {
    if let Some(team) = team {
        badges::paint_team_badge(painter, centre, 11.0, team);
    } else {
        painter.circle(
            centre,
            9.5,
            CREAM,
            Stroke::new(3.5, player_colour(player.colour)),
        );
    }
    let initial: String = player.name.to_string().chars().take(1).collect();
    // The initial is clipped, since one character can be as wide as a sentence.
    let clipped = painter.with_clip_rect(Rect::from_center_size(centre, Vec2::splat(16.0)));
    let font = FontId::proportional(12.0);
    clipped.text(centre, Align2::CENTER_CENTER, initial, font, INK);
}
