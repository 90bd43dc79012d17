//! The rules of a game for friends.

use egui::Context;
use korok_server::Config;
use korok_shared::{bot::BotSkill, protocol::limits::MAX_PASSWORD_BYTES};

use super::Menu;
use crate::{
    app::GameRequest,
    ui::{
        Wish,
        widgets::{self, card, choice, field, footer, row, slider, stepper, switch},
    },
};

#[derive(Default)]
pub(crate) struct HostForm {
    config: Config,
    seed: String,
    password: String,
}

impl HostForm {
    pub(super) fn show(&mut self, context: &Context, menu: &mut Menu<'_>) {
        let Self {
            config,
            seed,
            password,
        } = self;
        card(context, "Host friends", 600.0, |ui| {
            row(ui, "World", |ui| {
                field(ui, seed, "A seed, or none for a surprise", 200)
            });
            row(ui, "Koroks to win", |ui| {
                stepper(ui, &mut config.goal, 1..=20, 1.0, |it| it.to_string())
            });
            row(ui, "Starts at", |ui| {
                slider(ui, &mut config.hour, 0.0..=23.5, 0.5, widgets::time_of_day)
            });
            row(ui, "Bots", |ui| {
                stepper(ui, &mut config.bots, 0..=15, 1.0, |it| it.to_string())
            });
            let skills = [
                (BotSkill::Easy, "Easy"),
                (BotSkill::Normal, "Normal"),
                (BotSkill::Hard, "Hard"),
            ];
            ui.add_enabled_ui(config.bots > 0, |ui| {
                row(ui, "Their skill", |ui| {
                    choice(ui, &mut config.skill, &skills)
                })
            });
            row(ui, "Password", |ui| {
                field(ui, password, "None", MAX_PASSWORD_BYTES / 4)
            });
            row(ui, "Open to the internet", |ui| {
                switch(ui, &mut config.open_port)
            });

            let (is_back, is_onward) = footer(ui, Some("Back"), Some("Host"));
            menu.wish_if(is_back, || Wish::Back);
            menu.wish_if(is_onward, || {
                config.seed = (!seed.trim().is_empty()).then(|| seed.clone().into());
                config.password = Some(password.clone());
                Wish::Go(GameRequest::Host(Box::new(config.clone())))
            });
        });
    }
}
