//! Reads the page's folder into memory, once.
//!
//! A request is only ever looked up among these files, so no path in one can reach the disk.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

pub(crate) const INDEX_PATH: &str = "/index.html";
const MAX_TOTAL_BYTES: u64 = 64 * 1024 * 1024;
/// The most files and folders. This also ends a loop of symbolic links.
const MAX_ENTRIES: usize = 1000;

/// The contents of each file, by its path in a URL.
pub(crate) type PageFiles = BTreeMap<String, Vec<u8>>;

/// Reads every file under `root`, but for hidden ones and links that lead out of it.
pub(crate) fn read_all(root: &Path) -> io::Result<PageFiles> {
    let root = root.canonicalize()?;
    let mut files = PageFiles::new();
    let mut folders = vec![(root.clone(), String::new())];
    let mut entry_count = 0;
    let mut bytes_left = MAX_TOTAL_BYTES;

    while let Some((folder, url_prefix)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            entry_count += 1;
            if entry_count > MAX_ENTRIES {
                return Err(io::Error::other(format!(
                    "it has more than {MAX_ENTRIES} files"
                )));
            }
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let target = entry.path().canonicalize().ok();
            let Some(path) =
                target.filter(|path| path.starts_with(&root) && !name.starts_with('.'))
            else {
                continue;
            };
            let url_path = format!("{url_prefix}/{name}");
            if path.is_dir() {
                folders.push((path, url_path));
            } else if path.is_file() {
                files.insert(url_path, read_within(&path, &mut bytes_left)?);
            }
        }
    }
    if !files.contains_key(INDEX_PATH) {
        return Err(io::Error::other("it has no index.html"));
    }
    Ok(files)
}

fn read_within(path: &Path, bytes_left: &mut u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = File::open(path)?
        .take(*bytes_left + 1)
        .read_to_end(&mut bytes)?;
    let too_large = || io::Error::other(format!("it holds more than {} MB", MAX_TOTAL_BYTES >> 20));
    *bytes_left = bytes_left
        .checked_sub(length as u64)
        .ok_or_else(too_large)?;
    Ok(bytes)
}
