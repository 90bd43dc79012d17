//! Chooses the prompt for a player who is racing: what to do at the nearest cue, or else a lesson.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    protocol::{Cue, PlayerId, RacePhase, Scoreboard},
    session::View,
    world::{PropKind, World},
};

use super::tutorial::Tutorial;
use crate::{
    hiding,
    ui::{bidi, view::Prompt},
};

/// How long the server is given to award a korok. This is longer than most round trips.
const AWARD_WAIT_SECONDS: f64 = 0.35;
/// How near a cue the player must be for its prompt to appear.
const CUE_PROMPT_RANGE_METRES: f64 = 14.0;
/// A cue's own bush or stones are within this distance of it, and other props are not.
const CUE_PROP_RANGE_METRES: f64 = 2.1;

/// Advises the local player during a hunt.
#[derive(Default)]
pub(crate) struct PromptAdvisor {
    tutorial: Tutorial,
    interaction: Option<PropInteraction>,
}

/// The shaking or lifting that is under way, in game time.
struct PropInteraction {
    started_at_seconds: f64,
    /// The last time at which it was not yet complete.
    unfinished_at_seconds: f64,
}

impl PromptAdvisor {
    /// The prompt for this frame, which comes `delta_seconds` after the last.
    pub(crate) fn advise(
        &mut self,
        local_player: PlayerId,
        scoreboard: &Scoreboard,
        view: &View,
        world: &World,
        delta_seconds: f64,
    ) -> Option<Prompt> {
        if matches!(scoreboard.phase, RacePhase::Results(_)) {
            self.tutorial.end_if_started();
        }
        if !matches!(scoreboard.phase, RacePhase::Hunt(_)) || !scoreboard.is_racing(local_player) {
            return None;
        }
        self.track_interaction(view);
        let last_catch_seconds = scoreboard.players.get(&local_player)?.scored_at.seconds();

        let cue = nearest_cue(view);
        let worker = cue.and_then(|cue| cue.worker);
        let cue_prompt = if let Some(opponent) = worker.filter(|&id| id != local_player) {
            beaten_to_it_prompt(scoreboard, opponent)
        } else if self.has_found_nothing(last_catch_seconds, view) {
            Some(Prompt::plain("Nothing here"))
        } else {
            cue.and_then(|cue| hiding_place_prompt(cue, view, world))
        };
        cue_prompt.or_else(|| self.tutorial.next_prompt(view, world, delta_seconds))
    }

    fn track_interaction(&mut self, view: &View) {
        if view.effort == 0.0 {
            self.interaction = None;
            return;
        }
        let interaction = self.interaction.get_or_insert(PropInteraction {
            started_at_seconds: view.seconds,
            unfinished_at_seconds: view.seconds,
        });
        if view.effort < 1.0 {
            interaction.unfinished_at_seconds = view.seconds;
        }
    }

    /// Whether an interaction is complete, and the server has had time to award a korok and has
    /// not.
    fn has_found_nothing(&self, last_catch_seconds: f64, view: &View) -> bool {
        self.interaction.as_ref().is_some_and(|interaction| {
            last_catch_seconds < interaction.started_at_seconds
                && view.seconds - interaction.unfinished_at_seconds > AWARD_WAIT_SECONDS
        })
    }
}

fn nearest_cue(view: &View) -> Option<&Cue<DVec3>> {
    let position = view.me.position;
    view.cues
        .iter()
        .filter(|cue| cue.place.xz().distance(position.xz()) < CUE_PROMPT_RANGE_METRES)
        .min_by_key(|cue| cue.place.distance(position).to_bits())
}

/// What the cue's kind of hiding place tells the player to do.
fn hiding_place_prompt(cue: &Cue<DVec3>, view: &View, world: &World) -> Option<Prompt> {
    let prompt = hiding::for_kind(cue.kind).prompt(prop_in_reach(cue, view, world))?;
    Some(Prompt {
        action: prompt.action,
        text: prompt.text.into(),
    })
}

/// The kind of prop that the player could shake or lift from here, if it belongs to `cue`.
fn prop_in_reach(cue: &Cue<DVec3>, view: &View, world: &World) -> Option<PropKind> {
    let prop = world.interactable_near(view.me.position)?;
    (cue.place.distance(prop.position) < CUE_PROP_RANGE_METRES).then_some(prop.kind)
}

fn beaten_to_it_prompt(scoreboard: &Scoreboard, opponent: PlayerId) -> Option<Prompt> {
    let name = bidi::isolated(&scoreboard.players.get(&opponent)?.name);
    Some(Prompt::plain(format!("{name} got here first")))
}
