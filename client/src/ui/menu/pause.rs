//! The menu within a game. It has all that the lobby has, for those who play without a mouse.

use egui::{Context, vec2};

use super::{Menu, Page};
use crate::ui::{
    Mode, Wish, invite, lobby,
    style::FADED,
    widgets::{button, card, first, paragraph},
};

const BUTTON_WIDTH: f32 = 250.0;
const SIDE_WIDTH: f32 = 430.0;

pub(super) fn show(context: &Context, menu: Menu<'_>) {
    let Menu {
        game: Some((hud, desk)),
        wishes,
        ..
    } = menu
    else {
        return;
    };
    let title = if hud.mode == Mode::Solo {
        "Paused"
    } else {
        "Menu"
    };
    card(context, title, BUTTON_WIDTH + SIDE_WIDTH + 40.0, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(BUTTON_WIDTH);
                let size = vec2(BUTTON_WIDTH, 48.0);
                wishes.extend(
                    first(button(ui, "Resume", size, true))
                        .clicked()
                        .then_some(Wish::Back),
                );
                let steps = [lobby::next_step(hud), lobby::new_world(hud)];
                for (words, command) in steps.into_iter().flatten() {
                    if button(ui, words, size, false).clicked() {
                        wishes.extend([Wish::Ask(command), Wish::Back]);
                    }
                }
                if hud.outcome().is_some() && button(ui, "Results", size, false).clicked() {
                    desk.shows_results = true;
                    wishes.push(Wish::Back);
                }
                wishes.extend(
                    button(ui, "Settings", size, false)
                        .clicked()
                        .then(Page::settings),
                );
                let leave = if hud.hosting.is_some() {
                    "End the game"
                } else {
                    "Leave"
                };
                wishes.extend(
                    button(ui, leave, size, false)
                        .clicked()
                        .then_some(Wish::Leave),
                );
                if hud.mode == Mode::Friends && hud.board.is_racing(hud.me) {
                    paragraph(ui, "The race goes on meanwhile.", 16.0, FADED);
                }
            });
            ui.add_space(16.0);
            ui.vertical(|ui| {
                ui.set_width(SIDE_WIDTH);
                match hud.mode {
                    Mode::Explore => lobby::hour(ui, hud, desk),
                    Mode::Solo | Mode::Friends => lobby::roster(ui, hud, wishes),
                }
                lobby::records(ui, hud);
                if let Some(hosting) = &hud.hosting {
                    ui.add_space(8.0);
                    invite::show(ui, hosting, desk, hud.now, wishes);
                }
            });
        });
    });
}
