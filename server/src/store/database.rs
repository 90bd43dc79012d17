//! The SQLite file: opening it without harming it, and writing to it.

use std::{net::IpAddr, path::Path, time::Duration};

use korok_shared::files::FileError;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, params};
use serde::{Deserialize, Serialize};

use super::{FinishedRace, unsaved::Unsaved};

pub(super) const FILE_NAME: &str = "korok.db";
/// The schema's version is the number of these that a file has had. They are only ever added to.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];
/// "KRK1", which tells this game's databases from others.
const APPLICATION_ID: u32 = 0x4B52_4B31;
/// The first parameter, which is in seconds since 1970, in the form of the `ended_at` column.
const ENDED_AT: &str = "strftime('%Y-%m-%dT%H:%M:%SZ', ?1, 'unixepoch')";
/// How long opening waits for another program to let go of the file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// How long one write waits for readers. It is short, because a result is held back meanwhile.
const WRITE_BUSY_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub player: String,
    pub name: String,
    pub address: Option<IpAddr>,
}

pub(super) struct Database(pub Connection);

impl Database {
    /// Nothing is written to a file that is damaged, someone else's, or from a newer release.
    pub(super) fn open(path: &Path, may_create: bool) -> Result<Self, FileError> {
        Self::open_with(path, may_create, MIGRATIONS)
    }

    pub(super) fn open_for_writer(path: &Path) -> Result<Self, FileError> {
        let database = Self::open(path, true)?;
        database
            .0
            .busy_timeout(WRITE_BUSY_TIMEOUT)
            .map_err(|error| explain(path, error))?;
        Ok(database)
    }

    fn open_with(path: &Path, may_create: bool, migrations: &[&str]) -> Result<Self, FileError> {
        let failure = |error| explain(path, error);
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
        let mut connection = Connection::open_with_flags(path, flags).map_err(failure)?;
        connection.busy_timeout(BUSY_TIMEOUT).map_err(failure)?;

        let ask = |query| {
            connection
                .query_row(query, [], |row| row.get::<_, i64>(0))
                .map_err(failure)
        };
        let (version, is_empty) = (
            ask("PRAGMA user_version")?,
            ask("SELECT count(*) = 0 FROM sqlite_schema")? == 1,
        );
        let is_ours = ask("PRAGMA application_id")? == i64::from(APPLICATION_ID) && version > 0;
        if is_ours && version > migrations.len() as i64 {
            return Err(FileError::Newer(path.into()));
        }
        let is_sound = ask("SELECT quick_check = 'ok' FROM pragma_quick_check(1)")? == 1;
        if !is_sound || !(is_ours || (is_empty && version == 0)) {
            return Err(FileError::Damaged(path.into()));
        }
        migrate(&mut connection, migrations, version as usize).map_err(failure)?;
        Ok(Self(connection))
    }

    /// All of it is on the disk, and would outlast a power cut, when this returns.
    ///
    /// `may_be_repeat` has races that are there already skipped. A crash or an error can come
    /// between storing a race and noting that it was stored.
    pub(super) fn write(&mut self, batch: &Unsaved, may_be_repeat: bool) -> rusqlite::Result<()> {
        let transaction = self.0.transaction()?;
        for race in &batch.races {
            if !(may_be_repeat && has_race(&transaction, race)?) {
                add_race(&transaction, race)?;
            }
        }
        if let Some(bans) = &batch.bans {
            set_bans(&transaction, bans)?;
        }
        transaction.commit()
    }

    pub(super) fn bans(&self) -> rusqlite::Result<Vec<Ban>> {
        let mut query = self.0.prepare("SELECT player, name, address FROM bans")?;
        let bans = query.query_map([], |row| {
            let address = row
                .get::<_, Option<String>>(2)?
                .and_then(|it| it.parse().ok());
            Ok(Ban {
                player: row.get(0)?,
                name: row.get(1)?,
                address,
            })
        });
        bans?.collect()
    }
}

fn has_race(transaction: &Transaction<'_>, race: &FinishedRace) -> rusqlite::Result<bool> {
    let query = format!("SELECT * FROM races WHERE ended_at = {ENDED_AT} AND seed = ?2");
    transaction
        .prepare(&query)?
        .exists(params![race.ended_at, race.seed])
}

fn add_race(transaction: &Transaction<'_>, race: &FinishedRace) -> rusqlite::Result<()> {
    transaction.execute(
        &format!(
            "INSERT INTO races (ended_at, seed, goal, seconds, timed_out)
             VALUES ({ENDED_AT}, ?2, ?3, ?4, ?5)"
        ),
        params![
            race.ended_at,
            race.seed,
            race.goal,
            race.seconds,
            race.timed_out
        ],
    )?;
    let id = transaction.last_insert_rowid();
    for (place, score) in (1..).zip(&race.scores) {
        transaction.execute(
            "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
            params![id, place, score.player, score.name, score.score, score.won],
        )?;
    }
    Ok(())
}

