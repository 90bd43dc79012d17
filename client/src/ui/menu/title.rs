//! The title page: the ways to play, and the player's name and looks.

use egui::{Align2, Context, LayerId, Ui, Vec2, vec2};
use korok_shared::protocol::GAME_VERSION;

use super::wardrobe;
use crate::{
    settings::Settings,
    ui::{
        action::{JournalAction, UiAction},
        screen,
        theme::{CREAM, FADED, MARGIN, text},
        view::UiView,
        widgets::{
            button, draw_logo, focus_by_default, interactive_panel, name_field, outlined_text,
            primary_button,
        },
    },
};

const PANEL_WIDTH: f32 = 300.0;
const BUTTON_SPACING: f32 = 10.0;
/// The space between the logo and the menu under it.
const LOGO_GAP: f32 = 16.0;

#[derive(Default)]
pub(crate) struct TitlePage {
    /// The name as it is being typed, which is `None` until it has been read from the settings.
    typed_name: Option<String>,
}

impl TitlePage {
    pub(super) fn draw(
        &mut self,
        context: &Context,
        view: &UiView<'_>,
        settings: &mut Settings,
        actions: &mut Vec<UiAction>,
    ) {
        let layout = TitleLayout::for_window(context);
        let (anchor, offset) = layout.menu;
        let menu = interactive_panel(context, "title", anchor, offset, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().item_spacing = Vec2::splat(BUTTON_SPACING);
            ui.add_space(8.0);
            draw_buttons(ui, view, actions);
            ui.add_space(8.0);
        });
        let painter = context.layer_painter(LayerId::background());
        draw_logo(
            &painter,
            menu.center_top() - vec2(0.0, LOGO_GAP),
            layout.logo_scale,
        );
        draw_version(context);

        let (anchor, offset) = layout.player;
        interactive_panel(context, "you", anchor, offset, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.label(text("You", 16.0, FADED));
            self.draw_name_field(ui, settings);
            ui.add_space(6.0);
            wardrobe::draw_choices(ui, settings, view.journal.progress.found_count());
            ui.add_space(4.0);
        });
    }

    fn draw_name_field(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let typed_name = self
            .typed_name
            .get_or_insert_with(|| settings.name.to_string());
        let field = name_field(ui, typed_name);
        settings.name = typed_name.clone().into();
        // Once the player has finished typing, the field shows the name as it has been tidied.
        if !field.has_focus() {
            *typed_name = settings.name.to_string();
        }
    }
}

/// Where the two panels are anchored, and how large the logo is above the menu.
struct TitleLayout {
    menu: (Align2, Vec2),
    player: (Align2, Vec2),
    logo_scale: f32,
}

impl TitleLayout {
    fn for_window(context: &Context) -> Self {
        let top_right = (Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN));
        if screen::is_narrow(context) {
            Self {
                menu: (Align2::CENTER_BOTTOM, vec2(0.0, -2.0 * MARGIN)),
                player: (Align2::CENTER_TOP, vec2(0.0, MARGIN)),
                logo_scale: 0.7,
            }
        } else if screen::is_short(context) {
            Self {
                menu: (Align2::LEFT_BOTTOM, vec2(MARGIN, -2.0 * MARGIN)),
                player: top_right,
                logo_scale: 0.6,
            }
        } else {
            Self {
                menu: (Align2::LEFT_CENTER, vec2(56.0, 84.0)),
                player: top_right,
                logo_scale: 1.0,
            }
        }
    }
}

fn draw_buttons(ui: &mut Ui, view: &UiView<'_>, actions: &mut Vec<UiAction>) {
    let play = primary_button(ui, "Play", vec2(PANEL_WIDTH, 62.0));
    focus_by_default(&play);
    if play.clicked() {
        actions.push(UiAction::PlaySolo);
    }
    let host = ("Host friends", UiAction::OpenHostPage);
    let join = ("Join friends", UiAction::OpenJoinPage);
    let alone = vec![
        (
            "Daily hunt",
            JournalAction::OpenDaily(view.journal.today).into(),
        ),
        ("Explore", UiAction::Explore),
    ];
    let mut other = vec![
        ("Journal", JournalAction::OpenJournal.into()),
        ("Settings", UiAction::OpenSettingsPage),
    ];
    // A page cannot quit, and on a phone it has room for one row fewer.
    let rows = if view.is_in_browser {
        vec![vec![host, join], alone, other]
    } else {
        other.push(("Quit", UiAction::Quit));
        vec![vec![host], vec![join], alone, other]
    };
    for row in rows {
        let count = row.len() as f32;
        let size = vec2(
            (PANEL_WIDTH + BUTTON_SPACING) / count - BUTTON_SPACING,
            if count == 1.0 { 50.0 } else { 40.0 },
        );
        ui.horizontal(|ui| {
            for (label, action) in row {
                if button(ui, label, size).clicked() {
                    actions.push(action);
                }
            }
        });
    }
}

fn draw_version(context: &Context) {
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().left_bottom() + vec2(34.0, -16.0);
    outlined_text(&painter, centre, GAME_VERSION, 13.0, CREAM);
}
