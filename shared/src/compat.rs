//! The names that release 0.1.0 made public, and that have since changed.
//!
//! Programs written against that release keep compiling. Nothing in this project uses these names.

pub(crate) mod bot {}

pub(crate) mod files {}

pub(crate) mod math {}

pub(crate) mod movement {}

pub(crate) mod protocol {}

pub(crate) mod time {}

pub(crate) mod transport {}

pub(crate) mod world {}
