//! Turns cues, puzzles, beacons and disguises into a replay's [`Thing`]s, and back.

use super::{ReplayHeader, Thing, dequantize_yaw, quantize_yaw};
use crate::{
    protocol::{
        Cue, HidingKind, KorokId, PlayerId,
        matches::{Disguise, DisguiseId},
        party::{Beacon, BeaconKind, Puzzle, PuzzleKind},
    },
    world::{Prop, PropKind},
};
use glam::DVec3;

const BEACON_NAMES: [(BeaconKind, &str); 3] = [
    (BeaconKind::Wisp, "wisp_beacon"),
    (BeaconKind::Golden, "golden_beacon"),
    (BeaconKind::Pair, "pair_beacon"),
];
const DISGUISE_NAMES: [(PropKind, &str); 2] = [
    (PropKind::Bush, "bush_disguise"),
    (PropKind::Rock, "rock_disguise"),
];
/// A cue's progress is kept to this many 255ths, or it would change in every frame.
const PROGRESS_STEP: u8 = 17;
const SCALE_STEPS_PER_UNIT: f64 = 128.0;

/// Something that stands in the world. In a replay, a [`PlayerId`] is the player's index.
#[derive(Clone, Debug)]
pub enum Standing {
    /// The cue of a classic hiding place.
    Cue(Cue<DVec3>),
    /// A puzzle.
    Puzzle(Puzzle),
    /// A beacon over a korok.
    Beacon(KorokId, Beacon),
    /// A hider's disguise, or a decoy.
    Disguise(DisguiseId, Disguise),
}

impl Thing {
    pub(super) fn of(
        standing: &Standing,
        header: &ReplayHeader,
        index_of: impl Fn(PlayerId) -> Option<u16>,
    ) -> Option<Self> {
        let (kind, id, points, numbers, player) = match standing {
            Standing::Cue(cue) => {
                let progress = cue.progress / PROGRESS_STEP * PROGRESS_STEP;
                (
                    cue.kind.as_str(),
                    cue.id.0,
                    vec![cue.place],
                    [progress, 0, 0],
                    cue.worker,
                )
            }
            Standing::Puzzle(puzzle) => (
                puzzle.kind.as_str(),
                puzzle.id.0,
                puzzle.points.clone(),
                [puzzle.stage, 0, 0],
                puzzle.solver,
            ),
            Standing::Beacon(id, beacon) => (
                name_in(&BEACON_NAMES, beacon.kind)?,
                id.0,
                vec![beacon.position],
                [0; 3],
                None,
            ),
            Standing::Disguise(id, Disguise { prop, wearer }) => {
                let numbers = [
                    quantize_yaw(prop.yaw),
                    (prop.scale * SCALE_STEPS_PER_UNIT) as u8,
                    prop.variant,
                ];
                (
                    name_in(&DISGUISE_NAMES, prop.kind)?,
                    id.0,
                    vec![prop.position],
                    numbers,
                    *wearer,
                )
            }
        };
        Some(Self {
            kind: kind.into(),
            id,
            points: points
                .into_iter()
                .map(|position| header.to_point(position))
                .collect(),
            numbers,
            player: player.and_then(index_of),
        })
    }

    pub(super) fn to_standing(&self, header: &ReplayHeader) -> Option<Standing> {
        let points: Vec<_> = self
            .points
            .iter()
            .map(|point| header.to_position(*point))
            .collect();
        let position = *points.first()?;
        let (id, player) = (
            KorokId(self.id),
            self.player.map(|index| PlayerId(index.into())),
        );
        let [first, second, third] = self.numbers;
        if let Some(kind) = HidingKind::ALL
            .into_iter()
            .find(|kind| kind.as_str() == self.kind)
        {
            return Some(Standing::Cue(Cue {
                id,
                kind,
                place: position,
                worker: player,
                progress: first,
            }));
        }
        if let Some(kind) = PuzzleKind::ALL
            .into_iter()
            .find(|kind| kind.as_str() == self.kind)
        {
            let puzzle = Puzzle {
                id,
                kind,
                points,
                stage: first,
                solver: player,
                deadline: None,
            };
            return (puzzle.points.len() == kind.point_count()).then_some(Standing::Puzzle(puzzle));
        }
        if let Some(kind) = named_in(&BEACON_NAMES, &self.kind) {
            return Some(Standing::Beacon(id, Beacon { kind, position }));
        }
        let prop = Prop {
            kind: named_in(&DISGUISE_NAMES, &self.kind)?,
            position,
            yaw: dequantize_yaw(first),
            scale: f64::from(second) / SCALE_STEPS_PER_UNIT,
            variant: third,
        };
        Some(Standing::Disguise(
            DisguiseId(self.id),
            Disguise {
                prop,
                wearer: player,
            },
        ))
    }
}

fn name_in<Kind: PartialEq>(names: &[(Kind, &'static str)], wanted: Kind) -> Option<&'static str> {
    names
        .iter()
        .find(|(kind, _)| *kind == wanted)
        .map(|(_, name)| *name)
}

fn named_in<Kind: Copy>(names: &[(Kind, &str)], wanted: &str) -> Option<Kind> {
    names
        .iter()
        .find(|(_, name)| *name == wanted)
        .map(|(kind, _)| *kind)
}
