//! The SQLite file: opening it without harming it, migrating its schema, and writing to it.

#[cfg(test)]
mod tests;

use std::{path::Path, time::Duration};

use korok_shared::files::FileError;
use rusqlite::{Connection, ErrorCode, OpenFlags, Row, Transaction, params};

use super::{race::FinishedRace, unsaved::UnsavedWrites};
use crate::room::Ban;

pub(super) const FILE_NAME: &str = "korok.db";
/// A file's schema version is the number of these migrations that it has had. The list is only ever
/// added to.
const MIGRATIONS: &[&str] = &[
    include_str!("../schema-1.sql"),
    include_str!("../schema-2.sql"),
];
/// These bytes spell "KRK1", and tell this game's databases from others.
const APPLICATION_ID: u32 = 0x4B52_4B31;
/// Converts the first parameter, in seconds since 1970, to the form of the `ended_at` column.
const ENDED_AT_SQL: &str = "strftime('%Y-%m-%dT%H:%M:%SZ', ?1, 'unixepoch')";
/// How long opening waits for another program to let go of the file.
const OPEN_BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// How long one write waits for readers. It is short, because a result is held back meanwhile.
const WRITE_BUSY_TIMEOUT: Duration = Duration::from_millis(500);

/// The open database of results and bans.
///
/// Nothing is ever written to a file that is damaged, another program's, or from a newer release.
pub(super) struct Database {
    pub connection: Connection,
}

impl Database {
    pub(super) fn open_or_create(path: &Path) -> Result<Self, FileError> {
        Self::open(path, OpenFlags::SQLITE_OPEN_CREATE, MIGRATIONS)
    }

    pub(super) fn open_existing(path: &Path) -> Result<Self, FileError> {
        Self::open(path, OpenFlags::empty(), MIGRATIONS)
    }

    pub(super) fn open_for_writer(path: &Path) -> Result<Self, FileError> {
        let database = Self::open_or_create(path)?;
        database
            .connection
            .busy_timeout(WRITE_BUSY_TIMEOUT)
            .map_err(|error| to_file_error(path, error))?;
        Ok(database)
    }

    /// Writes a batch in one transaction. When this returns, the batch would outlast a power cut.
    ///
    /// With `may_be_repeat`, races that are stored already are skipped. That is needed because a
    /// crash or an error can come between storing a race and noting that it was stored.
    pub(super) fn write(
        &mut self,
        batch: &UnsavedWrites,
        may_be_repeat: bool,
    ) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction()?;
        for race in &batch.races {
            let is_stored = may_be_repeat && has_race(&transaction, race)?;
            if !is_stored {
                insert_race(&transaction, race)?;
            }
        }
        if let Some(bans) = &batch.bans {
            replace_bans(&transaction, bans)?;
        }
        transaction.commit()
    }

    pub(super) fn bans(&self) -> rusqlite::Result<Vec<Ban>> {
        let mut query = self
            .connection
            .prepare("SELECT player, name, address FROM bans")?;
        let read_ban = |row: &Row<'_>| {
            let address: Option<String> = row.get(2)?;
            Ok(Ban {
                player: row.get(0)?,
                name: row.get(1)?,
                address: address.and_then(|text| text.parse().ok()),
            })
        };
        query.query_map([], read_ban)?.collect()
    }

    fn open(path: &Path, extra_flags: OpenFlags, migrations: &[&str]) -> Result<Self, FileError> {
        let file_error = |error| to_file_error(path, error);
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | extra_flags;
        let mut connection = Connection::open_with_flags(path, flags).map_err(file_error)?;
        connection
            .busy_timeout(OPEN_BUSY_TIMEOUT)
            .map_err(file_error)?;
        let version = check_file(&connection, path, migrations.len())?;
        // The usual setting leaves a moment after a commit in which a power cut would undo it.
        connection
            .pragma_update(None, "synchronous", "EXTRA")
            .map_err(file_error)?;
        if version < migrations.len() {
            migrate(&mut connection, migrations, version).map_err(file_error)?;
        }
        Ok(Self { connection })
    }
}

/// Checks that a file is sound, and is either new or this game's. Returns its schema version.
fn check_file(
    connection: &Connection,
    path: &Path,
    latest_version: usize,
) -> Result<usize, FileError> {
    let query_number = |sql| {
        connection
            .query_row(sql, [], |row| row.get::<_, i64>(0))
            .map_err(|error| to_file_error(path, error))
    };
    let version = query_number("PRAGMA user_version")?;
    let is_empty = query_number("SELECT count(*) = 0 FROM sqlite_schema")? == 1;
    let application_id = query_number("PRAGMA application_id")?;
    let is_new = is_empty && version == 0;
    let is_ours = application_id == i64::from(APPLICATION_ID) && version > 0;
    if is_ours && version > latest_version as i64 {
        return Err(FileError::Newer(path.into()));
    }
    let is_sound = query_number("SELECT quick_check = 'ok' FROM pragma_quick_check(1)")? == 1;
    if is_sound && (is_ours || is_new) {
        Ok(version as usize)
    } else {
        Err(FileError::Damaged(path.into()))
    }
}

/// Applies the migrations that a file at `version` lacks, either all of them or none.
fn migrate(
    connection: &mut Connection,
    migrations: &[&str],
    version: usize,
) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    for migration in &migrations[version..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    transaction.commit()
}

fn has_race(transaction: &Transaction<'_>, race: &FinishedRace) -> rusqlite::Result<bool> {
    let sql = format!("SELECT * FROM races WHERE ended_at = {ENDED_AT_SQL} AND seed = ?2");
    transaction
        .prepare(&sql)?
        .exists(params![race.ended_at, race.seed])
}

fn insert_race(transaction: &Transaction<'_>, race: &FinishedRace) -> rusqlite::Result<()> {
    transaction.execute(
        &format!(
            "INSERT INTO races (ended_at, seed, goal, seconds, timed_out, mode)
             VALUES ({ENDED_AT_SQL}, ?2, ?3, ?4, ?5, ?6)"
        ),
        params![
            race.ended_at,
            race.seed,
            race.goal,
            race.seconds,
            race.timed_out,
            race.mode.as_str()
        ],
    )?;
    let race_id = transaction.last_insert_rowid();
    for (rank, result) in (1..).zip(&race.scores) {
        transaction.execute(
            "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
            params![
                race_id,
                rank,
                result.player,
                result.name,
                result.score,
                result.won
            ],
        )?;
    }
    Ok(())
}

fn replace_bans(transaction: &Transaction<'_>, bans: &[Ban]) -> rusqlite::Result<()> {
    transaction.execute("DELETE FROM bans", [])?;
    for ban in bans {
        let address = ban.address.map(|address| address.to_string());
        transaction.execute(
            "INSERT INTO bans VALUES (?, ?, ?)",
            params![ban.player, ban.name, address],
        )?;
    }
    Ok(())
}

/// Sorts an SQLite error into damage to the file, or a failure of the disk that may pass.
pub(super) fn to_file_error(path: &Path, error: rusqlite::Error) -> FileError {
    match error.sqlite_error_code() {
        // A missing table gives `Unknown`, and a mangled value gives no code at all.
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
            FileError::Damaged(path.into())
        }
        _ => FileError::Io(path.into(), std::io::Error::other(error)),
    }
}
