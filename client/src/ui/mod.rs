//! The user interface: the menu's pages, and the heads-up display (HUD) over a game.
//!
//! This is an immediate-mode interface, built on egui. Each frame, [`draw`] takes a read-only
//! [`UiView`] and returns the [`UiAction`]s that the player asked for. It changes only its own
//! state, such as half-typed text. It starts nothing and saves nothing.

mod action;
mod announcements;
mod bidi;
mod daily;
mod fitting;
mod format;
mod hud;
mod journal_view;
mod loading;
mod menu;
mod modes;
mod motion;
mod notifications;
mod placement;
mod projection;
mod screen;
mod text_fields;
mod theme;
mod view;
mod widgets;

pub(crate) use action::{JournalAction, ReplayAction, TouchInput, UiAction};
pub(crate) use hud::{HudState, PromptAdvisor, RaceSituation};
pub(crate) use journal_view::{JournalView, REPLAYS_PER_PAGE, ReplayRow, ReplayView};
pub(crate) use menu::{ErrorPage, JoinAttempt, MenuPage};
pub(crate) use notifications::Notifications;
pub(crate) use text_fields::{apply_text_field_event, take_text_fields};
pub(crate) use theme::install_theme;
pub(crate) use view::{
    CaptionView, FrameStatsView, GameKind, GpuStatsView, HudView, LanGameView, QualityPreset,
    RecentGameView, StatsView, TrafficView, UiView,
};

/// The interface's own state, which is all that [`draw`] may change.
pub(crate) struct UiState<'a> {
    /// The topmost open page, which is the only one drawn.
    pub page: Option<&'a mut MenuPage>,
    /// The HUD's state, while the player is in a game.
    pub hud: Option<&'a mut HudState>,
    pub notifications: &'a mut Notifications,
}

/// Draws one frame of the interface, and returns what the player asked for, in order.
pub(crate) fn draw(ui: &mut egui::Ui, view: &UiView<'_>, mut state: UiState<'_>) -> Vec<UiAction> {
    let context = ui.ctx().clone();
    motion::set_reduced(&context, view.settings.reduced_motion);
    let has_page = state.page.is_some();
    let mut actions = Vec::new();

    if let Some(page) = state.page {
        page.draw(ui, view, state.hud.as_deref_mut(), &mut actions);
    } else if let (Some(hud), Some(hud_state)) = (view.hud, state.hud.as_deref_mut()) {
        hud::draw(ui, hud, &view.journal, hud_state, &mut actions);
    }
    if let Some(progress) = view.loading_progress {
        loading::draw(&context, progress, has_page);
    }

    // Notifications and world labels come last, since they keep clear of everything above.
    let is_racing = view.hud.is_some_and(|hud| hud.scoreboard.phase.is_race());
    let is_menu_up = has_page || !(is_racing || view.is_mouse_captured);
    state
        .notifications
        .draw(&context, view.now_seconds, is_menu_up);
    if !has_page && let (Some(hud), Some(hud_state)) = (view.hud, state.hud) {
        hud::draw_world_labels(&context, hud, hud_state);
    }
    actions
}

/// The events of a key going down and up, with which a gamepad works a menu.
pub(crate) fn key_press_events(key: egui::Key) -> [egui::Event; 2] {
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    })
}
