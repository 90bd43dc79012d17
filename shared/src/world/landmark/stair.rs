//! Stairs that wind anticlockwise round the outside of something.
//!
//! Bodies collide with a smooth ramp through the middle of the treads, so the view does not jolt.

use glam::{DVec2, DVec3};

use super::{
    builder::{Part, StructureBuilder, polar},
    convex::Prism,
    structure::Material,
};
use crate::math::direction_to_yaw;

const WIDTH_METRES: f64 = 2.9;
const RISE_METRES: f64 = 0.28;
const RUN_METRES: f64 = 0.58;
/// The treads that one stringer carries, and that one length of parapet or rail runs beside.
const TREADS_PER_FLIGHT: usize = 3;
/// A ramp is thicker than the longest step of a fall, so that nothing falls through it.
const RAMP_THICKNESS_METRES: f64 = 0.8;
const RAIL_HEIGHT_METRES: f64 = 0.95;
/// The inner edge of a tread is set this far into the wall.
const SET_IN_METRES: f64 = 0.3;

pub(super) struct SpiralStair<'a> {
    /// Either masonry, with a broken parapet, or timber, with a rail.
    pub material: Material,
    pub start_angle: f64,
    pub top_y: f64,
    /// The number of level treads at the top.
    pub landing_treads: usize,
    /// The radius of the wall at a height.
    pub wall_radius: &'a dyn Fn(f64) -> f64,
}

impl StructureBuilder<'_> {
    /// Adds a stair, and leads the way up to its landing. Returns the angle of the landing's middle.
    pub(super) fn add_stair(&mut self, stair: &SpiralStair) -> f64 {
        let radius = |y: f64| (stair.wall_radius)(y) + WIDTH_METRES / 2.0 - SET_IN_METRES;
        let foot_y = self.ground(polar(stair.start_angle, radius(0.0), 0.0)).y - RISE_METRES;
        let rising_treads = ((stair.top_y - foot_y) / RISE_METRES).ceil() as usize;

        let mut angles = Vec::new();
        let mut points = Vec::new();
        let mut angle = stair.start_angle;
        for tread in 0..=rising_treads + stair.landing_treads {
            let y = (foot_y + RISE_METRES * tread as f64).min(stair.top_y);
            angles.push(angle);
            points.push(polar(angle, radius(y), y));
            angle += RUN_METRES / radius(y);
        }

        for pair in points.windows(2) {
            self.add_tread(stair.material, pair[0], pair[1]);
        }
        let flight_ends: Vec<_> = points.iter().copied().step_by(TREADS_PER_FLIGHT).collect();
        for (index, pair) in flight_ends.windows(2).enumerate() {
            let ends = [pair[0], pair[1]];
            match stair.material {
                Material::Timber => self.add_timber_flight(ends, index),
                _ => self.add_stone_flight(ends, index),
            }
        }

        let landing = rising_treads + stair.landing_treads / 2;
        let approach = polar(stair.start_angle - 0.25, radius(foot_y), 0.0);
        self.start_way_up(stair.start_angle - 0.6, approach);
        for &point in points[..=landing].iter().step_by(TREADS_PER_FLIGHT) {
            self.extend_way_up(point);
        }
        let lantern = polar(stair.start_angle + 0.12, radius(foot_y) + 2.1, 0.0);
        self.add_lantern(self.ground(lantern));
        angles[landing]
    }

    fn add_tread(&mut self, material: Material, from: DVec3, to: DVec3) {
        // On the outside of the curve a tread is longer than on its centre line.
        let overlap = (to - from) * 0.17;
        let section = DVec2::new(WIDTH_METRES, RAMP_THICKNESS_METRES);
        self.add_beam(Part::Collider, [from - overlap, to + overlap], section);

        let (half_thickness, half_run) = match material {
            Material::Timber => (0.08, 0.52 * RUN_METRES),
            _ => (0.26, 0.7 * RUN_METRES),
        };
        let middle = from.midpoint(to);
        let centre = middle - DVec3::Y * half_thickness + self.jitter(0.025);
        let tread = Prism::block(half_run, half_thickness, WIDTH_METRES / 2.0);
        let yaw = direction_to_yaw(DVec2::new(middle.x, middle.z));
        self.add_hewn(Part::Trim(material), centre, tread, yaw);
    }

    fn add_stone_flight(&mut self, ends: [DVec3; 2], index: usize) {
        let stone = Material::Masonry;
        let slab = lengthen(ends.map(|end| shift(end, -0.1, -0.3)), 0.22);
        self.add_beam(Part::Main(stone), slab, DVec2::new(WIDTH_METRES - 0.3, 0.7));
        if index.is_multiple_of(2) {
            let corbel = [shift(ends[0], 0.9, -0.9), shift(ends[0], -1.5, -2.1)];
            self.add_beam(Part::Detail(stone), corbel, DVec2::new(0.6, 0.8));
        }
        if index > 0 && self.rng.chance(0.86) {
            let height = RAIL_HEIGHT_METRES * self.rng.range(0.75, 1.2);
            let parapet = ends.map(|end| shift(end, WIDTH_METRES / 2.0, height));
            self.add_beam(Part::Main(stone), parapet, DVec2::new(0.5, height + 0.55));
        }
    }

    fn add_timber_flight(&mut self, ends: [DVec3; 2], index: usize) {
        let timber = Material::Timber;
        let edge = WIDTH_METRES / 2.0;
        let along = |outward: f64, up: f64| lengthen(ends.map(|end| shift(end, outward, up)), 0.05);
        self.add_beam(
            Part::Main(timber),
            along(edge - 0.1, -0.1),
            DVec2::new(0.3, 0.5),
        );
        self.add_beam(
            Part::Trim(timber),
            along(0.5 - edge, -0.2),
            DVec2::new(0.3, 0.4),
        );
        if index.is_multiple_of(2) {
            let strut = [
                shift(ends[0], edge - 0.2, -0.4),
                shift(ends[0], -edge - 0.3, -3.0),
            ];
            self.add_beam(Part::Detail(timber), strut, DVec2::splat(0.24));
        }
        if index > 0 {
            let rail = along(edge, RAIL_HEIGHT_METRES);
            self.add_beam(Part::Trim(timber), rail, DVec2::new(0.16, 0.14));
            self.add_beam(Part::Collider, rail, DVec2::new(0.16, RAIL_HEIGHT_METRES));
            let post = Prism::block(0.09, 0.75, 0.09);
            let yaw = self.rng.angle();
            self.add_hewn(Part::Trim(timber), shift(ends[0], edge, 0.4), post, yaw);
        }
    }
}

/// Moves a point away from the vertical axis, and up.
fn shift(point: DVec3, outward_metres: f64, up_metres: f64) -> DVec3 {
    point + point.with_y(0.0).normalize() * outward_metres + DVec3::Y * up_metres
}

fn lengthen([from, to]: [DVec3; 2], metres_each_end: f64) -> [DVec3; 2] {
    let extra = (to - from).normalize() * metres_each_end;
    [from - extra, to + extra]
}
