//! Everything in the HUD that differs between the kinds of hiding place.
//!
//! No `match` here has a wildcard arm, so the compiler lists what a new kind needs.

use korok_shared::{protocol::HidingKind, world::PropKind};

use crate::{input::Action, ui::view::Prompt};

/// What to tell a player who is near a cue. `prop_in_reach` is the cue's own prop, if they are
/// close enough to shake or lift it.
pub(super) fn prompt(kind: HidingKind, prop_in_reach: Option<PropKind>) -> Option<Prompt> {
    match kind {
        HidingKind::Wanderer => None,
        HidingKind::Bush => Some(bush_prompt(prop_in_reach)),
        HidingKind::Rock => Some(rock_prompt(prop_in_reach)),
        HidingKind::Water => Some(Prompt::with_action(
            Action::Dive,
            "Hold to dive at the bubbles",
        )),
        HidingKind::Trail => Some(Prompt::plain("Run through the golden flowers")),
        HidingKind::Summit => Some(Prompt::plain("Climb up and stand at the pinwheel")),
    }
}

/// Whether the progress ring shows the client's own prediction, and not the progress in the cue.
pub(super) fn is_progress_predicted(kind: HidingKind) -> bool {
    match kind {
        HidingKind::Bush | HidingKind::Rock => true,
        HidingKind::Wanderer | HidingKind::Water | HidingKind::Trail | HidingKind::Summit => false,
    }
}

fn bush_prompt(prop_in_reach: Option<PropKind>) -> Prompt {
    if matches!(prop_in_reach, Some(PropKind::Bush)) {
        Prompt::with_action(Action::Interact, "Hold to shake")
    } else {
        Prompt::plain("Something is in that bush")
    }
}

fn rock_prompt(prop_in_reach: Option<PropKind>) -> Prompt {
    if matches!(prop_in_reach, Some(PropKind::Stone)) {
        Prompt::with_action(Action::Interact, "Hold to lift")
    } else {
        Prompt::plain("Something is under one of these stones")
    }
}
