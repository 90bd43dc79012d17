//! A grid that is fixed to the ground, so that whatever is scattered on it stays put as the camera
//! moves.

use glam::{I64Vec2, Vec3Swizzles};
use korok_shared::{math::Rng, world::World};

use crate::frame::Camera;

/// Lists the cells that come within `range_metres` of the camera. A cell's centre is at its
/// coordinates times `cell_metres`.
pub(super) fn cells_near(
    camera: &Camera,
    cell_metres: f64,
    range_metres: f64,
) -> impl Iterator<Item = I64Vec2> + use<> {
    let centre = camera.position.xz() / cell_metres;
    let radius = range_metres / cell_metres + 0.75;
    let first = (centre - radius).ceil().as_i64vec2();
    let last = (centre + radius).floor().as_i64vec2();
    (first.y..=last.y)
        .flat_map(move |z| (first.x..=last.x).map(move |x| I64Vec2::new(x, z)))
        .filter(move |cell| cell.as_dvec2().distance(centre) < radius)
}

/// The random numbers of one cell. Each kind of scattered thing passes its own `salt`.
pub(super) fn cell_rng(world: &World, cell: I64Vec2, salt: u64) -> Rng {
    Rng::new(&[world.seed().number(), salt, cell.x as u64, cell.y as u64])
}
