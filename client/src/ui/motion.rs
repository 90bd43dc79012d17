//! The interface's small animations, which draw the eye to whatever has just changed.
//!
//! Their state lives in egui's memory. If the player has asked for reduced motion, they all jump
//! straight to their ends.

use std::f32::consts::PI;

use egui::{Context, Id};

const EASE_SECONDS: f32 = 0.22;
const POP_SECONDS: f64 = 0.55;

#[derive(Clone, Copy)]
struct LatestChange {
    value: u32,
    at_seconds: f64,
}

pub(super) fn set_reduced(context: &Context, is_reduced: bool) {
    context.data_mut(|data| data.insert_temp(Id::unique("reduced motion"), is_reduced));
}

fn is_reduced(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique("reduced motion"))) == Some(true)
}

/// A number that follows `target` smoothly.
pub(super) fn ease(context: &Context, id: Id, target: f32) -> f32 {
    if is_reduced(context) {
        return target;
    }
    context.animate_value_with_time(id, target, EASE_SECONDS)
}

/// How far the animation of the latest change of `value` has got, from 0 to 1.
pub(super) fn progress_since_change(context: &Context, id: Id, value: u32) -> f32 {
    let now_seconds = context.input(|input| input.time);
    let changed_at_seconds = context.data_mut(|data| {
        let change = data.get_temp_mut_or(
            id,
            LatestChange {
                value,
                at_seconds: f64::MIN,
            },
        );
        if change.value != value {
            *change = LatestChange {
                value,
                at_seconds: now_seconds,
            };
        }
        change.at_seconds
    });
    if is_reduced(context) {
        return 1.0;
    }
    ((now_seconds - changed_at_seconds) / POP_SECONDS).clamp(0.0, 1.0) as f32
}

/// A scale that swells quickly by `amount`, and settles back to 1 as `progress` reaches 1.
pub(super) fn pop(progress: f32, amount: f32) -> f32 {
    1.0 + amount * (PI * progress.sqrt()).sin().max(0.0)
}
