//! Lays out the `puzzles` view: the puzzles of dry land, the boosters and the beacons, side by side.

use glam::DVec3;
use korok_shared::{
    protocol::{
        KorokId,
        party::{Beacon, BeaconKind, Puzzle, PuzzleKind},
    },
    world::{Booster, BoosterKind},
};

use crate::scene::SceneContents;

/// Each puzzle's kind and stage, and its points as metres ahead, to the right and up.
const LAYOUT: [(PuzzleKind, u8, &[[f64; 3]]); 8] = [
    (PuzzleKind::LeafHeap, 0, &[[13.0, 0.0, 0.0]]),
    (
        PuzzleKind::Lanterns,
        2,
        &[
            [11.0, -5.0, 0.0],
            [13.0, -8.0, 0.0],
            [15.0, -6.0, 0.0],
            [15.0, -12.0, 0.0],
        ],
    ),
    (
        PuzzleKind::OddTree,
        0,
        &[[12.0, 6.0, 0.0], [15.0, 10.5, 0.0], [17.0, 6.0, 0.0]],
    ),
    (
        PuzzleKind::StoneGap,
        0,
        &[[21.0, 3.0, 0.0], [23.0, -3.0, 0.0], [26.4, -3.0, 0.0]],
    ),
    (
        PuzzleKind::Pods,
        0,
        &[[27.0, 13.0, 0.0], [27.0, 17.3, 0.0], [27.0, 21.6, 0.0]],
    ),
    (PuzzleKind::Dash, 0, &[[9.0, 2.7, 0.0], [40.0, 3.0, 0.0]]),
    (
        PuzzleKind::Rings,
        0,
        &[
            [26.0, -15.0, 0.0],
            [40.0, -20.0, 11.0],
            [52.0, -16.0, 8.0],
            [64.0, -10.0, 6.0],
        ],
    ),
    (PuzzleKind::Golden, 0, &[[34.0, 8.0, 0.0]]),
];

/// `ground` gives the point on the ground at some metres ahead of the camera and to its right.
pub(super) fn stage(contents: &mut SceneContents, ground: impl Fn(f64, f64) -> DVec3) {
    for (id, (kind, stage, points)) in (0..).map(KorokId).zip(LAYOUT) {
        let points = points
            .iter()
            .map(|&[ahead, right, up]| ground(ahead, right) + DVec3::Y * up);
        let puzzle = Puzzle {
            id,
            kind,
            points: points.collect(),
            stage,
            solver: None,
            deadline: None,
        };
        contents.party.puzzles.insert(id, puzzle);
    }
    let beacons = [
        (BeaconKind::Golden, ground(34.0, 8.0)),
        (BeaconKind::Wisp, ground(200.0, -10.0)),
    ];
    let beacons = beacons.map(|(kind, position)| Beacon { kind, position });
    contents
        .party
        .state
        .beacons
        .extend((0..).map(KorokId).zip(beacons));
    let boosters = [
        (BoosterKind::Mushroom, ground(26.0, -15.0)),
        (BoosterKind::Updraft, ground(50.0, 28.0)),
    ];
    contents.boosters = boosters
        .map(|(kind, position)| Booster { kind, position })
        .into();
}
