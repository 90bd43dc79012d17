//! The first page: the ways to play, and who to play as.

use egui::{Align2, Context, LayerId, Stroke, Ui, Vec2, vec2};
use korok_assets::palette::PALETTE;
use korok_shared::protocol::GAME_VERSION;

use super::{Menu, Page};
use crate::{
    app::GameRequest,
    ui::{
        Wish, labels,
        style::{self, CREAM, FADED, INK, MARGIN, text},
        widgets::{button, control, field, first},
    },
};

const WIDTH: f32 = 300.0;
const LEFT: f32 = 56.0;

pub(super) fn show(context: &Context, name: &mut Option<String>, menu: &mut Menu<'_>) {
    let screen = context.content_rect();
    let panel = style::window(
        context,
        "title",
        Align2::LEFT_CENTER,
        vec2(LEFT, 84.0),
        |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = vec2(10.0, 10.0);
            ui.add_space(8.0);
            ways(ui, menu);
            ui.add_space(8.0);
        },
    );
    let painter = context.layer_painter(LayerId::background());
    let above = panel.center_top() - vec2(0.0, 52.0);
    labels::outlined(&painter, above - vec2(0.0, 76.0), "Korok", 92.0, CREAM);
    labels::outlined(&painter, above - vec2(36.0, 0.0), "Hunt", 92.0, CREAM);
    style::leaf(&painter, above + vec2(122.0, 2.0), 38.0, true);
    labels::outlined(
        &painter,
        screen.left_bottom() + vec2(34.0, -16.0),
        GAME_VERSION,
        13.0,
        CREAM,
    );

    style::window(
        context,
        "you",
        Align2::RIGHT_TOP,
        vec2(-MARGIN, MARGIN),
        |ui| {
            ui.set_width(WIDTH);
            ui.label(text("You", 16.0, FADED));
            let name = name.get_or_insert_with(|| menu.settings.name.to_string());
            let response = field(ui, name, "Your name", 64);
            menu.settings.name = name.clone().into();
            if !response.has_focus() {
                *name = menu.settings.name.to_string();
            }
            ui.add_space(6.0);
            colours(ui, &mut menu.settings.colour);
            ui.add_space(4.0);
        },
    );
}

fn ways(ui: &mut Ui, menu: &mut Menu<'_>) {
    let (whole, half) = (vec2(WIDTH, 50.0), vec2((WIDTH - 10.0) / 2.0, 42.0));
    let play = first(button(ui, "Play", vec2(WIDTH, 62.0), true));
    menu.wish_if(play.clicked(), || Wish::Go(GameRequest::Solo));
    let host = || Wish::Open(Box::new(Page::Host(Box::default())));
    menu.wish_if(button(ui, "Host friends", whole, false).clicked(), host);
    menu.wish_if(button(ui, "Join friends", whole, false).clicked(), || {
        Wish::OpenJoin
    });
    menu.wish_if(button(ui, "Explore", whole, false).clicked(), || {
        Wish::Go(GameRequest::Explore)
    });
    ui.horizontal(|ui| {
        menu.wish_if(
            button(ui, "Settings", half, false).clicked(),
            Page::settings,
        );
        menu.wish_if(button(ui, "Quit", half, false).clicked(), || Wish::Quit);
    });
}

/// The chosen one is ticked as well as ringed.
fn colours(ui: &mut Ui, chosen: &mut u8) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(16.5, 9.0);
        for colour in 0..PALETTE.player_colour_count() {
            let (rect, response) = control(ui, Vec2::splat(36.0), "colour");
            *chosen = if response.clicked() { colour } else { *chosen };
            let width = if colour == *chosen { 3.0 } else { 1.0 };
            ui.painter().circle(
                rect.center(),
                16.0,
                style::player_colour(colour),
                Stroke::new(width, INK),
            );
            if colour == *chosen {
                style::tick(ui.painter(), rect.center(), Stroke::new(6.0, INK));
                style::tick(ui.painter(), rect.center(), Stroke::new(3.0, CREAM));
            }
        }
    });
}
