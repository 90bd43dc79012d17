//! Everything that the client needs from the system that it runs on.
//!
//! The rest of the client has no `cfg`, and reaches the clock, threads and files only through
//! this module.

mod native;

pub(crate) use native::*;
