//! Files that the player chooses in the system's dialog, or drops on the window.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

use korok_shared::{files, lock};

use super::task::spawn;
use crate::platform::types::{MAX_OPENED_FILE_BYTES, OpenedFile};

/// The file that waits for the game. A later one replaces it.
static OPENED: Mutex<Option<OpenedFile>> = Mutex::new(None);

/// Asks the player for a file, and returns at once.
pub(crate) fn choose_file() {
    let choice = rfd::AsyncFileDialog::new().pick_file();
    spawn("file dialog", move || {
        if let Some(file) = pollster::block_on(choice) {
            read(file.path());
        }
    });
}

pub(crate) fn open_dropped_file(path: PathBuf) {
    spawn("dropped file", move || read(&path));
}

/// The file that has been chosen or dropped since the last call, if any.
pub(crate) fn take_opened_file() -> Option<OpenedFile> {
    lock(&OPENED).take()
}

fn read(path: &Path) {
    let contents = files::read_at_most(path, MAX_OPENED_FILE_BYTES);
    *lock(&OPENED) = Some(
        contents
            .map(Option::unwrap_or_default)
            .map_err(|error| error.to_string()),
    );
}
