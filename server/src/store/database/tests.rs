//! Tests of repeated writes, migrations, and files that must be left alone.

use std::fs;

use super::*;
use crate::store::{RaceHistory, race::PlayerResult};

fn sample_ban() -> Ban {
    Ban {
        player: "00".into(),
        name: "'); DROP TABLE bans; --".into(),
        address: "192.0.2.7".parse().ok(),
    }
}

fn batch_with_one_ban() -> UnsavedWrites {
    UnsavedWrites {
        races: Vec::new(),
        bans: Some(vec![sample_ban()]),
    }
}

fn batch_of_races_ending_at(end_times: &[i64]) -> UnsavedWrites {
    let race = |&ended_at: &i64| FinishedRace {
        ended_at,
        seed: "7".into(),
        goal: 5,
        seconds: 61.5,
        timed_out: false,
        mode: Default::default(),
        scores: vec![PlayerResult {
            player: None,
            name: "Ada".into(),
            score: 5,
            won: true,
        }],
    };
    UnsavedWrites {
        races: end_times.iter().map(race).collect(),
        bans: None,
    }
}

#[test]
fn a_race_that_is_written_twice_is_stored_once_with_the_time_that_it_ended() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open_or_create(&folder.path().join(FILE_NAME)).unwrap();
    let first_batch = batch_of_races_ending_at(&[0]);
    let overlapping_batch = batch_of_races_ending_at(&[0, 90]);

    database.write(&first_batch, false).unwrap();
    database.write(&overlapping_batch, true).unwrap();

    let races = RaceHistory::read(folder.path()).unwrap().races;
    let end_times: Vec<_> = races.iter().map(|race| &race.ended_at).collect();
    assert_eq!(end_times, ["1970-01-01T00:00:00Z", "1970-01-01T00:01:30Z"]);
}

#[test]
fn a_file_is_migrated_whole_or_not_at_all_and_is_then_too_new_for_the_old_release() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = |later_migrations: &[&str]| {
        let migrations = [MIGRATIONS, later_migrations].concat();
        Database::open(file.path(), OpenFlags::SQLITE_OPEN_CREATE, &migrations)
    };
    let batch = batch_with_one_ban();
    open(&[]).unwrap().write(&batch, false).unwrap();

    assert!(open(&["DELETE FROM bans", "NONSENSE"]).is_err());
    let migrated = open(&["ALTER TABLE bans ADD reason TEXT"]).unwrap();
    assert_eq!(migrated.bans().unwrap(), [sample_ban()]);
    drop(migrated);

    let before = fs::read(file.path()).unwrap();
    assert!(matches!(open(&[]), Err(FileError::Newer(_))));
    assert_eq!(fs::read(file.path()).unwrap(), before);
}

#[test]
fn a_damaged_file_or_another_programs_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let our_path = folder.path().join("ours");
    let foreign_path = folder.path().join("theirs");
    Database::open_or_create(&our_path)
        .unwrap()
        .write(&batch_with_one_ban(), false)
        .unwrap();
    Connection::open(&foreign_path)
        .unwrap()
        .execute_batch("CREATE TABLE recipes (name)")
        .unwrap();
    let sound = fs::read(&our_path).unwrap();
    let truncated = sound[..5000].to_vec();
    let scribbled = [&sound[..4096], &[0x55; 4096], &sound[8192..]].concat();
    let foreign = fs::read(&foreign_path).unwrap();

    for bytes in [b"not a database".to_vec(), truncated, scribbled, foreign] {
        fs::write(&our_path, &bytes).unwrap();
        let result = Database::open_or_create(&our_path);
        assert!(matches!(result, Err(FileError::Damaged(_))));
        assert_eq!(fs::read(&our_path).unwrap(), bytes);
    }
}
