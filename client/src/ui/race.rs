//! What is on screen in play: leaves, standings, clock, names and the countdown.

use egui::{Align2, Context, LayerId, pos2, vec2};
use glam::DVec3;
use korok_shared::protocol::{Player, PlayerRole, RacePhase};

use super::{
    Hud, fitting, labels,
    style::{self, CREAM, DEEP_LEAF, FADED, GOLD, INK, MARGIN, panel, text},
};

/// The standings show this many, and the player too if they are further down.
const MAX_STANDINGS: usize = 8;
/// Above the feet, in metres.
const TAG_HEIGHT: f64 = 1.85;
const TAG_RANGE_METRES: f64 = 300.0;

/// The player's own leaves, and the clock.
pub(super) fn progress(context: &Context, hud: &Hud) {
    if let Some(me) = hud.board.players.get(&hud.me).filter(|me| !me.watching) {
        panel(
            context,
            "leaves",
            Align2::CENTER_TOP,
            vec2(0.0, MARGIN),
            |ui| {
                ui.horizontal(|ui| style::leaves(ui, me.score, hud.board.goal_of(me), 40.0));
            },
        );
    }
    panel(
        context,
        "clock",
        Align2::RIGHT_TOP,
        vec2(-MARGIN, MARGIN),
        |ui| {
            ui.label(text(
                style::clock(hud.board.hunt_seconds(hud.view.seconds)),
                26.0,
                INK,
            ));
        },
    );
}

pub(super) fn standings(context: &Context, hud: &Hud) {
    let rows = hud.board.standings().into_iter().enumerate();
    let rows = rows.filter(|(place, (id, _))| *place < MAX_STANDINGS || *id == hud.me);
    panel(
        context,
        "standings",
        Align2::LEFT_TOP,
        vec2(MARGIN, MARGIN),
        |ui| {
            egui::Grid::new("rows").min_col_width(0.0).show(ui, |ui| {
                for (_, (id, player)) in rows {
                    style::dot(ui, player.colour, 14.0);
                    ui.horizontal(|ui| {
                        ui.label(text(
                            fitting::name(context, &player.name),
                            19.0,
                            if id == hud.me { DEEP_LEAF } else { INK },
                        ));
                        if id == hud.me {
                            ui.label(text("you", 13.0, FADED));
                        }
                    });
                    match remark(player, &hud.board.phase) {
                        Some(remark) => ui.label(text(remark, 15.0, FADED)),
                        None if player.handicap == 0 => ui.label(text(player.score, 21.0, INK)),
                        None => ui.label(text(
                            format!("{}/{}", player.score, hud.board.goal_of(player)),
                            21.0,
                            INK,
                        )),
                    };
                    ui.end_row();
                }
            });
        },
    );
}

/// What stands in a player's row in place of a score.
fn remark(player: &Player, phase: &RacePhase) -> Option<&'static str> {
    Some(match player.role {
        _ if player.away => "away",
        _ if phase.is_race() => return player.watching.then_some("watching"),
        PlayerRole::Host => "host",
        PlayerRole::Rival => "bot",
        PlayerRole::Guest if player.ready => "ready",
        PlayerRole::Guest => "",
    })
}

/// Names show through hills and trees, so that friends can find each other.
pub(super) fn name_tags(context: &Context, hud: &Hud) {
    let (screen, painter) = (
        context.content_rect(),
        context.layer_painter(LayerId::background()),
    );
    // The nearest are labelled first, so that theirs are the tags that stay in place.
    let mut players: Vec<_> = hud.view.players.iter().collect();
    players.sort_by_key(|(_, pose)| pose.position.distance(hud.camera.position).to_bits());
    for (id, pose) in players {
        let head = pose.position + DVec3::Y * TAG_HEIGHT;
        let distance = head.distance(hud.camera.position);
        if let Some(player) = hud
            .board
            .players
            .get(id)
            .filter(|_| distance < TAG_RANGE_METRES)
            && let Some(at) = hud.camera.world_to_screen(head, screen.aspect_ratio())
        {
            let size = if distance < 30.0 { 18.0 } else { 14.0 };
            let at = pos2(at.x * screen.width(), at.y * screen.height() - 0.7 * size);
            labels::tag(&painter, at, &fitting::name(context, &player.name), size);
        }
    }
}

pub(super) fn countdown(context: &Context, hud: &Hud) {
    let (screen, painter) = (
        context.content_rect(),
        context.layer_painter(LayerId::background()),
    );
    let high = screen.center() - vec2(0.0, 0.15 * screen.height());
    match hud.board.phase.countdown_number(hud.view.seconds) {
        Some(left) => {
            labels::outlined(&painter, high, &format!("{left}"), 130.0, CREAM);
            let me = hud.board.players.get(&hud.me).filter(|me| me.handicap != 0);
            let aim = match hud.board.goal {
                _ if let Some(me) = me => format!("You need {} to win", hud.board.goal_of(me)),
                1 => "First to catch a korok wins".into(),
                goal => format!("First to catch {goal} koroks wins"),
            };
            labels::outlined(&painter, high + vec2(0.0, 110.0), &aim, 28.0, CREAM);
        }
        None if hud.board.phase.is_race() && hud.board.hunt_seconds(hud.view.seconds) < 1.0 => {
            labels::outlined(&painter, high, "Go!", 130.0, GOLD);
        }
        _ => {}
    }
}
