//! Tests that nothing is lost: to another copy of the game, a failed write, an import or a limit.

use std::fs;

use korok_shared::{daily::Day, replay::Replay, rules::ModeKind};
use tempfile::TempDir;

use super::*;
use crate::platform::Storage;

const SAMPLE: &[u8] = include_bytes!("../../../shared/src/replay/version-1.korok");
const VERSION_1: &str = r#"version = 1
album.Pip = { day = "2026-12-30", place = "Finchgate Watch", seed = "7" }
daily.2026-12-29 = { best_seconds = 91.5, is_on_the_day = true }
daily.2026-12-30 = { best_seconds = 80.0, is_on_the_day = true }
best_race_seconds.party = 120.0
devices.laptop = { modes.race = { won = 2, lost = 1 }, friends.Bo = { won = 3, lost = 0 } }
"#;

fn open(folder: &TempDir) -> ProgressFile {
    let mut file = ProgressFile::new(Storage::in_folder(folder.path().into()), "desk".into());
    file.update(0.0);
    file
}

fn win_over_bo() -> Change {
    Change::Round(PlayedRound {
        mode: ModeKind::Race,
        has_won: true,
        timed_win: None,
        friends: vec![("Bo".into(), true)],
    })
}

fn wins(file: &ProgressFile) -> u32 {
    file.progress().mode_tally(ModeKind::Race).won
}

#[test]
fn a_version_1_file_opens_whole_and_its_streak_lasts_until_a_day_is_missed() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("progress.toml"), VERSION_1).unwrap();
    let file = open(&folder);

    let progress = file.progress();
    assert_eq!((progress.found_count(), wins(&file)), (1, 2));
    let streak_on = |date: &str| progress.streak(date.parse().unwrap());
    assert_eq!(
        ["2026-12-30", "2026-12-31", "2027-01-01"].map(streak_on),
        [2, 2, 0]
    );
}

#[test]
fn two_copies_of_the_game_both_keep_their_rounds_even_while_one_holds_the_lock() {
    let folder = TempDir::new().unwrap();
    let mut copies = [open(&folder), open(&folder)];
    let lock = Storage::in_folder(folder.path().into())
        .try_lock("progress.lock")
        .unwrap();
    for copy in &mut copies {
        copy.add(win_over_bo());
        copy.update(0.0);
    }
    assert_eq!(wins(&open(&folder)), 0);

    drop(lock);
    for copy in &mut copies {
        copy.update(10.0);
    }
    assert_eq!(wins(&open(&folder)), 2);
}

#[test]
fn a_damaged_or_newer_file_is_reported_once_and_left_alone_and_changes_wait_for_it() {
    for text in [&VERSION_1[..60], "version = 2"] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("progress.toml");
        let mut file = open(&folder);
        fs::write(&path, text).unwrap();

        file.add(win_over_bo());
        assert!(file.update(0.0).is_some() && file.update(10.0).is_none());
        assert_eq!(
            (fs::read_to_string(&path).unwrap().as_str(), wins(&file)),
            (text, 1)
        );

        fs::write(&path, VERSION_1).unwrap();
        file.update(20.0);
        assert_eq!(wins(&open(&folder)), 3);
    }
}

#[test]
fn importing_adds_another_devices_progress_once_however_often_it_is_done() {
    let folder = TempDir::new().unwrap();
    let mut file = open(&folder);
    file.add(win_over_bo());
    let own_export = file.export().unwrap();
    for text in [VERSION_1, &own_export, VERSION_1] {
        file.import(text.as_bytes()).unwrap();
    }
    assert!(file.import(b"version = 1\nname = \"Ada\"").is_err());
    file.update(0.0);

    let reopened = open(&folder);
    assert_eq!((wins(&reopened), reopened.progress().found_count()), (3, 1));
    assert_eq!(reopened.progress().friend_tallies()[0].1.won, 4);
}

#[test]
fn the_oldest_replays_make_room_but_never_one_that_is_kept_or_cannot_be_read() {
    let folder = TempDir::new().unwrap();
    let mut library = ReplayLibrary::new(Storage::in_folder(folder.path().into()));
    let replay = Replay::from_bytes(SAMPLE).unwrap();
    library.max_replay_bytes = 5 * replay.to_bytes().len() as u64 / 2;
    let first = library.save(&replay, 1).unwrap();
    library.set_kept(first, true).unwrap();
    fs::write(folder.path().join("replays/2.korok"), b"KOROKRPL\x02\x00").unwrap();

    for time in 3..8 {
        library.save(&replay, time).unwrap();
    }

    let times: Vec<_> = library
        .entries()
        .iter()
        .map(|entry| entry.saved_at_ms)
        .collect();
    assert_eq!(times, [7, 6, 2, 1]);
}

#[test]
fn only_a_quicker_run_replaces_a_ghost() {
    let folder = TempDir::new().unwrap();
    let library = ReplayLibrary::new(Storage::in_folder(folder.path().into()));
    let mut run = Replay::from_bytes(SAMPLE).unwrap();
    for seconds in [90.0, 80.0, 85.0] {
        run.header.seconds = seconds;
        library.offer_ghost(Day::first(), &run).unwrap();
    }
    assert_eq!(library.ghost(Day::first()).unwrap().header.seconds, 80.0);
}
