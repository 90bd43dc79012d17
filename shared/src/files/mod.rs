//! Finds, reads and writes the game's files, so that a crash never leaves one half written.
//!
//! Without the feature `native` there is no disk, and only the formats remain.

mod config_file;
#[cfg(feature = "native")]
mod disk;
mod error;
#[cfg(feature = "native")]
mod home;
mod saved_file;
pub mod values;

pub use config_file::{ConfigError, ConfigFile};
pub use error::FileError;
pub use saved_file::SavedFile;

#[cfg(feature = "native")]
pub use self::{
    disk::{read_at_most, read_text, write_atomically, write_bytes_atomically},
    home::{home_folder, is_home_overridden},
};
#[cfg(feature = "native")]
pub use crate::compat::files::*;
