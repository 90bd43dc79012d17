//! What players tell each other: lines of chat, and markers in the world.

use egui::{Align2, Color32, Context, LayerId, Painter, Pos2, Shape, Stroke, pos2, vec2};
use glam::DVec3;
use korok_shared::protocol::{Chat, Command, Player};

use super::{
    Desk, Hud, Wish,
    style::{self, CREAM, DEEP_LEAF, INK, MARGIN, text},
    widgets::field,
};

const LINE_SECONDS: f64 = 14.0;
const MARKER_SECONDS: f64 = 12.0;
const WIDTH: f32 = 330.0;
/// Clear of the prompt.
const BOTTOM: f32 = MARGIN + 62.0;

pub(super) fn chat(context: &Context, hud: &Hud, desk: &mut Desk, wishes: &mut Vec<Wish>) {
    let is_open = desk.draft.is_some();
    let lines: Vec<_> =
        desk.lines.iter().filter(|line| is_open || hud.now - line.said_at < LINE_SECONDS).collect();
    if lines.is_empty() && !is_open {
        return;
    }
    style::window(context, "chat", Align2::LEFT_BOTTOM, vec2(MARGIN, -BOTTOM), |ui| {
        ui.set_width(WIDTH);
        let scroll = egui::ScrollArea::vertical().max_height(170.0).min_scrolled_height(170.0);
        scroll.stick_to_bottom(true).show(ui, |ui| {
            for line in lines {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
                    line.speaker.iter().for_each(|(_, colour)| style::dot(ui, *colour, 11.0));
                    ui.label(text(
                        line.speaker.as_ref().map_or("[Server]", |it| &it.0),
                        16.0,
                        DEEP_LEAF,
                    ));
                    ui.add(egui::Label::new(text(&line.words, 16.0, INK)).wrap());
                });
            }
        });
        if let Some(draft) = &mut desk.draft {
            // Before the field, so that it gets what was typed before it was first drawn.
            const HINT: &str = "Say something";
            ui.memory_mut(|memory| memory.request_focus(ui.scope_id().with(HINT)));
            field(ui, draft, HINT, Chat::MAX_CHARACTERS);
            if ui.input(|it| it.key_pressed(egui::Key::Enter)) {
                wishes.extend(desk.draft.take().map(|words| Wish::Ask(Command::Say(words.into()))));
            }
        }
    });
}

/// The markers that are still up, and whose each is.
pub(super) fn current<'a>(
    hud: &'a Hud,
    desk: &'a Desk,
) -> impl Iterator<Item = (DVec3, &'a Player)> {
    let fresh = desk.markers.iter().filter(|(_, (_, since))| hud.now - since < MARKER_SECONDS);
    fresh.filter_map(|(id, (at, _))| Some((*at, hud.board.players.get(id)?)))
}

pub(super) fn markers(context: &Context, hud: &Hud, desk: &Desk) {
    let (screen, painter) = (context.content_rect(), context.layer_painter(LayerId::background()));
    for (place, player) in current(hud, desk) {
        let Some(at) = hud.camera.on_screen(place, screen.aspect_ratio()) else { continue };
        let tip = pos2(at.x * screen.width(), at.y * screen.height());
        pin(&painter, tip, 13.0, style::player_colour(player.colour));
        let words = format!("{}  {:.0} m", player.name, place.distance(hud.camera.position));
        style::outlined(&painter, tip - vec2(0.0, 54.0), &words, 16.0, CREAM);
    }
}

/// A drop that stands on its point.
pub(super) fn pin(painter: &Painter, tip: Pos2, radius: f32, colour: Color32) {
    let head = tip - vec2(0.0, 2.0 * radius);
    let round = (0..=16)
        .map(|step| head + egui::Vec2::angled((150.0 + 15.0 * step as f32).to_radians()) * radius);
    painter.add(Shape::convex_polygon(
        round.chain([tip]).collect(),
        colour,
        Stroke::new(radius / 5.0, CREAM),
    ));
    painter.circle_filled(head, 0.38 * radius, CREAM);
}
