//! What the client does for each kind of puzzle: how it looks, and what the player is told to do.
//!
//! A puzzle is drawn from its state alone, and from how long ago that changed.

mod hoops;
mod pair;
mod reward;
mod standing;
mod stones;

use glam::{DVec3, Vec3};
use korok_shared::protocol::party::{Puzzle, PuzzleKind};

use super::{CuePrompt, GoldenLeaves, MarkerRing, draw_night_glow};
use crate::{frame::Frame, input::Action};
pub(crate) use reward::draw_reward;

const LEAVES_HEIGHT_METRES: f64 = 1.4;
const GLOW_RADIUS_METRES: f32 = 3.0;

/// One puzzle, with all that is needed to draw it in one frame.
pub(crate) struct PuzzleLook<'a> {
    pub puzzle: &'a Puzzle,
    /// The stage before the latest change, and how long ago that was.
    pub previous_stage: u8,
    pub seconds_since_change: f64,
    /// The feet and the colour of the player who has claimed it.
    pub solver: Option<(DVec3, Vec3)>,
    pub game_time_seconds: f64,
}

impl PuzzleLook<'_> {
    pub(crate) fn draw(&self, frame: &mut Frame) {
        let puzzle = self.puzzle;
        match puzzle.kind {
            PuzzleKind::StoneGap => stones::draw_stone_gap(self, frame),
            PuzzleKind::OddTree => standing::draw_odd_tree(self, frame),
            PuzzleKind::Lanterns => standing::draw_lanterns(self, frame),
            PuzzleKind::Pods => standing::draw_pods(self, frame),
            PuzzleKind::LeafHeap => standing::draw_leaf_heap(self, frame),
            PuzzleKind::Dash => hoops::draw_dash(self, frame),
            PuzzleKind::Rings => hoops::draw_rings(self, frame),
            PuzzleKind::Lilies => hoops::draw_lilies(self, frame),
            PuzzleKind::TwinStumps => pair::draw_twin_stumps(self, frame),
            PuzzleKind::Boulder => pair::draw_boulder(self, frame),
            PuzzleKind::Lookout | PuzzleKind::Golden => {}
        }

        let (centre, radius_metres) = self.arena();
        let leaves = GoldenLeaves {
            korok: puzzle.id,
            position: centre,
            height_metres: LEAVES_HEIGHT_METRES,
            strength: 0.7,
        };
        leaves.draw(frame.time_seconds, frame);
        draw_night_glow(centre + DVec3::Y, GLOW_RADIUS_METRES, frame);

        let is_held = matches!(puzzle.kind, PuzzleKind::Lookout | PuzzleKind::Golden);
        if is_held || (self.solver.is_some() && !puzzle.kind.needs_two()) {
            let ring = MarkerRing {
                centre,
                radius_metres,
                share: if is_held { puzzle.progress() } else { 1.0 },
                colour: self.solver.map_or(Vec3::ONE, |(_, colour)| colour),
            };
            ring.draw(frame);
        }
    }

    /// The middle of the puzzle, which gives nothing away, and the radius of its claim's ring.
    fn arena(&self) -> (DVec3, f64) {
        let points = &self.puzzle.points;
        let middle = points.iter().sum::<DVec3>() / points.len() as f64;
        match self.puzzle.kind {
            PuzzleKind::StoneGap => (points[2], 2.0),
            PuzzleKind::Dash | PuzzleKind::Rings | PuzzleKind::Lilies => (points[0], 2.6),
            PuzzleKind::OddTree
            | PuzzleKind::Lanterns
            | PuzzleKind::Pods
            | PuzzleKind::TwinStumps
            | PuzzleKind::Boulder => (middle, 2.0),
            PuzzleKind::LeafHeap | PuzzleKind::Lookout | PuzzleKind::Golden => {
                (middle, PuzzleKind::RING_RADIUS_METRES)
            }
        }
    }

    /// A wobble that starts with each change of stage, and dies away.
    fn wobble(&self) -> f64 {
        let age = self.seconds_since_change;
        0.3 * (-5.0 * age).exp() * (18.0 * age).sin()
    }
}

/// What to tell a player who is near a puzzle that they have not met before.
pub(crate) fn prompt(puzzle: &Puzzle) -> CuePrompt {
    let is_begun = puzzle.stage > 0;
    match puzzle.kind {
        PuzzleKind::StoneGap if is_begun => CuePrompt::plain("Carry it to the gap"),
        PuzzleKind::StoneGap => CuePrompt::plain("The ring lacks a stone: fetch it"),
        PuzzleKind::OddTree => CuePrompt::plain("Run to the odd tree out"),
        PuzzleKind::Lanterns => CuePrompt::plain("Light the lanterns, shortest first"),
        PuzzleKind::Dash if is_begun => CuePrompt::plain("Run for the hoop!"),
        PuzzleKind::Dash => CuePrompt::plain("Step on the stump, then dash"),
        PuzzleKind::Rings | PuzzleKind::Lilies if !is_begun => {
            CuePrompt::plain("Bounce on the mushroom")
        }
        PuzzleKind::Rings => {
            CuePrompt::with_action(Action::Jump, "Hold to glide through the rings")
        }
        PuzzleKind::Lilies => {
            CuePrompt::with_action(Action::Jump, "Glide over the lilies, and let go")
        }
        PuzzleKind::Pods if puzzle.needs_gust() => {
            CuePrompt::with_action(Action::Gust, "Gust the pods down")
        }
        PuzzleKind::Pods => CuePrompt::plain("Run to the middle pod"),
        PuzzleKind::LeafHeap if is_begun => CuePrompt::plain("Wake the korok"),
        PuzzleKind::LeafHeap => CuePrompt::with_action(Action::Gust, "Gust the leaves away"),
        PuzzleKind::Lookout => CuePrompt::plain("Climb up, and stay with the korok"),
        PuzzleKind::TwinStumps => CuePrompt::plain("Two of you: stand on a stump each"),
        PuzzleKind::Boulder => CuePrompt::plain("Two of you: stand by it, and heave"),
        PuzzleKind::Golden => CuePrompt::plain("Hold the golden korok's ring"),
    }
}
