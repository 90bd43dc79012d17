//! Range checks for decoded messages.
//!
//! A message can be well formed and still hold a position at which no terrain could be generated,
//! or a number that is not finite. Such a message counts as malformed.

use super::codec::MalformedMessage;
use crate::{movement::Body, world::MAX_DISTANCE_FROM_ORIGIN_METRES};

pub(super) fn require(is_valid: bool) -> Result<(), MalformedMessage> {
    if is_valid {
        Ok(())
    } else {
        Err(MalformedMessage)
    }
}

/// Rejects a distance that is too great. The comparison is false for NaN, so that is rejected too.
pub(super) fn check_distance_from_origin(metres: f64) -> Result<(), MalformedMessage> {
    require(metres < MAX_DISTANCE_FROM_ORIGIN_METRES)
}

pub(super) fn check_body(body: &Body) -> Result<(), MalformedMessage> {
    require(body.is_valid())
}
