//! The kinds of hiding place. Each is one file, which finds sites for it and judges work on it.

mod bush;
mod common;
mod loose;
mod puzzles;
mod rock;
mod summit;
mod trail;
mod wanderer;
mod water;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::Rng,
    movement::Gust,
    protocol::{
        HidingKind,
        party::{KorokSource, PuzzleKind},
    },
    rules::Rules,
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::{TILE_METRES, TileCoord, World},
};

use super::avatar::PlayerStep;
pub(super) use common::can_stand;
pub(super) use loose::loose_place;
pub(super) use puzzles::{find_puzzle_near, hold_place, pair_place};
#[cfg(test)]
pub(super) use wanderer::Wanderer;

/// No step counts from farther than this. A korok runs less far than this in the longest rewind,
/// and no puzzle is wider.
pub(super) const MAX_WORK_RANGE_METRES: f64 = 16.0;
/// A claim usually lapses after this long without work, which is time enough to reach the next stone
/// or flower.
const USUAL_LAPSE_TICKS: u64 = 5 * TICKS_PER_SECOND / 2;
/// The share of its usual chance that a classic kind has under party rules.
const PARTY_CLASSIC_SHARE: f64 = 0.4;
/// The number of steps of work that most kinds take.
const USUAL_WORK_STEPS: usize = 2 * TICKS_PER_SECOND as usize;
/// The number of random positions at which a kind is tried on a tile.
const ATTEMPTS_PER_KIND: usize = 12;

/// Where and how one korok hides, in as much detail as only the server has.
pub(super) trait HidingPlace: Send {
    fn source(&self) -> KorokSource;

    /// Where the cue is after `progress` units of work. Clients in range are sent this.
    fn cue_position(&self, progress: usize) -> DVec3;

    /// Where the korok comes out, if the work is finished after `progress` units.
    fn reveal_position(&self, progress: usize) -> DVec3 {
        self.cue_position(progress)
    }

    /// The units of work that fill the cue's progress bar.
    fn total_work(&self) -> usize {
        USUAL_WORK_STEPS
    }

    /// How long a claim lasts without work.
    fn lapse_ticks(&self) -> u64 {
        USUAL_LAPSE_TICKS
    }

    /// The points of a puzzle, for a kind that is one.
    fn puzzle_points(&self) -> &[DVec3] {
        &[]
    }

    /// Answers a gust that was made at a time on its player's screen, for a kind that moves.
    fn feel_gust(&mut self, _gust: &Gust, _time: SubTick) {}

    /// Whether a step does a unit of work here, when its player has done `progress` units already.
    fn judge_work(&self, step: &PlayerStep, progress: usize, world: &World) -> Option<WorkResult>;

    /// Moves the korok, for a kind that moves. `hunters` are the positions of those who race.
    fn tick(&mut self, _now: Tick, _hunters: &[DVec3], _world: &World) {}

    /// The way that the korok faces, for a kind that is in the open.
    fn visible_yaw(&self) -> Option<f64> {
        None
    }

    /// Where and when a step touched the korok, for a kind that is caught by touch.
    fn touch(&self, _step: &PlayerStep) -> Option<KorokTouch> {
        None
    }
}

/// The result of one unit of work.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WorkResult {
    Unfinished,
    /// The work is unfinished, and the progress is now this.
    Reached(usize),
    /// The player made a mistake, and anyone may start again.
    Failed,
    Finished,
}

/// Where a korok came out, and the game time on the screen of the player who brought it out.
#[derive(Clone, Copy)]
pub(super) struct KorokTouch {
    pub position: DVec3,
    pub time: SubTick,
}

/// How one kind is placed in the world.
struct PlacementRule {
    /// Kinds are tried on a tile in rising order of this. Those with the fewest sites go first.
    order: u8,
    /// The chance that the kind is tried on a tile at all.
    chance: f64,
    /// Finds a site at or near a position.
    find: fn(DVec2, &mut Rng, &World) -> Option<Box<dyn HidingPlace>>,
}

fn placement(kind: HidingKind) -> PlacementRule {
    match kind {
        HidingKind::Wanderer => wanderer::PLACEMENT,
        HidingKind::Bush => bush::PLACEMENT,
        HidingKind::Rock => rock::PLACEMENT,
        HidingKind::Water => water::PLACEMENT,
        HidingKind::Trail => trail::PLACEMENT,
        HidingKind::Summit => summit::PLACEMENT,
    }
}

/// Finds a hiding place of one kind. A kind that needs no prop or hilltop is exactly at `position`.
pub(super) fn find_near(
    kind: HidingKind,
    position: DVec2,
    rng: &mut Rng,
    world: &World,
) -> Option<Box<dyn HidingPlace>> {
    (placement(kind).find)(position, rng, world)
}

/// Finds a hiding place from one of `sources` on `tile`, at a position that `is_allowed` accepts.
pub(super) fn find_on_tile(
    tile: TileCoord,
    is_allowed: impl Fn(DVec2) -> bool,
    sources: Vec<(KorokSource, f64)>,
    rng: &mut Rng,
    world: &World,
) -> Option<Box<dyn HidingPlace>> {
    for (source, chance) in sources {
        if !rng.chance(chance) {
            continue;
        }
        for _ in 0..ATTEMPTS_PER_KIND {
            let near = tile.corner() + DVec2::new(rng.next_f64(), rng.next_f64()) * TILE_METRES;
            let place = match source {
                KorokSource::Hidden(kind) => find_near(kind, near, rng, world),
                KorokSource::Puzzle(kind) => find_puzzle_near(kind, near, rng, world),
                KorokSource::Loose(_) => None,
            };
            let is_in_place =
                |position| TileCoord::containing(position) == tile && is_allowed(position);
            if let Some(place) = place
                && is_in_place(place.cue_position(0).xz())
            {
                return Some(place);
            }
        }
    }
    None
}

/// The kinds in the order in which they are tried on a tile, each with the chance that it is.
pub(super) fn sources_to_try(rules: &Rules) -> Vec<(KorokSource, f64)> {
    let mut kinds = HidingKind::ALL;
    kinds.sort_by_key(|&kind| placement(kind).order);
    let share = if rules.is_party() {
        PARTY_CLASSIC_SHARE
    } else {
        1.0
    };
    let classic = kinds.map(|kind| (KorokSource::Hidden(kind), share * placement(kind).chance));
    let puzzle = |&(kind, chance): &(PuzzleKind, f64)| (KorokSource::Puzzle(kind), chance);
    let puzzles = puzzles::CHANCES.iter().filter(|_| rules.is_party());
    puzzles.map(puzzle).chain(classic).collect()
}
