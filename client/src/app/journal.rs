//! Joins the journal to the game: saves what a round leaves behind, and opens and exports files.

use std::sync::Arc;

use korok_shared::{
    daily::Day,
    replay::{self, FILE_EXTENSION, Replay},
};

use super::{App, GameRequest, viewer::ReplayViewer};
use crate::{
    journal::{MedalTimes, ProgressFile, ReplayEntry, ReplayLibrary, today},
    platform,
    profile::Profile,
    ui::{JournalAction, JournalView, MenuPage, REPLAYS_PER_PAGE, ReplayRow},
};

pub(super) struct Journal {
    pub progress: ProgressFile,
    pub library: ReplayLibrary,
    medals: MedalTimes,
    /// The replay of the game's latest round, and where it is saved.
    last_round: Option<(Arc<Replay>, Option<ReplayEntry>)>,
    /// The replays that the journal's page lists, and how many there are in all.
    rows: Vec<ReplayRow>,
    replay_count: usize,
    first_row: usize,
}

impl Journal {
    pub(super) fn open(profile: &Profile) -> Self {
        Self {
            progress: profile.progress_file(),
            library: profile.replay_library(),
            medals: MedalTimes::default(),
            last_round: None,
            rows: Vec::new(),
            replay_count: 0,
            first_row: 0,
        }
    }

    /// What the interface may show. `day` is the hunt whose medal times are wanted, if any is.
    pub(super) fn view(&mut self, day: Option<Day>, web_page: Option<&String>) -> JournalView<'_> {
        JournalView {
            medal_seconds: day.and_then(|day| self.medals.get(day)),
            progress: self.progress.progress(),
            today: today(),
            page_url: day.and_then(|_| web_page.cloned().or_else(platform::page_url)),
            replays: &self.rows,
            first_replay: self.first_row,
            replay_count: self.replay_count,
            has_best_moment: self
                .last_round
                .as_ref()
                .is_some_and(|(replay, _)| replay.best_moment().is_some()),
        }
    }

    fn list_replays(&mut self, first_row: usize) {
        let entries = self.library.entries();
        let row = |&entry: &ReplayEntry| ReplayRow {
            entry,
            summary: self
                .library
                .load(entry)
                .map(|replay| replay.summary())
                .map_err(|error| error.to_string()),
        };
        self.rows = entries
            .iter()
            .skip(first_row)
            .take(REPLAYS_PER_PAGE)
            .map(row)
            .collect();
        self.replay_count = entries.len();
        self.first_row = first_row;
    }
}

impl App {
    /// Call this in each frame.
    pub(super) fn update_journal(&mut self) {
        self.collect_from_game();
        match platform::take_opened_file() {
            Some(Ok(bytes)) => self.open_file(&bytes),
            Some(Err(error)) => self.notify(error),
            None => {}
        }
        if let Some(error) = self.journal.progress.update(self.now_seconds) {
            tracing::warn!("{error}");
            self.notify(error.to_string());
        }
    }

    /// Saves the progress and the replays that the game has made since the last call.
    pub(super) fn collect_from_game(&mut self) {
        let Some(game) = self.screen.game_mut() else {
            return;
        };
        for change in game.keepsakes.take_changes() {
            self.journal.progress.add(change);
        }
        if game.is_round_on() {
            self.journal.last_round = None;
        }
        let day = game.keepsakes.day();
        for mut replay in game.keepsakes.take_replays() {
            replay.header.daily = day.map(String::from);
            let library = &self.journal.library;
            let ghost = day
                .filter(|_| !replay.header.timed_out)
                .map(|day| library.offer_ghost(day, &replay));
            let saved = library.save(&replay, platform::unix_time().as_millis() as u64);
            self.journal.last_round = Some((Arc::new(replay), saved.as_ref().ok().copied()));
            if let Some(error) = saved.err().or(ghost.and_then(Result::err)) {
                self.notify(format!("The replay is not saved. {error}"));
            }
        }
    }

