//! Finds, reads and writes the game's files, so that a crash never leaves one half written.

mod config_file;
mod disk;
mod error;
mod home;
mod saved_file;
pub mod values;

pub use config_file::{ConfigError, ConfigFile};
pub use disk::{read_at_most, read_text, write_atomically};
pub use error::FileError;
pub use home::{home_folder, is_home_overridden};
pub use saved_file::SavedFile;

pub use crate::compat::files::*;
