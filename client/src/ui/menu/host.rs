//! The host page, on which the player sets up a game for friends.

use egui::{Context, Ui};
use korok_shared::protocol::{limits::MAX_PASSWORD_BYTES, matches::MatchSettings};

use crate::{
    hosting::HostOptions,
    ui::{
        action::UiAction,
        format,
        theme::FADED,
        widgets::{
            choice, footer, form_row, page_with_footer, paragraph, slider, stepper, text_field,
        },
    },
};

const MAX_SEED_CHARACTERS: usize = 200;
/// A character takes up to four bytes, so a password of this length always fits.
const MAX_PASSWORD_CHARACTERS: usize = MAX_PASSWORD_BYTES / 4;
const REACHES: [(bool, &str); 2] = [(false, "This network"), (true, "The internet")];
const NOTE_HEIGHT: f32 = 46.0;

pub(crate) struct HostPage {
    options: HostOptions,
}

impl HostPage {
    pub(super) fn new(options: HostOptions) -> Self {
        Self { options }
    }

    pub(super) fn draw(
        &mut self,
        context: &Context,
        is_in_browser: bool,
        actions: &mut Vec<UiAction>,
    ) {
        let form = |ui: &mut Ui| {
            draw_options(ui, &mut self.options);
            draw_reach(ui, &mut self.options, is_in_browser);
        };
        let mut is_confirmed = false;
        page_with_footer(context, "Host friends", 600.0, form, |ui| {
            let clicks = footer(ui, Some("Back"), Some("Host"));
            if clicks.back {
                actions.push(UiAction::Back);
            }
            is_confirmed = clicks.confirm;
        });
        if is_confirmed {
            actions.push(UiAction::Host(self.options.clone()));
        }
    }
}

fn draw_options(ui: &mut Ui, options: &mut HostOptions) {
    let number = |value: u8| value.to_string();
    form_row(ui, "World", |ui| {
        let placeholder = "A seed, or none for a surprise";
        text_field(ui, &mut options.seed, placeholder, MAX_SEED_CHARACTERS);
    });
    form_row(ui, "Koroks to win", |ui| {
        stepper(
            ui,
            &mut options.goal,
            1..=MatchSettings::MAX_GOAL,
            1.0,
            number,
        );
    });
    form_row(ui, "Starts at", |ui| {
        let hour = &mut options.start_hour;
        slider(ui, hour, 0.0..=23.5, 0.5, format::time_of_day);
    });
    form_row(ui, "Bots", |ui| {
        stepper(
            ui,
            &mut options.bot_count,
            0..=MatchSettings::MAX_BOTS,
            1.0,
            number,
        );
    });
    ui.add_enabled_ui(options.bot_count > 0, |ui| {
        form_row(ui, "Their skill", |ui| {
            choice(ui, &mut options.bot_skill, &format::skill_choices());
        });
    });
    form_row(ui, "Password", |ui| {
        text_field(ui, &mut options.password, "None", MAX_PASSWORD_CHARACTERS);
    });
}

/// Draws the choice of who can join, and says what each choice contacts.
fn draw_reach(ui: &mut Ui, options: &mut HostOptions, is_in_browser: bool) {
    let relay = format::relay_name(&options.relay);
    let note = if is_in_browser {
        format!("Friends come through {relay}. The game lasts for as long as this tab is open.")
    } else {
        form_row(ui, "Friends are on", |ui| {
            choice(ui, &mut options.is_open_to_internet, &REACHES);
        });
        if options.is_open_to_internet {
            format!("This contacts {relay}, and asks your router to open a port.")
        } else {
            "Nothing outside your own network is contacted.".into()
        }
    };
    ui.scope(|ui| {
        // The buttons below stay where they are when the note changes.
        ui.set_min_height(NOTE_HEIGHT);
        paragraph(ui, note, 16.0, FADED);
    });
}
