//! The journal's page, with a tab each for the album, the records and the replays.
//!
//! It keeps to one side of the window, so that the album's korok is seen in the world beside it.

mod album;
mod records;
mod replays;

use egui::{Align2, Context, vec2};
use korok_assets::album::{ALBUM, AlbumKorok};

use crate::ui::{
    action::{JournalAction, UiAction},
    journal_view::JournalView,
    screen,
    theme::MARGIN,
    widgets::{button, choice, focus_by_default, interactive_panel, primary_button},
};

const WIDTH: f32 = 470.0;
const TABS: [(JournalTab, &str); 3] = [
    (JournalTab::Album, "Album"),
    (JournalTab::Records, "Records"),
    (JournalTab::Replays, "Replays"),
];
/// The height of the tabs, the buttons and the frame.
const FIXED_HEIGHT: f32 = 150.0;
const MAX_TAB_HEIGHT: f32 = 380.0;
/// In an upright window the page takes at most this share of the height, under the korok.
const UPRIGHT_SHARE: f32 = 0.55;

#[derive(Default)]
pub(crate) struct JournalPage {
    tab: JournalTab,
    /// The index of the album's korok that is shown.
    selected: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum JournalTab {
    #[default]
    Album,
    Records,
    Replays,
}

impl JournalPage {
    pub(super) fn shown_korok(&self) -> Option<&'static AlbumKorok> {
        ALBUM
            .get(self.selected)
            .filter(|_| self.tab == JournalTab::Album)
    }

    pub(super) fn draw(
        &mut self,
        context: &Context,
        journal: &JournalView<'_>,
        actions: &mut Vec<UiAction>,
    ) {
        let window_height = context.content_rect().height();
        let (anchor, offset, room) = if screen::is_narrow(context) {
            (
                Align2::CENTER_BOTTOM,
                vec2(0.0, -MARGIN),
                UPRIGHT_SHARE * window_height,
            )
        } else {
            (Align2::LEFT_CENTER, vec2(MARGIN, 0.0), window_height)
        };
        let tab_height = (room - FIXED_HEIGHT).clamp(80.0, MAX_TAB_HEIGHT);
        interactive_panel(context, "journal", anchor, offset, |ui| {
            ui.set_width(screen::fit_width(context, WIDTH));
            ui.add_space(8.0);
            ui.horizontal(|ui| choice(ui, &mut self.tab, &TABS));
            let area = egui::ScrollArea::vertical()
                .id_salt(self.tab as u8)
                .max_height(tab_height)
                .min_scrolled_height(tab_height);
            area.auto_shrink(false)
                .content_margin(4)
                .show(ui, |ui| match self.tab {
                    JournalTab::Album => album::draw(ui, journal.progress, &mut self.selected),
                    JournalTab::Records => records::draw(ui, journal),
                    JournalTab::Replays => replays::draw(ui, journal, actions),
                });
            ui.horizontal(|ui| self.draw_buttons(ui, actions));
            ui.add_space(6.0);
        });
    }

    fn draw_buttons(&self, ui: &mut egui::Ui, actions: &mut Vec<UiAction>) {
        let size = vec2(100.0, 38.0);
        let back = primary_button(ui, "Back", size);
        focus_by_default(&back);
        if back.clicked() {
            actions.push(UiAction::Back);
        }
        let is_of_replays = self.tab == JournalTab::Replays;
        if button(
            ui,
            if is_of_replays {
                "Open a file"
            } else {
                "Import"
            },
            size,
        )
        .clicked()
        {
            actions.push(JournalAction::ChooseFile.into());
        }
        if !is_of_replays && button(ui, "Export", size).clicked() {
            actions.push(JournalAction::ExportProgress.into());
        }
    }
}
