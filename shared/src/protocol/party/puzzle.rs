//! Puzzles, as a player in range is told of them: no more than they could see by looking.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    protocol::ids::{KorokId, PlayerId},
    time::Tick,
};

/// Which of the three trees is the odd one in each round.
const ODD_TREE_ORDER: [usize; 4] = [0, 2, 1, 2];

/// The kinds of [`Puzzle`]. Each says what its points are, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PuzzleKind {
    /// Carry a stray stone to the gap in a ring: the stone, the gap, and the ring's middle.
    StoneGap,
    /// Run to the odd one of three little trees, four times over: the trees.
    OddTree,
    /// Dash from a stump to a hoop before it closes: the stump, and the hoop.
    Dash,
    /// Bounce on a mushroom and glide through rings: the mushroom, and the three rings.
    Rings,
    /// Bounce on a mushroom and dive into a circle of lilies: the mushroom, and the circle.
    Lilies,
    /// Gust three seed pods down, and pick up the middle one: the feet of their stalks.
    Pods,
    /// Gust a heap of leaves away, and wake the korok in it: the heap.
    LeafHeap,
    /// Light four lanterns, from the shortest to the tallest: the lanterns, in that order.
    Lanterns,
    /// Stay with the korok on top of a landmark for a moment: the korok.
    Lookout,
    /// Stay with the golden korok for a few seconds: the korok.
    Golden,
    /// Two players stand on a stump each, at the same time: the stumps.
    TwinStumps,
    /// Two players heave a boulder up together: the boulder.
    Boulder,
}

impl PuzzleKind {
    /// Every kind.
    pub const ALL: [Self; 12] = [
        Self::StoneGap,
        Self::OddTree,
        Self::Dash,
        Self::Rings,
        Self::Lilies,
        Self::Pods,
        Self::LeafHeap,
        Self::Lanterns,
        Self::Lookout,
        Self::Golden,
        Self::TwinStumps,
        Self::Boulder,
    ];
    /// The distance beyond which a client on level ground is told nothing of a puzzle.
    pub const RANGE_METRES: f64 = 70.0;
    /// How long a dash may take.
    pub const DASH_TICKS: u64 = 330;
    /// The radius of a ring to glide through, of a circle of lilies, and of the golden korok's circle.
    pub const RING_RADIUS_METRES: f64 = 3.0;

    /// Whether it takes two players. Such a puzzle holds two koroks.
    pub fn needs_two(self) -> bool {
        matches!(self, Self::TwinStumps | Self::Boulder)
    }

    /// The number of points that a puzzle of this kind has.
    pub fn point_count(self) -> usize {
        match self {
            Self::LeafHeap | Self::Lookout | Self::Golden | Self::Boulder => 1,
            Self::Dash | Self::Lilies | Self::TwinStumps => 2,
            Self::StoneGap | Self::OddTree | Self::Pods => 3,
            Self::Rings | Self::Lanterns => 4,
        }
    }

    /// The number of stages that a player goes through.
    pub fn stage_count(self) -> u8 {
        match self {
            Self::StoneGap | Self::Dash | Self::Lilies | Self::LeafHeap => 2,
            Self::OddTree | Self::Rings | Self::Lanterns => 4,
            Self::Pods => 8,
            Self::Lookout | Self::TwinStumps => 6,
            Self::Boulder => 10,
            Self::Golden => 15,
        }
    }

    /// The index of the point that a player must go to, or gust, at a stage.
    pub fn target_index(self, stage: u8) -> usize {
        let stage = usize::from(stage);
        match self {
            Self::OddTree => ODD_TREE_ORDER[stage % ODD_TREE_ORDER.len()],
            Self::Pods => [1, 0, 2]
                .into_iter()
                .find(|pod| stage & (1 << pod) == 0)
                .unwrap_or(1),
            Self::TwinStumps => 0,
            _ => stage.min(self.point_count() - 1),
        }
    }

    /// The kind's key in JSON output.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::StoneGap => "stone_gap",
            Self::OddTree => "odd_tree",
            Self::Dash => "dash",
            Self::Rings => "rings",
            Self::Lilies => "lilies",
            Self::Pods => "pods",
            Self::LeafHeap => "leaf_heap",
            Self::Lanterns => "lanterns",
            Self::Lookout => "landmark",
            Self::Golden => "golden",
            Self::TwinStumps => "twin_stumps",
            Self::Boulder => "boulder",
        }
    }
}

/// One puzzle, and how far it has been solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The korok that it holds.
    pub id: KorokId,
    /// What is to be done.
    pub kind: PuzzleKind,
    /// Where its parts are. There are [`PuzzleKind::point_count`] of them.
    pub points: Vec<DVec3>,
    /// The number of stages that are done. For pods, it has a bit for each that is down.
    pub stage: u8,
    /// The player who has claimed it. While they work at it, no one else's work counts.
    pub solver: Option<PlayerId>,
    /// When a dash runs out.
    pub deadline: Option<Tick>,
}

impl Puzzle {
    /// The point that a player must go to next, or gust.
    pub fn target(&self) -> DVec3 {
        self.points[self.kind.target_index(self.stage)]
    }

    /// Whether the next thing to do is a gust.
    pub fn needs_gust(&self) -> bool {
        match self.kind {
            PuzzleKind::Pods => self.stage.count_ones() < 3,
            PuzzleKind::LeafHeap => self.stage == 0,
            _ => false,
        }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let share = match self.kind {
            PuzzleKind::Pods => f64::from(self.stage.count_ones()) / 4.0,
            kind => f64::from(self.stage) / f64::from(kind.stage_count()),
        };
        share.min(1.0)
    }

    /// The distance from a position to the nearest of its points.
    pub fn distance(&self, position: DVec3) -> f64 {
        let distances = self.points.iter().map(|point| point.distance(position));
        distances.fold(f64::MAX, f64::min)
    }
}
