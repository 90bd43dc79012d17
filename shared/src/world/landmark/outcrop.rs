//! An outcrop: a mass of boulders with a level top, whose back slopes down to the ground along +Z.
//!
//! Every boulder is cut by the planes of the top and of the back, which leaves a surface to run up.

use glam::DVec3;

use super::{
    builder::{Part, StructureBuilder},
    convex::Convex,
    structure::Material,
};

const BACK_SLOPE: f64 = 0.8;
/// The distance between two boulders of the surface. They are large enough to leave no gap.
const SPACING_METRES: f64 = 2.6;
const TIER_HEIGHT_METRES: f64 = 4.6;

#[derive(Clone, Copy)]
pub(super) struct Outcrop {
    pub top_y: f64,
    /// Where the top begins, and the way up ends.
    pub front_z: f64,
    /// Where the top ends, and the back begins.
    pub brink_z: f64,
    /// Where the rock begins to reach down to the ground. In front of this it overhangs.
    pub footing_z: f64,
    pub half_width: f64,
    /// How far to the side of the middle the way up runs.
    pub way_x: f64,
}

impl Outcrop {
    fn surface_y(&self, z: f64) -> f64 {
        self.top_y - BACK_SLOPE * (z - self.brink_z).max(0.0)
    }
}

impl StructureBuilder<'_> {
    /// Adds an outcrop, and the way up its back.
    pub(super) fn add_outcrop(&mut self, outcrop: &Outcrop) {
        let end_z = self.structure.landmark.kind.footprint_metres() - 2.0;
        let mut surface = Vec::new();
        let mut z = outcrop.front_z;
        while z < end_z {
            let top = DVec3::new(0.0, outcrop.surface_y(z), z);
            let ground_y = self.ground(top).y;
            if top.y < ground_y.min(self.ground(top.with_x(outcrop.way_x)).y) - 1.0 {
                break;
            }
            let radii = DVec3::new(outcrop.half_width * self.rng.range(0.95, 1.25), 3.0, 3.7);
            let centre = top + DVec3::new(self.rng.range(-0.4, 0.4), -1.1, 0.0);
            self.add_outcrop_boulder(outcrop, centre, radii);
            if z >= outcrop.footing_z && surface.len().is_multiple_of(2) {
                self.add_footing(outcrop, top, ground_y);
            }
            surface.push(top.with_x(outcrop.way_x));
            z += SPACING_METRES;
        }

        let foot = self.ground(DVec3::new(outcrop.way_x, 0.0, z));
        self.start_way_up(std::f64::consts::PI, foot);
        self.extend_way_up(foot);
        for point in surface.into_iter().rev() {
            self.extend_way_up(point);
        }
    }

    /// Adds a boulder, less whatever would stand above the outcrop's surface.
    pub(super) fn add_outcrop_boulder(&mut self, outcrop: &Outcrop, centre: DVec3, radii: DVec3) {
        // Faces that overlap are kept out of one plane, where they would flicker.
        let y = outcrop.top_y - self.rng.range(0.0, 0.16);
        let brink = DVec3::new(0.0, y, outcrop.brink_z) - centre;
        let boulder = Convex::boulder(radii, &mut self.rng)
            .cut(brink, DVec3::Y)
            .cut(brink, DVec3::new(0.0, 1.0, BACK_SLOPE));
        self.add(Part::Main(Material::Rock), centre, boulder);
    }

    /// Fills the height under a point of the surface, with tiers that widen towards the ground.
    fn add_footing(&mut self, outcrop: &Outcrop, top: DVec3, ground_y: f64) {
        let mut depth = TIER_HEIGHT_METRES;
        while top.y - depth > ground_y - TIER_HEIGHT_METRES / 2.0 - 1.0 {
            let half_width = (outcrop.half_width + 0.13 * depth) * self.rng.range(0.9, 1.3);
            let centre = top - DVec3::Y * depth + self.jitter(0.7);
            self.add_outcrop_boulder(outcrop, centre, DVec3::new(half_width, 4.2, 4.6));
            depth += TIER_HEIGHT_METRES;
        }
        for side in [-1.0, 1.0] {
            let x = side * (outcrop.half_width + self.rng.range(2.0, 5.0));
            let foot = self.ground(top.with_x(x));
            let size = self.rng.range(0.7, 2.0);
            let radii = DVec3::new(size, 0.8 * size, 1.2 * size);
            self.add_boulder(Part::Detail(Material::Rock), foot, radii);
            if self.rng.chance(0.5) {
                let shrub = top + DVec3::new(side * outcrop.half_width, -0.8, 0.0);
                let radius = self.rng.range(1.0, 1.7);
                self.add_foliage(shrub, radius);
            }
        }
    }
}
