//! Finds somewhere on a tile for a korok to hide.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, yaw_to_direction},
    protocol::HidingKind,
    world::{PropKind, TILE_METRES, TileCoord, World},
};

use super::{hideout::Spot, wanderer::Wanderer};

/// The kinds are tried in this order, scarcest first, each with this chance. A tile that gets
/// none of them is empty.
const CHANCES: [(HidingKind, f64); 6] = [
    (HidingKind::Water, 1.0),
    (HidingKind::Summit, 0.3),
    (HidingKind::Rock, 0.4),
    (HidingKind::Bush, 0.2),
    (HidingKind::Trail, 0.11),
    (HidingKind::Wanderer, 0.15),
];
const ATTEMPTS: usize = 12;
/// Deep enough to need a dive, and shallow enough to be near a shore, in metres.
const DIVE_DEPTHS: std::ops::Range<f64> = 1.9..3.4;
const FLOWERS: usize = 5;
const FLOWER_GAP_METRES: f64 = 7.5;
/// A summit stands this far above the mean of the land this far round it, in metres.
const PROMINENCE: (f64, f64) = (0.9, 22.0);

/// A hiding place of any kind on `tile`, at a place that `is_allowed`.
pub(super) fn on_tile(
    tile: TileCoord,
    is_allowed: impl Fn(DVec2) -> bool,
    dice: &mut Rng,
    world: &World,
) -> Option<Spot> {
    let is_fit = |spot: &Spot| {
        let at = spot.place(0).xz();
        TileCoord::containing(at) == tile && is_allowed(at)
    };
    CHANCES.into_iter().find_map(|(kind, chance)| {
        let attempts = if dice.chance(chance) { ATTEMPTS } else { 0 };
        (0..attempts).find_map(|_| {
            let at = tile.corner() + DVec2::new(dice.next_f64(), dice.next_f64()) * TILE_METRES;
            near(kind, at, dice, world).filter(is_fit)
        })
    })
}

/// A hiding place of one kind. Those that need no prop or hilltop are exactly `at`.
pub(super) fn near(kind: HidingKind, at: DVec2, dice: &mut Rng, world: &World) -> Option<Spot> {
    let nearest = |kind: PropKind| {
        let props = world
            .props_near(at)
            .into_iter()
            .filter(|prop| prop.kind == kind);
        props
            .map(|prop| prop.position)
            .min_by_key(|it| it.xz().distance(at).to_bits())
    };
    match kind {
        HidingKind::Wanderer => Wanderer::can_stand(at, world).then(|| {
            Spot::Open(Wanderer::new(
                world.ground_point(at),
                Rng::new(&[dice.next_u64()]),
            ))
        }),
        HidingKind::Bush => nearest(PropKind::Bush)
            .filter(|&bush| {
                world
                    .interactable_near(bush)
                    .is_some_and(|it| it.position == bush)
            })
            .map(Spot::Bush),
        HidingKind::Rock => stones(nearest(PropKind::Stone)?, dice, world).map(Spot::Stones),
        HidingKind::Water => DIVE_DEPTHS
            .contains(&-world.height(at))
            .then(|| Spot::SeaBed(world.ground_point(at))),
        HidingKind::Trail => trail(at, dice, world).map(Spot::Trail),
        HidingKind::Summit => summit(at, world).map(Spot::Summit),
    }
}

/// The ring that a stone is one of, with a stone at random first.
fn stones(stone: DVec3, dice: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let props = world.props_near(stone.xz()).into_iter();
    let near = props.filter(|it| it.kind == PropKind::Stone && it.position.distance(stone) < 3.3);
    let mut ring: Vec<_> = near.map(|prop| prop.position).collect();
    let middle = ring.iter().sum::<DVec3>() / ring.len() as f64;
    let first = dice.below(ring.len());
    ring.rotate_left(first);
    (ring.len() == 3 && world.stones_around(middle.xz()).len() == 3).then_some(ring)
}

fn trail(start: DVec2, dice: &mut Rng, world: &World) -> Option<Vec<DVec3>> {
    let (mut at, mut yaw) = (start, dice.angle());
    let mut flower = |_| {
        let here = at;
        yaw += dice.range(-0.65, 0.65);
        at += yaw_to_direction(yaw) * FLOWER_GAP_METRES;
        Wanderer::can_stand(here, world).then(|| world.ground_point(here))
    };
    (0..FLOWERS).map(&mut flower).collect()
}

/// Walks uphill from `start` for as long as that stays on its tile.
fn summit(start: DVec2, world: &World) -> Option<DVec3> {
    let terrain = world.terrain();
    let round = |at: DVec2, metres: f64| {
        (0..6).map(move |it| at + yaw_to_direction(f64::from(it) * 1.047) * metres)
    };
    let mut at = start;
    while let Some(higher) = round(at, 4.0).find(|&it| terrain.height(it) > terrain.height(at)) {
        if TileCoord::containing(higher) != TileCoord::containing(start) {
            return None;
        }
        at = higher;
    }
    let surroundings = round(at, PROMINENCE.1)
        .map(|it| terrain.height(it))
        .sum::<f64>()
        / 6.0;
    (terrain.height(at) - surroundings > PROMINENCE.0 && Wanderer::can_stand(at, world))
        .then(|| world.ground_point(at))
}
