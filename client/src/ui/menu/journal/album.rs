//! The album: a mask for each korok that has been found, and a silhouette for each of the rest.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use korok_assets::album::{ALBUM, AlbumKorok, UNLOCKS};
use korok_shared::protocol::sanitize_line;

use crate::{
    journal::Progress,
    ui::{
        fitting,
        theme::{DARK_WOOD, EMPTY, FADED, GOLD, INK, heading, text},
        widgets::{allocate_control, paragraph},
    },
};

const COLUMNS: usize = 10;
const OUTLINE_POINTS: u32 = 60;
/// What is said of a korok always has this much room, so that the masks stay in place.
const CAPTION_HEIGHT: f32 = 112.0;

pub(super) fn draw(ui: &mut Ui, progress: &Progress, selected: &mut usize) {
    ui.scope(|ui| {
        ui.set_min_height(CAPTION_HEIGHT);
        draw_caption(ui, &ALBUM[*selected], progress);
    });
    let side = ui.available_width() / COLUMNS as f32 - 2.0;
    for (row, koroks) in ALBUM.chunks(COLUMNS).enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (index, korok) in (row * COLUMNS..).zip(koroks) {
                let (rect, response) = allocate_control(ui, Vec2::splat(side), &korok.hint);
                if response.clicked() || response.gained_focus() {
                    *selected = index;
                }
                ui.painter()
                    .rect_filled(rect, 8, if index == *selected { GOLD } else { EMPTY });
                draw_mask(
                    ui.painter(),
                    rect.center(),
                    0.42 * side,
                    korok,
                    progress.album.contains_key(&korok.name),
                );
            }
        });
    }
    let found = progress.found_count();
    ui.label(text(format!("{found} of {} found", ALBUM.len()), 17.0, INK));
    if let Some((needed, unlock)) = UNLOCKS.iter().find(|(needed, _)| *needed > found) {
        ui.label(text(
            format!("{} more for {}", needed - found, unlock.describe()),
            15.0,
            FADED,
        ));
    }
}

fn draw_caption(ui: &mut Ui, korok: &AlbumKorok, progress: &Progress) {
    let Some(find) = progress.album.get(&korok.name) else {
        ui.label(heading("Not found yet", 28.0));
        paragraph(ui, &korok.hint, 17.0, INK);
        return;
    };
    ui.label(heading(&korok.name, 28.0));
    paragraph(ui, format!("“{}”", korok.line), 17.0, INK);
    // Imported progress may hold any text.
    for line in [
        format!("Found on {}, near {}", find.day, find.place),
        format!("World {}", find.seed),
    ] {
        ui.label(text(
            fitting::elided(ui.ctx(), &sanitize_line(&line), 15.0, ui.available_width()),
            15.0,
            FADED,
        ));
    }
}

fn draw_mask(painter: &Painter, centre: Pos2, radius: f32, korok: &AlbumKorok, is_found: bool) {
    let [red, green, blue] = korok.colour.0.to_array();
    let fill: Color32 = if is_found {
        egui::Rgba::from_rgb(red, green, blue).into()
    } else {
        DARK_WOOD
    };
    let point = |step: u32| {
        let angle = TAU * step as f32 / OUTLINE_POINTS as f32;
        centre + vec2(angle.sin(), -angle.cos()) * radius * outline_radius(korok.mask, angle)
    };
    // The outline is not convex, so it is filled as a fan of triangles round its middle.
    let mut fan = Mesh::default();
    fan.colored_vertex(centre, fill);
    for step in 0..OUTLINE_POINTS {
        fan.colored_vertex(point(step), fill);
        fan.add_triangle(0, step + 1, (step + 1) % OUTLINE_POINTS + 1);
    }
    painter.add(fan);
    painter.add(Shape::closed_line(
        (0..OUTLINE_POINTS).map(point).collect(),
        Stroke::new(1.2, DARK_WOOD),
    ));
    if is_found {
        for (offset, size) in [
            (vec2(-0.27, -0.1), 0.12),
            (vec2(0.27, -0.12), 0.13),
            (vec2(0.0, 0.25), 0.08),
        ] {
            painter.circle_filled(centre + offset * radius, size * radius, INK);
        }
    }
}

/// The outline of a lime, a maple, an oak or a beech leaf, at an angle from its top.
fn outline_radius(mask: usize, angle: f32) -> f32 {
    let tip_at_top = 1.0 - (angle / 2.0).sin().abs();
    match mask {
        0 => 0.8 + 0.25 * (1.0 - (angle / 2.0).cos().abs()).powi(3) - 0.3 * tip_at_top.powi(6),
        1 => 1.05 - 0.45 * (2.5 * angle).sin().abs().powf(0.7),
        2 => 0.62 + 0.14 * angle.cos().abs() + 0.24 * (3.5 * angle).cos().abs(),
        _ => 0.72 + 0.08 * angle.cos().abs() + 0.3 * tip_at_top.powi(3),
    }
}
