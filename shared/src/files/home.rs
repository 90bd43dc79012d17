//! Finds the folder in which this user's files are kept.

use std::{env, path::PathBuf};

use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};

use super::error::FileError;

/// The folder for this user's files: `KOROK_HOME`, or `korok` in the platform's data folder.
pub fn home_folder() -> Result<PathBuf, FileError> {
    if let Some(home) = home_override() {
        return Ok(home);
    }
    let platform = choose_native_strategy().map_err(|_| FileError::NoHome)?;
    Ok(platform.data_dir().join("korok"))
}

/// Whether the user has chosen the folder by setting `KOROK_HOME`.
pub fn is_home_overridden() -> bool {
    home_override().is_some()
}

fn home_override() -> Option<PathBuf> {
    env::var_os("KOROK_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from)
}
