//! Labels that follow things in the world: the players' markers and name tags, and beacons.
//!
//! They show through hills and trees, so that friends can find each other.

use egui::{Context, LayerId, Painter, vec2};
use glam::DVec3;
use korok_shared::movement::Stance;

use super::state::HudState;
use crate::ui::{
    fitting,
    projection::project,
    theme::player_colour,
    view::HudView,
    widgets::{badges, icons, world_label},
};

/// The height of a name tag above the player's feet.
const NAME_TAG_HEIGHT_METRES: f64 = 1.85;
const NAME_TAG_RANGE_METRES: f64 = 300.0;
/// A beacon is labelled only beyond this distance.
const BEACON_LABEL_METRES: f64 = 30.0;
/// A name tag is drawn larger within this distance.
const LARGE_NAME_TAG_METRES: f64 = 30.0;

/// Draws the labels. Call this last, since they give way to everything else.
pub(crate) fn draw(context: &Context, hud: &HudView, state: &HudState) {
    // A seeker is held still only while they are blindfolded, or for the countdown.
    if hud.contest().seeking_begins().is_some() && hud.session.me.stance == Stance::Frozen {
        return;
    }
    let painter = context.layer_painter(LayerId::background());
    draw_markers(&painter, hud, state);
    draw_name_tags(&painter, hud, state);
    if let Some((name, feet)) = &hud.ghost
        && let Some(point) = project(
            context,
            &hud.camera,
            feet + DVec3::Y * NAME_TAG_HEIGHT_METRES,
        )
    {
        world_label(
            &painter,
            point - vec2(0.0, 12.0),
            &fitting::name(context, name),
            16.0,
        );
    }
    draw_beacon_distances(&painter, hud);
}

fn draw_beacon_distances(painter: &Painter, hud: &HudView) {
    for beacon in hud.party.beacons.values() {
        let distance = beacon.position.distance(hud.camera.position);
        if distance > BEACON_LABEL_METRES
            && let Some(point) = project(painter.ctx(), &hud.camera, beacon.position)
        {
            icons::beacon(painter, point, beacon.kind);
            world_label(
                painter,
                point + vec2(0.0, 24.0),
                &format!("{distance:.0} m"),
                14.0,
            );
        }
    }
}

fn draw_markers(painter: &Painter, hud: &HudView, state: &HudState) {
    for (position, player) in state.visible_markers(hud) {
        let Some(tip) = project(painter.ctx(), &hud.camera, position) else {
            continue;
        };
        icons::map_pin(painter, tip, 13.0, player_colour(player.colour));
        let name = fitting::name(painter.ctx(), &player.name);
        let distance = position.distance(hud.camera.position);
        let label = format!("{name}  {distance:.0} m");
        world_label(painter, tip - vec2(0.0, 54.0), &label, 16.0);
    }
}

fn draw_name_tags(painter: &Painter, hud: &HudView, state: &HudState) {
    // The nearest players are labelled first, so that theirs are the tags that do not move.
    for (id, pose) in hud.nearest_opponents() {
        let position = pose.position + DVec3::Y * NAME_TAG_HEIGHT_METRES;
        let distance = position.distance(hud.camera.position);
        if distance < NAME_TAG_RANGE_METRES
            && let Some(player) = hud.scoreboard.players.get(id)
            && let Some(point) = project(painter.ctx(), &hud.camera, position)
        {
            let size = if distance < LARGE_NAME_TAG_METRES {
                18.0
            } else {
                14.0
            };
            let name = fitting::name(painter.ctx(), &player.name);
            let centre = point - vec2(0.0, 0.7 * size);
            world_label(painter, centre, &name, size);
            if let Some(team) = hud.match_state.sides.badge_of(*id) {
                let offset = fitting::width(painter.ctx(), &name, size) / 2.0 + 0.8 * size;
                badges::paint_team_badge(painter, centre - vec2(offset, 0.0), 0.5 * size, team);
            }
            if let Some(emote) = state.current_emote(*id, hud.now_seconds) {
                world_label(painter, centre - vec2(0.0, 30.0), emote.text(), 24.0);
            }
        }
    }
}
