//! Finds the page that was installed with the program.

use std::{env, path::PathBuf};

/// Where the page may be, from the program's folder: in an archive, after `packaging/install`, in a
/// macOS app, and in a checkout.
const CANDIDATES: [&str; 4] = [
    "web",
    "../share/korok-hunt/web",
    "../Resources/web",
    "../web",
];
/// A folder without this file is someone else's, and must not be published by accident.
pub(crate) const MARKER_FILE: &str = "korok.webmanifest";

/// The folder of the game's page, if that came with this program.
pub fn installed_page_folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let folders = CANDIDATES.map(|candidate| program.with_file_name(candidate));
    folders
        .into_iter()
        .find(|folder| folder.join(MARKER_FILE).is_file())
}

pub(super) fn folder_beside_program() -> PathBuf {
    env::current_exe()
        .unwrap_or_default()
        .with_file_name(CANDIDATES[0])
}
