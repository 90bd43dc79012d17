//! The system's clocks.

pub(crate) use std::time::Instant;