fn set_bans(transaction: &Transaction<'_>, bans: &[Ban]) -> rusqlite::Result<()> {
    transaction.execute("DELETE FROM bans", [])?;
    for Ban {
        player,
        name,
        address,
    } in bans
    {
        let address = address.map(|address| address.to_string());
        transaction.execute(
            "INSERT INTO bans VALUES (?, ?, ?)",
            params![player, name, address],
        )?;
    }
    Ok(())
}

fn migrate(connection: &mut Connection, migrations: &[&str], from: usize) -> rusqlite::Result<()> {
    // The usual setting leaves a moment after a commit in which a power cut would undo it.
    connection.pragma_update(None, "synchronous", "EXTRA")?;
    if from < migrations.len() {
        let transaction = connection.transaction()?;
        migrations[from..]
            .iter()
            .try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
        transaction.commit()?;
    }
    Ok(())
}

pub(super) fn explain(path: &Path, error: rusqlite::Error) -> FileError {
    match error.sqlite_error_code() {
        // The last two are what a missing table or a mangled value comes to.
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
            FileError::Damaged(path.into())
        }
        _ => FileError::Io(path.into(), std::io::Error::other(error)),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::race::Score;

    fn ban() -> Ban {
        Ban {
            player: "00".into(),
            name: "'); DROP TABLE bans; --".into(),
            address: "192.0.2.7".parse().ok(),
        }
    }

    fn one_ban() -> Unsaved {
        Unsaved {
            bans: Some(vec![ban()]),
            ..Unsaved::default()
        }
    }

    #[test]
    fn a_race_that_is_written_twice_is_stored_once_with_the_time_that_it_ended() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(&folder.path().join(FILE_NAME), true).unwrap();
        let race = |ended_at| FinishedRace {
            ended_at,
            seed: "7".into(),
            goal: 5,
            seconds: 61.5,
            timed_out: false,
            scores: vec![Score {
                player: None,
                name: "Ada".into(),
                score: 5,
                won: true,
            }],
        };

        database
            .write(
                &Unsaved {
                    races: vec![race(0)],
                    bans: None,
                },
                false,
            )
            .unwrap();
        database
            .write(
                &Unsaved {
                    races: vec![race(0), race(90)],
                    bans: None,
                },
                true,
            )
            .unwrap();

        let races = crate::RaceHistory::read(folder.path()).unwrap().races;
        let times: Vec<_> = races.iter().map(|race| &race.ended_at).collect();
        assert_eq!(times, ["1970-01-01T00:00:00Z", "1970-01-01T00:01:30Z"]);
    }

    #[test]
    fn a_file_is_migrated_whole_or_not_at_all_and_is_then_too_new_for_the_old_release() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let open =
            |later: &[&str]| Database::open_with(file.path(), true, &[MIGRATIONS, later].concat());
        open(&[]).unwrap().write(&one_ban(), false).unwrap();

        assert!(open(&["DELETE FROM bans", "NONSENSE"]).is_err());
        assert_eq!(
            open(&["ALTER TABLE bans ADD reason TEXT"])
                .unwrap()
                .bans()
                .unwrap(),
            [ban()]
        );

        let before = fs::read(file.path()).unwrap();
        assert!(matches!(open(&[]), Err(FileError::Newer(_))));
        assert_eq!(fs::read(file.path()).unwrap(), before);
    }

    #[test]
    fn a_damaged_file_or_someone_elses_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs] = ["ours", "theirs"].map(|name| folder.path().join(name));
        Database::open(&ours, true)
            .unwrap()
            .write(&one_ban(), false)
            .unwrap();
        Connection::open(&theirs)
            .unwrap()
            .execute_batch("CREATE TABLE recipes (name)")
            .unwrap();
        let whole = fs::read(&ours).unwrap();
        let scribbled = [&whole[..4096], &[0x55; 4096], &whole[8192..]].concat();

        for bytes in [
            b"not a database".to_vec(),
            whole[..5000].to_vec(),
            scribbled,
            fs::read(&theirs).unwrap(),
        ] {
            fs::write(&ours, &bytes).unwrap();
            assert!(matches!(
                Database::open(&ours, true),
                Err(FileError::Damaged(_))
            ));
            assert_eq!(fs::read(&ours).unwrap(), bytes);
        }
    }
}
