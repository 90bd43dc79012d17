//! Chooses the prompt for a player who is racing: what to do at the nearest cue or puzzle, or else
//! a lesson.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    protocol::{
        Cue, Event, PlayerId, RacePhase, Scoreboard,
        party::{KorokSource, PuzzleKind},
    },
    session::View,
    world::{PropKind, World},
};

use super::{situation::RaceSituation, tutorial::Tutorial};
use crate::{
    hiding::{self, CuePrompt},
    input::Action,
    ui::{bidi, view::Prompt},
};

/// How long the server is given to award a korok. This is longer than most round trips.
const AWARD_WAIT_SECONDS: f64 = 0.35;
/// How near a cue the player must be for its prompt to appear.
const CUE_PROMPT_RANGE_METRES: f64 = 14.0;
const PUZZLE_PROMPT_RANGE_METRES: f64 = 20.0;
/// A cue's own bush or stones are within this distance of it, and other props are not.
const CUE_PROP_RANGE_METRES: f64 = 2.1;

/// Advises the local player during a hunt.
#[derive(Default)]
pub(crate) struct PromptAdvisor {
    tutorial: Tutorial,
    interaction: Option<PropInteraction>,
    /// The kinds of puzzle that the player has solved in this game, and needs no more words on.
    solved: Vec<PuzzleKind>,
}

/// The shaking or lifting that is under way, in game time.
struct PropInteraction {
    started_at_seconds: f64,
    /// The last time at which it was not yet complete.
    unfinished_at_seconds: f64,
}

impl PromptAdvisor {
    pub(crate) fn handle_event(&mut self, event: &Event, local_player: PlayerId) {
        if let Some(catch) = event
            .as_catch()
            .filter(|catch| catch.player == local_player)
            && let KorokSource::Puzzle(kind) = catch.source
            && !self.solved.contains(&kind)
        {
            self.solved.push(kind);
        }
    }

    /// The prompt for this frame, which comes `delta_seconds` after the last. Only a beginner is
    /// given lessons.
    pub(crate) fn advise(
        &mut self,
        situation: &RaceSituation<'_>,
        is_beginner: bool,
        delta_seconds: f64,
    ) -> Option<Prompt> {
        let &RaceSituation {
            local_player,
            contest,
            view,
            world,
            ..
        } = situation;
        let scoreboard = contest.scoreboard;
        if matches!(scoreboard.phase, RacePhase::Results(_)) {
            self.tutorial.end_if_started();
        }
        if !matches!(scoreboard.phase, RacePhase::Hunt(_))
            || !scoreboard.is_racing(local_player)
            || contest.is_hide_and_seek()
        {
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
        let prompt = self.party_prompt(situation).or(cue_prompt);
        if prompt.is_some() || !is_beginner {
            return prompt;
        }
        self.tutorial.next_prompt(situation, delta_seconds)
    }

    fn party_prompt(&self, situation: &RaceSituation<'_>) -> Option<Prompt> {
        let party = situation.party?;
        let feet = situation.view.me.position;
        let mut loose_koroks = party.state.loose.values();
        if loose_koroks
            .any(|loose| !loose.is_touched && loose.to.distance(feet) < PUZZLE_PROMPT_RANGE_METRES)
        {
            return Some(Prompt::plain("Grab the loose korok!"));
        }
        let puzzle = party
            .puzzles
            .values()
            .filter(|puzzle| {
                puzzle.distance(feet) < PUZZLE_PROMPT_RANGE_METRES
                    || puzzle.solver == Some(situation.local_player)
            })
            .min_by_key(|puzzle| puzzle.distance(feet).to_bits())?;
        let solver = puzzle.solver.filter(|_| !puzzle.kind.needs_two());
        match solver.filter(|&id| id != situation.local_player) {
            Some(other)
                if situation
                    .contest
                    .sides
                    .are_allies(other, situation.local_player) =>
            {
                beaten_to_it_prompt(situation.contest.scoreboard, other)
            }
            Some(opponent) => {
                let name =
                    bidi::isolated(&situation.contest.scoreboard.players.get(&opponent)?.name);
                Some(Prompt::with_action(
                    Action::Gust,
                    format!("Gust {name} off it"),
                ))
            }
            None if self.solved.contains(&puzzle.kind) => None,
            None => Some(to_prompt(hiding::puzzles::prompt(puzzle))),
        }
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
    Some(to_prompt(prompt))
}

fn to_prompt(prompt: CuePrompt) -> Prompt {
    Prompt {
        action: prompt.action,
        text: prompt.text.into(),
    }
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
