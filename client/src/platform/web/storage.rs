//! The player's own data, kept in the browser's local storage in the formats of the game's files.

use std::path::PathBuf;

use korok_shared::files::{ConfigFile, FileError, SavedFile};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = readDocument)]
    fn read_document(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = writeDocument)]
    fn write_document(name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = listDocuments)]
    fn list_documents(prefix: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = removeDocument)]
    fn remove_document(name: &str) -> Result<(), JsValue>;
}

/// A set of small text documents that outlast the page, each known by its name.
#[derive(Clone)]
pub(crate) struct Storage;

/// Every tab gets this lock, and so is the same player. A link is often opened again while its old
/// tab is still there, and the new tab should then take the player's place.
pub(crate) struct StorageLock;

impl Storage {
    pub(crate) fn for_user() -> Result<Self, FileError> {
        Ok(Self)
    }

    pub(crate) fn temporary() -> Self {
        Self
    }

    pub(crate) fn load<T: SavedFile>(&self, name: &str) -> Result<Option<T>, FileError> {
        let parse = |text: String| T::from_file_contents(&label(name), text.as_bytes());
        read(name)?.map(parse).transpose()
    }

    pub(crate) fn save(&self, name: &str, value: &impl SavedFile) -> Result<(), FileError> {
        self.write_text(name, &value.to_file_contents(&label(name))?)
    }

    pub(crate) fn read_config(&self, name: &str) -> Result<Option<ConfigFile>, FileError> {
        Ok(read(name)?.map(|text| ConfigFile::parse(&label(name), &text)))
    }

    pub(crate) fn write_text(&self, name: &str, text: &str) -> Result<(), FileError> {
        write_document(name, text).map_err(|_| FileError::NoBrowserStorage)
    }

    pub(crate) fn exists(&self, name: &str) -> bool {
        matches!(read(name), Ok(Some(_)))
    }

    pub(crate) fn contents_equal(&self, name: &str, text: &str) -> bool {
        matches!(read(name), Ok(Some(contents)) if contents == text)
    }

    pub(crate) fn copy(&self, from_name: &str, to_name: &str) -> Result<(), FileError> {
        self.write_text(to_name, &read(from_name)?.unwrap_or_default())
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let describe = |name: String| {
            let text = read(&format!("{folder}/{name}")).ok()??;
            Some((name, text.chars().count() as u64))
        };
        let names = list_documents(&format!("{folder}/")).unwrap_or_default();
        names.into_iter().filter_map(describe).collect()
    }

    /// Local storage holds only text, so each byte is kept as the character of that number.
    pub(crate) fn read_bytes(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        Ok(read(name)?.map(|text| text.chars().map(|character| character as u8).collect()))
    }

    pub(crate) fn write_bytes(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.write_text(
            name,
            &bytes.iter().copied().map(char::from).collect::<String>(),
        )
    }

    pub(crate) fn rename(&self, from_name: &str, to_name: &str) -> Result<(), FileError> {
        if let Some(text) = read(from_name)? {
            self.write_text(to_name, &text)?;
            self.remove(from_name);
        }
        Ok(())
    }

    pub(crate) fn remove(&self, name: &str) {
        remove_document(name).ok();
    }

    pub(crate) fn try_lock(&self, _name: &str) -> Result<Option<StorageLock>, FileError> {
        Ok(Some(StorageLock))
    }

    pub(crate) fn newer_version_error(&self, name: &str) -> FileError {
        FileError::Newer(label(name))
    }
}

fn read(name: &str) -> Result<Option<String>, FileError> {
    read_document(name).map_err(|_| FileError::NoBrowserStorage)
}

/// What an error calls a document.
fn label(name: &str) -> PathBuf {
    format!("{name} (in this site's data)").into()
}
