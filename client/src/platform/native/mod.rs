//! The platform layer on Linux, Windows and macOS.

mod audio;
mod storage;
mod task;
mod time;

pub(crate) use audio::silence_audio_driver_logs;
pub(crate) use storage::write_file;
pub(crate) use task::{Task, spawn};
pub(crate) use time::Instant;