    pub(super) fn open_daily_page(&mut self, day: Day) {
        if day > today() {
            self.notify(format!("The hunt of {day} has not begun yet."));
        }
        self.journal.progress.refresh();
        self.open_page(MenuPage::Daily(day.clamp(Day::first(), today())));
    }

    pub(super) fn apply_journal_action(&mut self, action: JournalAction) {
        match action {
            JournalAction::OpenJournal => {
                self.journal.progress.refresh();
                self.journal.list_replays(0);
                self.open_page(MenuPage::journal());
            }
            JournalAction::OpenDaily(day) => self.open_daily_page(day),
            JournalAction::PlayDaily(day) => self.start_game(GameRequest::Daily(day, None)),
            JournalAction::ListReplays(first_row) => self.journal.list_replays(first_row),
            JournalAction::Watch(entry) => match self.journal.library.load(entry) {
                Ok(replay) => self.watch(Arc::new(replay), Some(entry)),
                Err(error) => self.notify(error.to_string()),
            },
            JournalAction::WatchBestMoment => {
                if let Some((replay, entry)) = self.journal.last_round.clone() {
                    self.watch(replay, entry);
                }
                if let Some(viewer) = &mut self.viewer {
                    viewer.go_to_best_moment();
                }
            }
            JournalAction::SetKept(entry, is_kept) => self.set_kept(entry, is_kept),
            JournalAction::ExportReplay => {
                if let Some(viewer) = &self.viewer {
                    self.report_export(platform::export_file(
                        "replay",
                        FILE_EXTENSION,
                        &viewer.replay.to_bytes(),
                    ));
                }
            }
            JournalAction::RaceGhost(day) => {
                let ghost = self.viewer.as_ref().map(|viewer| viewer.replay.clone());
                self.start_game(GameRequest::Daily(day, ghost));
            }
            JournalAction::ExportProgress => {
                let text = self.journal.progress.export().map_err(anyhow::Error::from);
                self.report_export(text.and_then(|text| {
                    platform::export_file("korok-progress", "toml", text.as_bytes())
                }));
            }
            JournalAction::ChooseFile => platform::choose_file(),
        }
    }

    pub(super) fn watch(&mut self, replay: Arc<Replay>, entry: Option<ReplayEntry>) {
        self.pages.retain(|page| !matches!(page, MenuPage::Replay));
        self.open_page(MenuPage::Replay);
        self.viewer = Some(ReplayViewer::new(replay, entry));
    }

    /// Watches a replay, or imports progress.
    pub(super) fn open_file(&mut self, bytes: &[u8]) {
        if !replay::is_replay(bytes) {
            let result = self.journal.progress.import(bytes);
            self.notify(
                result
                    .err()
                    .unwrap_or("That progress has been added to yours."),
            );
        } else if self.screen.game().is_some_and(|game| game.is_round_on()) {
            self.notify("Open that replay again after this round.");
        } else {
            match Replay::from_bytes(bytes) {
                Ok(replay) => self.watch(Arc::new(replay), None),
                Err(error) => self.notify(error.to_string()),
            }
        }
    }

    fn set_kept(&mut self, entry: ReplayEntry, is_kept: bool) {
        match self.journal.library.set_kept(entry, is_kept) {
            Ok(changed) => {
                let in_viewer = self.viewer.as_mut().map(|viewer| &mut viewer.entry);
                let of_last_round = self.journal.last_round.as_mut().map(|(_, entry)| entry);
                for held in in_viewer
                    .into_iter()
                    .chain(of_last_round)
                    .filter(|held| **held == Some(entry))
                {
                    *held = Some(changed);
                }
            }
            Err(error) => self.notify(error.to_string()),
        }
        self.journal.list_replays(self.journal.first_row);
    }

    fn report_export(&mut self, result: anyhow::Result<String>) {
        match result {
            Ok(location) => self.notify(format!("Saved {location}")),
            Err(error) => self.notify(error.to_string()),
        }
    }
}
