//! Files that the player chooses in the browser's dialog, or drops on the page.

use std::path::PathBuf;

use wasm_bindgen::prelude::*;

use crate::platform::types::{MAX_OPENED_FILE_BYTES, OpenedFile};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// Asks the player for a file, and returns at once.
    #[wasm_bindgen(js_name = chooseFile)]
    pub(crate) fn choose_file();
    #[wasm_bindgen(js_name = takeOpenedFile)]
    fn take_bytes(max_bytes: u32) -> Option<Vec<u8>>;
    fn download(stem: &str, extension: &str, bytes: Vec<u8>) -> String;
}

/// A page is given no paths: `files.js` hears of a drop by itself.
pub(crate) fn open_dropped_file(_path: PathBuf) {}

/// The file that has been chosen or dropped since the last call, if any.
pub(crate) fn take_opened_file() -> Option<OpenedFile> {
    // One byte more shows whether the file goes on beyond the limit.
    let bytes = take_bytes(MAX_OPENED_FILE_BYTES as u32 + 1)?;
    if bytes.len() as u64 > MAX_OPENED_FILE_BYTES {
        return Some(Err(
            "That file is too large to be one of this game's.".into()
        ));
    }
    Some(Ok(bytes))
}

/// Hands a file to the browser as a download, and returns its location as text.
pub(crate) fn export_file(stem: &str, extension: &str, bytes: &[u8]) -> anyhow::Result<String> {
    Ok(format!(
        "{} in your downloads",
        download(stem, extension, bytes.into())
    ))
}

pub(crate) fn save_screenshot(png: &[u8]) -> anyhow::Result<String> {
    export_file("korok", "png", png)
}
