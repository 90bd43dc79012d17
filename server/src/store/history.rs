//! Reads the stored races back, and adds them up into win records.

use std::{collections::BTreeMap, path::Path};

use korok_shared::{
    files::FileError,
    protocol::{RaceReport, WinRecord},
};
use rusqlite::{Row, Statement, types::FromSqlError};
use serde::Serialize;

use super::database::{Database, FILE_NAME, to_file_error};

/// All the results in a data folder.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct RaceHistory {
    /// Every race, oldest first.
    pub races: Vec<StoredRace>,
    /// Everyone who has won, most wins first. Best times are at the goal of the latest race.
    pub winners: Vec<WinRecord>,
}

/// One race from the history, with its time, seed and goal.
#[derive(Serialize)]
#[non_exhaustive]
pub struct StoredRace {
    /// The winner, scores and duration.
    #[serde(flatten)]
    pub report: RaceReport,
    /// The time at which the race ended, in UTC and in the form of RFC 3339.
    pub ended_at: String,
    seed: String,
    goal: u8,
}

impl RaceHistory {
    /// Reads a data folder, which a running server may be using.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(FILE_NAME);
        match path.try_exists() {
            Ok(true) => {}
            Ok(false) => return Ok(Self::default()),
            Err(error) => return Err(FileError::Io(path, error)),
        }
        let file_error = |error| to_file_error(&path, error);
        let database = Database::open_existing(&path)?;
        let races = database.races().map_err(file_error)?;
        let latest_goal = races.last().map_or(0, |race| race.goal);
        let winners = database
            .win_records(latest_goal, u32::MAX)
            .map_err(file_error)?;
        Ok(Self { races, winners })
    }
}

impl Database {
    /// The records of up to `limit` winners, most wins first.
    ///
    /// A best time is of a race in which exactly `goal` koroks were caught, so a handicap makes none.
    pub(super) fn win_records(&self, goal: u8, limit: u32) -> rusqlite::Result<Vec<WinRecord>> {
        let mut query = self.connection.prepare(
            "SELECT (SELECT name FROM scores WHERE won AND player = wins.player ORDER BY race DESC),
                    count(*),
                    min(round(seconds, 2))
                        FILTER (WHERE goal = ?1 AND score = ?1 AND NOT timed_out
                        AND mode = 'race') AS best
             FROM scores AS wins JOIN races ON races.id = race
             WHERE won AND player IS NOT NULL
             GROUP BY player ORDER BY count(*) DESC, best NULLS LAST, min(race) LIMIT ?2",
        )?;
        let read_record = |row: &Row<'_>| {
            Ok(WinRecord {
                name: row.get::<_, String>(0)?.into(),
                wins: row.get(1)?,
                best_seconds: row.get(2)?,
            })
        };
        query.query_map((goal, limit), read_record)?.collect()
    }

    fn races(&self) -> rusqlite::Result<Vec<StoredRace>> {
        let mut scores_query = self
            .connection
            .prepare("SELECT name, score, won FROM scores WHERE race = ? ORDER BY place")?;
        let mut races_query = self.connection.prepare(
            "SELECT id, ended_at, seed, goal, seconds, timed_out, mode FROM races ORDER BY id",
        )?;
        races_query
            .query_map([], |row| read_race(row, &mut scores_query))?
            .collect()
    }
}

fn read_race(race_row: &Row<'_>, scores_query: &mut Statement<'_>) -> rusqlite::Result<StoredRace> {
    let race_id: i64 = race_row.get(0)?;
    let mut winners = Vec::new();
    let mut scores = BTreeMap::new();
    let mut score_rows = scores_query.query([race_id])?;
    while let Some(row) = score_rows.next()? {
        let (name, score, won): (String, u8, bool) = row.try_into()?;
        if won {
            winners.push(name.clone());
        }
        scores.insert(name, score);
    }
    let seconds = race_row.get(4)?;
    let timed_out = race_row.get(5)?;
    let mode = race_row
        .get::<_, String>(6)?
        .parse()
        .map_err(|advice: &str| FromSqlError::Other(advice.into()))?;
    Ok(StoredRace {
        report: RaceReport::new(None, scores, seconds, timed_out).in_mode(mode, winners),
        ended_at: race_row.get(1)?,
        seed: race_row.get(2)?,
        goal: race_row.get(3)?,
    })
}
