//! What the stored races add up to.

use std::path::Path;

use korok_shared::{
    files::FileError,
    protocol::{RaceReport, WinRecord},
};
use serde::Serialize;

use super::database::{Database, FILE_NAME, explain};

/// Everything in a data folder's results.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct RaceHistory {
    /// Oldest first.
    pub races: Vec<StoredRace>,
    /// Those who have won, most wins first. Best times are at the goal of the latest race.
    pub winners: Vec<WinRecord>,
}

/// One race, with when and where it was.
#[derive(Serialize)]
#[non_exhaustive]
pub struct StoredRace {
    /// What any race reports.
    #[serde(flatten)]
    pub report: RaceReport,
    /// In UTC, as RFC 3339.
    pub ended_at: String,
    seed: String,
    goal: u8,
}

impl RaceHistory {
    /// Reads a data folder, which a running server may be using.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(FILE_NAME);
        if !path
            .try_exists()
            .map_err(|error| FileError::Io(path.clone(), error))?
        {
            return Ok(Self::default());
        }
        let database = Database::open(&path, false)?;
        let races = database.races().map_err(|error| explain(&path, error))?;
        let winners = database.records(races.last().map_or(0, |race| race.goal), u32::MAX);
        Ok(Self {
            races,
            winners: winners.map_err(|error| explain(&path, error))?,
        })
    }
}

impl Database {
    /// A best time is one in which exactly `goal` koroks were caught, so handicaps make none.
    pub(super) fn records(&self, goal: u8, most: u32) -> rusqlite::Result<Vec<WinRecord>> {
        let mut query = self.0.prepare(
            "SELECT (SELECT name FROM scores WHERE won AND player = wins.player ORDER BY race DESC),
                    count(*),
                    min(round(seconds, 2))
                        FILTER (WHERE goal = ?1 AND score = ?1 AND NOT timed_out) AS best
             FROM scores AS wins JOIN races ON races.id = race
             WHERE won AND player IS NOT NULL
             GROUP BY player ORDER BY count(*) DESC, best NULLS LAST, min(race) LIMIT ?2",
        )?;
        let record = |row: &rusqlite::Row<'_>| {
            Ok(WinRecord {
                name: row.get::<_, String>(0)?.into(),
                wins: row.get(1)?,
                best_seconds: row.get(2)?,
            })
        };
        query.query_map((goal, most), record)?.collect()
    }

    fn races(&self) -> rusqlite::Result<Vec<StoredRace>> {
        let mut scores = self
            .0
            .prepare("SELECT name, score, won FROM scores WHERE race = ?")?;
        let mut races = self.0.prepare(
            "SELECT id, ended_at, seed, goal, seconds, timed_out FROM races ORDER BY id",
        )?;
        let race = |row: &rusqlite::Row<'_>| {
            let lines = scores.query_map([row.get::<_, i64>(0)?], |it| it.try_into())?;
            let lines: Vec<(String, u8, bool)> = lines.collect::<Result<_, _>>()?;
            let winner = lines.iter().find(|line| line.2).map(|line| line.0.clone());
            let scores = lines
                .into_iter()
                .map(|(name, score, _)| (name, score))
                .collect();
            let report = RaceReport::new(winner, scores, row.get(4)?, row.get(5)?);
            Ok(StoredRace {
                report,
                ended_at: row.get(1)?,
                seed: row.get(2)?,
                goal: row.get(3)?,
            })
        };
        races.query_map([], race)?.collect()
    }
}
