//! The kinds of hiding place. Each is one file, which finds sites for it and judges work on it.

mod bush;
mod common;
mod rock;
mod summit;
mod trail;
mod wanderer;
mod water;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::Rng,
    movement::Body,
    protocol::HidingKind,
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::{TILE_METRES, TileCoord, World},
};

use super::avatar::PlayerStep;
#[cfg(test)]
pub(super) use wanderer::Wanderer;

/// No step counts from farther than this. A korok runs less far than this in the longest rewind.
pub(super) const MAX_WORK_RANGE_METRES: f64 = 10.0;
/// The number of steps of work that most kinds take.
const USUAL_WORK_STEPS: usize = 2 * TICKS_PER_SECOND as usize;
/// The number of random positions at which a kind is tried on a tile.
const ATTEMPTS_PER_KIND: usize = 12;

/// Where and how one korok hides, in as much detail as only the server has.
pub(super) trait HidingPlace: Send {
    fn kind(&self) -> HidingKind;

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

    /// Whether a body does a unit of work here, when its player has done `progress` units already.
    fn judge_work(&self, body: &Body, progress: usize, world: &World) -> Option<WorkResult>;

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

/// Finds a hiding place of any kind on `tile`, at a position that `is_allowed` accepts.
pub(super) fn find_on_tile(
    tile: TileCoord,
    is_allowed: impl Fn(DVec2) -> bool,
    rng: &mut Rng,
    world: &World,
) -> Option<Box<dyn HidingPlace>> {
    let mut placements = HidingKind::ALL.map(placement);
    placements.sort_by_key(|placement| placement.order);
    for placement in placements {
        if !rng.chance(placement.chance) {
            continue;
        }
        for _ in 0..ATTEMPTS_PER_KIND {
            let offset = DVec2::new(rng.next_f64(), rng.next_f64()) * TILE_METRES;
            let Some(place) = (placement.find)(tile.corner() + offset, rng, world) else {
                continue;
            };
            let position = place.cue_position(0).xz();
            if TileCoord::containing(position) == tile && is_allowed(position) {
                return Some(place);
            }
        }
    }
    None
}
