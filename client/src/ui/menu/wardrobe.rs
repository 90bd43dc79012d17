//! The choice of a colour and an outfit, on the title page and on a page of its own.

use egui::{Context, Stroke, Ui, Vec2, vec2};
use korok_assets::{album::Unlock, palette::PALETTE};
use korok_shared::protocol::{Cloak, GliderLeaf, Hat};

use crate::{
    settings::Settings,
    ui::{
        action::UiAction,
        theme::{CREAM, FADED, INK, player_colour},
        widgets::{allocate_control, button, footer, icons, page_panel, paragraph},
    },
};

const PAGE_WIDTH: f32 = 316.0;

pub(super) fn draw_page(
    context: &Context,
    settings: &mut Settings,
    found: usize,
    actions: &mut Vec<UiAction>,
) {
    page_panel(context, "Outfit", PAGE_WIDTH, |ui| {
        draw_choices(ui, settings, found);
        paragraph(
            ui,
            "A colour changes between races, if no one else has it.",
            15.0,
            FADED,
        );
        if footer(ui, Some("Back"), None).back {
            actions.push(UiAction::Back);
        }
    });
}

/// Draws the colours, and buttons that step through what `found` koroks have unlocked.
pub(super) fn draw_choices(ui: &mut Ui, settings: &mut Settings, found: usize) {
    draw_colour_picker(ui, &mut settings.colour);
    ui.add_space(4.0);
    let outfit = settings.outfit(settings.colour);
    ui.horizontal(|ui| {
        let size = vec2(
            (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
            34.0,
        );
        if button(ui, &format!("Hat: {}", outfit.hat), size).clicked() {
            settings.hat = next(Hat::ALL, outfit.hat, |hat| {
                Unlock::Hat(hat).is_available(found)
            });
        }
        if button(ui, &format!("Cloak: {}", outfit.cloak), size).clicked() {
            settings.cloak = next(Cloak::ALL, outfit.cloak, |cloak| {
                Unlock::Cloak(cloak).is_available(found)
            });
        }
    });
    let next_glider = next(GliderLeaf::ALL, outfit.glider, |leaf| {
        Unlock::Glider(leaf).is_available(found)
    });
    if next_glider != Some(outfit.glider)
        && button(
            ui,
            &format!("Glider: {}", outfit.glider),
            vec2(ui.available_width(), 34.0),
        )
        .clicked()
    {
        settings.glider = next_glider;
    }
}

/// The first available choice after the current one, going round to the start.
fn next<T: Copy + PartialEq>(all: &[T], current: T, is_available: impl Fn(T) -> bool) -> Option<T> {
    let after = all.iter().skip_while(|choice| **choice != current).skip(1);
    after
        .chain(all)
        .copied()
        .find(|choice| is_available(*choice))
}

/// Draws a swatch of each player colour. The selected one has a check mark and a thicker ring.
fn draw_colour_picker(ui: &mut Ui, selected: &mut u8) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(16.5, 9.0);
        for colour in 0..PALETTE.player_colour_count() {
            let (rect, response) = allocate_control(ui, Vec2::splat(36.0), "colour");
            if response.clicked() {
                *selected = colour;
            }
            let is_selected = colour == *selected;
            let ring = Stroke::new(if is_selected { 3.0 } else { 1.0 }, INK);
            let painter = ui.painter();
            painter.circle(rect.center(), 16.0, player_colour(colour), ring);
            if is_selected {
                icons::check_mark(painter, rect.center(), Stroke::new(6.0, INK));
                icons::check_mark(painter, rect.center(), Stroke::new(3.0, CREAM));
            }
        }
    });
}
