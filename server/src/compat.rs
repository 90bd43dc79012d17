//! The names that release 0.1.0 made public, and that have since changed.
//!
//! Programs written against that release keep compiling. Nothing in this project uses these names.
//! Items that the release hid from its documentation were not public, and need not be here.

pub use crate::{
    reach::{PortForwardError as RouterTrouble, PortForwardStatus as Forwarding},
    store::RaceHistory as History,
};
