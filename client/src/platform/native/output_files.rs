//! Files that the client writes for the player to open, and never reads back.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use korok_shared::files::{self, FileError};

use super::time::unix_time;

const ERROR_LOG_FILE: &str = "korok.log";

/// Writes a whole file at a path that the user gave.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

/// Saves a screenshot under a new name, and returns its location as text for the player.
pub(crate) fn save_screenshot(png: &[u8]) -> anyhow::Result<String> {
    save_in(
        output_folder(dirs::picture_dir(), "screenshots")?,
        "korok",
        "png",
        png,
    )
}

/// Saves a file for the player to keep or send, under a new name that begins with `stem`. Returns
/// its location as text for the player.
pub(crate) fn export_file(stem: &str, extension: &str, bytes: &[u8]) -> anyhow::Result<String> {
    save_in(
        output_folder(dirs::document_dir(), "exports")?,
        stem,
        extension,
        bytes,
    )
}

fn save_in(folder: PathBuf, stem: &str, extension: &str, bytes: &[u8]) -> anyhow::Result<String> {
    let path = folder.join(format!("{stem}-{}.{extension}", unix_time().as_millis()));
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&path, bytes))
        .map_err(|error| anyhow!("Could not save {} ({error}).", path.display()))?;
    Ok(path.display().to_string())
}

/// A player who has set `KOROK_HOME` wants every file there, in the folder called `name`.
fn output_folder(usual_folder: Option<PathBuf>, name: &str) -> Result<PathBuf, FileError> {
    match usual_folder {
        Some(folder) if !files::is_home_overridden() => Ok(folder.join("Korok Hunt")),
        _ => Ok(files::home_folder()?.join(name)),
    }
}

/// Saves the log of a fatal error, and returns its location as text for the player.
///
/// The player's own folder may be what is at fault, so the temporary folder is tried after it.
/// Returns `None` if neither can be written to.
pub(crate) fn save_error_log(text: &str) -> Option<String> {
    let folders = files::home_folder().into_iter().chain([env::temp_dir()]);
    for folder in folders {
        let path = folder.join(ERROR_LOG_FILE);
        if files::write_atomically(&path, text).is_ok() {
            return Some(path.display().to_string());
        }
    }
    None
}
