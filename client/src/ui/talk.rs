//! What players tell each other: lines of chat, and markers in the world.

use egui::{
    Align2, Color32, Context, LayerId, Painter, Pos2, Rangef, Shape, Stroke, Ui, Vec2, pos2, vec2,
};
use glam::DVec3;
use korok_shared::protocol::{ChatMessage, Command, Player};

use super::{
    Desk, Hud, Wish, bidi,
    desk::Line,
    fitting, labels, placement,
    style::{self, CREAM, DEEP_LEAF, INK, MARGIN, text},
    widgets::{field, paragraph},
};

const LINE_SECONDS: f64 = 14.0;
const MARKER_SECONDS: f64 = 12.0;
const WIDTH: f32 = 330.0;
const PANEL_WIDTH: f32 = WIDTH + 2.0 * MARGIN;
/// What the panel's own margins add to its height.
const FRAME_HEIGHT: f32 = 22.0;
const FIELD_HEIGHT: f32 = 50.0;
const MIN_LINES_HEIGHT: f32 = 44.0;
const MAX_LINES_HEIGHT: f32 = 170.0;

pub(super) fn chat(context: &Context, hud: &Hud, desk: &mut Desk, wishes: &mut Vec<Wish>) {
    let is_open = desk.draft.is_some();
    let lines: Vec<_> = desk
        .lines
        .iter()
        .filter(|line| is_open || hud.now - line.said_at < LINE_SECONDS)
        .collect();
    if lines.is_empty() && !is_open {
        return;
    }
    let frame_height = FRAME_HEIGHT + if is_open { FIELD_HEIGHT } else { 0.0 };
    let (offset, room) = place(context, frame_height + MIN_LINES_HEIGHT);
    let height = (room - frame_height).clamp(MIN_LINES_HEIGHT, MAX_LINES_HEIGHT);
    style::window(context, "chat", Align2::LEFT_BOTTOM, offset, |ui| {
        ui.set_width(WIDTH);
        let scroll = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        scroll.stick_to_bottom(true).show(ui, |ui| {
            for line in lines {
                show_line(ui, line);
            }
        });
        if let Some(draft) = &mut desk.draft {
            ui.add_space(4.0);
            // Before the field, so that it gets what was typed before it was first drawn.
            const HINT: &str = "Say something";
            ui.memory_mut(|memory| memory.request_focus(ui.scope_id().with(HINT)));
            field(ui, draft, HINT, ChatMessage::MAX_CHARACTERS);
            if ui.input(|it| it.key_pressed(egui::Key::Enter)) {
                wishes.extend(
                    desk.draft
                        .take()
                        .map(|words| Wish::Ask(Command::Say(words.into()))),
                );
            }
        }
    });
}

/// Finds the lowest gap between the other panels, as far to the left as there is one. Returns the
/// offset of its corner from the window's bottom left, and its height.
fn place(context: &Context, min_height: f32) -> (Vec2, f32) {
    let window = context.content_rect();
    let lefts = std::iter::successors(Some(MARGIN), |left| Some(left + 2.0 * MARGIN));
    for left in lefts.take_while(|left| left + PANEL_WIDTH < window.width()) {
        let column = Rangef::new(left, left + PANEL_WIDTH);
        if let Some(gap) = placement::gaps(context, column, min_height).last() {
            return (vec2(left, gap.max - window.bottom()), gap.span());
        }
    }
    (vec2(MARGIN, -MARGIN), min_height)
}

fn show_line(ui: &mut Ui, line: &Line) {
    const SIZE: f32 = 16.0;
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
        let speaker = match &line.speaker {
            Some((name, colour)) => {
                style::dot(ui, *colour, 11.0);
                fitting::name(ui.ctx(), name)
            }
            None => "[Server]".into(),
        };
        ui.label(text(speaker, SIZE, DEEP_LEAF));
        // Right-to-left words cannot begin beside the name and go on under it.
        let is_beside = !bidi::needs_reordering(&line.words)
            || fitting::width(ui.ctx(), &line.words, SIZE) < ui.available_size_before_wrap().x;
        if is_beside {
            ui.add(egui::Label::new(text(&line.words, SIZE, INK)).wrap());
        }
        is_beside
    });
    if !row.inner {
        paragraph(ui, &line.words, SIZE, INK);
    }
}

/// The markers that are still up, and whose each is.
pub(super) fn current<'a>(
    hud: &'a Hud,
    desk: &'a Desk,
) -> impl Iterator<Item = (DVec3, &'a Player)> {
    let fresh = desk
        .markers
        .iter()
        .filter(|(_, (_, since))| hud.now - since < MARKER_SECONDS);
    fresh.filter_map(|(id, (at, _))| Some((*at, hud.board.players.get(id)?)))
}

pub(super) fn markers(context: &Context, hud: &Hud, desk: &Desk) {
    let (screen, painter) = (
        context.content_rect(),
        context.layer_painter(LayerId::background()),
    );
    for (place, player) in current(hud, desk) {
        let Some(at) = hud.camera.world_to_screen(place, screen.aspect_ratio()) else {
            continue;
        };
        let tip = pos2(at.x * screen.width(), at.y * screen.height());
        pin(&painter, tip, 13.0, style::player_colour(player.colour));
        let words = format!(
            "{}  {:.0} m",
            fitting::name(context, &player.name),
            place.distance(hud.camera.position)
        );
        labels::tag(&painter, tip - vec2(0.0, 54.0), &words, 16.0);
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
