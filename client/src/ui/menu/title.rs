//! The title page: the ways to play, and the player's name and looks.

use egui::{Align2, Context, LayerId, Ui, Vec2, vec2};
use korok_shared::protocol::GAME_VERSION;

use super::wardrobe;
use crate::{
    settings::Settings,
    ui::{
        action::UiAction,
        screen,
        theme::{CREAM, FADED, MARGIN, text},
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
        settings: &mut Settings,
        is_in_browser: bool,
        actions: &mut Vec<UiAction>,
    ) {
        let layout = TitleLayout::for_window(context);
        let (anchor, offset) = layout.menu;
        let menu = interactive_panel(context, "title", anchor, offset, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().item_spacing = Vec2::splat(BUTTON_SPACING);
            ui.add_space(8.0);
            draw_buttons(ui, is_in_browser, actions);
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
            wardrobe::draw_choices(ui, settings);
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

fn draw_buttons(ui: &mut Ui, is_in_browser: bool, actions: &mut Vec<UiAction>) {
    let full_size = vec2(PANEL_WIDTH, 50.0);
    let half_size = vec2((PANEL_WIDTH - BUTTON_SPACING) / 2.0, 42.0);
    let play = primary_button(ui, "Play", vec2(PANEL_WIDTH, 62.0));
    focus_by_default(&play);
    if play.clicked() {
        actions.push(UiAction::PlaySolo);
    }
    if button(ui, "Host friends", full_size).clicked() {
        actions.push(UiAction::OpenHostPage);
    }
    if button(ui, "Join friends", full_size).clicked() {
        actions.push(UiAction::OpenJoinPage);
    }
    if !is_in_browser && button(ui, "Explore", full_size).clicked() {
        actions.push(UiAction::Explore);
    }
    // A page cannot quit, and on a phone it has room for one row fewer.
    ui.horizontal(|ui| {
        if is_in_browser && button(ui, "Explore", half_size).clicked() {
            actions.push(UiAction::Explore);
        }
        if button(ui, "Settings", half_size).clicked() {
            actions.push(UiAction::OpenSettingsPage);
        }
        if !is_in_browser && button(ui, "Quit", half_size).clicked() {
            actions.push(UiAction::Quit);
        }
    });
}

fn draw_version(context: &Context) {
    let painter = context.layer_painter(LayerId::background());
    let centre = context.content_rect().left_bottom() + vec2(34.0, -16.0);
    outlined_text(&painter, centre, GAME_VERSION, 13.0, CREAM);
}
