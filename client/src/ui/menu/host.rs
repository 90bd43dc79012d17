//! The host page, on which the player sets up a game for friends.

use egui::{Context, Ui};
use korok_shared::{bot::BotSkill, protocol::limits::MAX_PASSWORD_BYTES};

use crate::{
    hosting::HostOptions,
    ui::{
        action::UiAction,
        format,
        widgets::{choice, footer, form_row, page_panel, slider, stepper, switch_row, text_field},
    },
};

const MAX_SEED_CHARACTERS: usize = 200;
/// A character takes up to four bytes, so a password of this length always fits.
const MAX_PASSWORD_CHARACTERS: usize = MAX_PASSWORD_BYTES / 4;
const MAX_GOAL: u8 = 20;
const MAX_BOTS: u8 = 15;
const BOT_SKILLS: [(BotSkill, &str); 3] = [
    (BotSkill::Easy, "Easy"),
    (BotSkill::Normal, "Normal"),
    (BotSkill::Hard, "Hard"),
];

pub(crate) struct HostPage {
    options: HostOptions,
}

impl HostPage {
    pub(super) fn new(options: HostOptions) -> Self {
        Self { options }
    }

    pub(super) fn draw(&mut self, context: &Context, actions: &mut Vec<UiAction>) {
        page_panel(context, "Host friends", 600.0, |ui| {
            draw_options(ui, &mut self.options);
            let clicks = footer(ui, Some("Back"), Some("Host"));
            if clicks.back {
                actions.push(UiAction::Back);
            }
            if clicks.confirm {
                actions.push(UiAction::Host(self.options.clone()));
            }
        });
    }
}

fn draw_options(ui: &mut Ui, options: &mut HostOptions) {
    let number = |value: u8| value.to_string();
    form_row(ui, "World", |ui| {
        let placeholder = "A seed, or none for a surprise";
        text_field(ui, &mut options.seed, placeholder, MAX_SEED_CHARACTERS);
    });
    form_row(ui, "Koroks to win", |ui| {
        stepper(ui, &mut options.goal, 1..=MAX_GOAL, 1.0, number);
    });
    form_row(ui, "Starts at", |ui| {
        let hour = &mut options.start_hour;
        slider(ui, hour, 0.0..=23.5, 0.5, format::time_of_day);
    });
    form_row(ui, "Bots", |ui| {
        stepper(ui, &mut options.bot_count, 0..=MAX_BOTS, 1.0, number);
    });
    ui.add_enabled_ui(options.bot_count > 0, |ui| {
        form_row(ui, "Their skill", |ui| {
            choice(ui, &mut options.bot_skill, &BOT_SKILLS);
        });
    });
    form_row(ui, "Password", |ui| {
        text_field(ui, &mut options.password, "None", MAX_PASSWORD_CHARACTERS);
    });
    switch_row(ui, "Open to the internet", &mut options.forwards_port);
}
