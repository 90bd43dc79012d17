//! The tools that each kind of landmark is built with.
//!
//! A landmark is built in a space of its own, where it stands upright on the origin and faces -Z.
//! It is turned to its yaw, and given its lean, when it is finished.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::{
    Landmark,
    convex::{Convex, Prism},
    structure::{FoliageMass, Joint, Material, Shape, Solid, Structure},
};
use crate::{
    math::{Rng, yaw_to_direction},
    world::Terrain,
};

/// What a solid is for, which decides when it is drawn and whether it is collided with.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// It is solid, and drawn from any distance.
    Main(Material),
    /// It is solid, and drawn only from near.
    Detail(Material),
    /// It is drawn only from near, and lies on something solid.
    Trim(Material),
    /// It is solid and unseen, and stands in for trim.
    Collider,
}

pub(super) struct StructureBuilder<'a> {
    pub rng: Rng,
    pub structure: Structure,
    terrain: &'a Terrain,
    to_world: DMat3,
}

/// The point at an angle round the vertical axis, where an angle of zero is the front.
pub(super) fn polar(angle: f64, radius: f64, y: f64) -> DVec3 {
    let xz = yaw_to_direction(angle) * radius;
    DVec3::new(xz.x, y, xz.y)
}

impl Solid {
    pub(super) fn convex(part: Part, centre: DVec3, convex: Convex) -> Self {
        Self::new(part, centre, convex.radius, Shape::Convex(convex))
    }

    /// A beam, with the middle of its top face along the line between two points. `section` is its
    /// width and its thickness.
    pub(super) fn beam(
        part: Part,
        [from, to]: [DVec3; 2],
        section: DVec2,
        shape: impl FnOnce(Prism) -> Convex,
    ) -> Self {
        let (back, length) = (from - to).normalize_and_length();
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        let up = back.cross(right);
        let block = Prism::block(section.x / 2.0, section.y / 2.0, length / 2.0);
        let convex = shape(block).rotated(DMat3::from_cols(right, up, back));
        Self::convex(part, from.midpoint(to) - up * section.y / 2.0, convex)
    }

    fn new(part: Part, centre: DVec3, radius: f64, shape: Shape) -> Self {
        let material = match part {
            Part::Main(material) | Part::Detail(material) | Part::Trim(material) => Some(material),
            Part::Collider => None,
        };
        Self {
            centre,
            radius,
            shape,
            material,
            is_detail: !matches!(part, Part::Main(_)),
            is_collider: !matches!(part, Part::Trim(_)),
        }
    }
}

impl<'a> StructureBuilder<'a> {
    pub(super) fn new(landmark: Landmark, lean_radians: f64, terrain: &'a Terrain) -> Self {
        let mut rng = Rng::new(&[landmark.rng_seed]);
        let lean = DMat3::from_axis_angle(polar(rng.angle(), 1.0, 0.0), lean_radians);
        Self {
            rng,
            terrain,
            to_world: lean * DMat3::from_rotation_y(landmark.yaw),
            structure: Structure {
                landmark,
                solids: Vec::new(),
                foliage: Vec::new(),
                lanterns: Vec::new(),
                way_up: Vec::new(),
                sails: None,
                cascade: None,
            },
        }
    }

    /// The point on the ground above or below `point`.
    pub(super) fn ground(&self, point: DVec3) -> DVec3 {
        let origin = self.structure.landmark.position;
        let level = origin + self.to_world * point.with_y(0.0);
        point.with_y(self.terrain.height(level.xz()) - level.y)
    }

    /// A random offset of up to `metres` along each axis.
    pub(super) fn jitter(&mut self, metres: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.rng.range(-metres, metres)))
    }

    /// A rotation to `yaw`, tipped over by up to `tilt_radians` in a random direction.
    pub(super) fn tilted(&mut self, yaw: f64, tilt_radians: f64) -> DMat3 {
        let axis = polar(self.rng.angle(), 1.0, 0.0);
        DMat3::from_axis_angle(axis, self.rng.range(0.0, tilt_radians))
            * DMat3::from_rotation_y(yaw)
    }

    pub(super) fn add(&mut self, part: Part, centre: DVec3, convex: Convex) {
        let solid = Solid::convex(part, centre, convex);
        self.structure.solids.push(solid);
    }

    /// Adds a prism with chipped corners, turned to `yaw` and a little off true.
    pub(super) fn add_hewn(&mut self, part: Part, centre: DVec3, prism: Prism, yaw: f64) {
        let depth = 0.4 * prism.half_size.min_element();
        let rotation = self.tilted(yaw, 0.035);
        let convex = prism.chipped(depth, &mut self.rng).rotated(rotation);
        self.add(part, centre, convex);
    }

    /// Adds a beam as [`Solid::beam`] does. One of masonry has chipped corners.
    pub(super) fn add_beam(&mut self, part: Part, ends: [DVec3; 2], section: DVec2) {
        let solid = Solid::beam(part, ends, section, |prism| match part {
            Part::Main(Material::Masonry) | Part::Detail(Material::Masonry) => {
                prism.chipped(0.3 * section.min_element(), &mut self.rng)
            }
            _ => prism.plain(),
        });
        self.structure.solids.push(solid);
    }

    pub(super) fn add_boulder(&mut self, part: Part, centre: DVec3, radii: DVec3) {
        let boulder = Convex::boulder(radii, &mut self.rng);
        self.add(part, centre, boulder);
    }

    pub(super) fn add_limb(&mut self, part: Part, mut joints: Vec<Joint>) {
        let centre = joints.iter().map(|joint| joint.position).sum::<DVec3>() / joints.len() as f64;
        let mut radius = 0.0_f64;
        for joint in &mut joints {
            joint.position -= centre;
            radius = radius.max(joint.position.length() + joint.radius);
        }
        let solid = Solid::new(part, centre, radius, Shape::Limb(joints));
        self.structure.solids.push(solid);
    }

    pub(super) fn add_foliage(&mut self, centre: DVec3, radius: f64) {
        self.structure.foliage.push(FoliageMass { centre, radius });
    }

    /// Adds a lantern on a post that stands at `foot`.
    pub(super) fn add_lantern(&mut self, foot: DVec3) {
        let yaw = self.rng.angle();
        let at = |height: f64| foot + DVec3::Y * height;
        let turned = |prism: Prism| prism.plain().rotated(DMat3::from_rotation_y(yaw));
        let post = turned(Prism::drum(5, 0.11, 0.07, 2.6));
        self.add(Part::Detail(Material::Timber), at(0.7), post);
        let lamp = turned(Prism::drum(6, 0.14, 0.21, 0.42));
        self.add(Part::Trim(Material::Lamp), at(2.2), lamp);
        let hood = turned(Prism::drum(6, 0.34, 0.03, 0.28));
        self.add(Part::Trim(Material::Slate), at(2.54), hood);
        self.structure.lanterns.push(at(2.2));
    }

    /// Faces a round wall with one course of stones, which stand a little proud of `radius`.
    pub(super) fn add_facing_course(&mut self, base_y: f64, height: f64, radius: f64) {
        let mut angle = self.rng.angle();
        let end = angle + TAU;
        while angle < end - 0.05 {
            let turn = (self.rng.range(1.1, 2.1) / radius).min(end - angle);
            let middle = angle + turn / 2.0;
            let proud = self.rng.range(0.05, 0.17);
            let centre = polar(middle, radius + proud - 0.35, base_y + height / 2.0);
            let stone = Prism::block(turn * radius / 2.0, height / 2.0 - 0.02, 0.35);
            self.add_hewn(Part::Trim(Material::Masonry), centre, stone, middle);
            angle += turn;
        }
    }

    /// Starts the way up at the edge of the footprint, and leads it over the ground to `foot`.
    pub(super) fn start_way_up(&mut self, angle: f64, foot: DVec3) {
        let edge = polar(angle, self.structure.landmark.kind.footprint_metres(), 0.0);
        let steps = (edge.xz().distance(foot.xz()) / 2.0).ceil().max(1.0) as u32;
        for step in 0..steps {
            let point = self.ground(edge.lerp(foot, f64::from(step) / f64::from(steps)));
            self.structure.way_up.push(point);
        }
    }

    /// Adds a point to the way up. Where the ground covers the point, the way is over the ground.
    pub(super) fn extend_way_up(&mut self, point: DVec3) {
        let y = point.y.max(self.ground(point).y);
        self.structure.way_up.push(point.with_y(y));
    }

    pub(super) fn finish(self) -> Structure {
        let mut structure = self.structure;
        let rotate = |point: &mut DVec3| *point = self.to_world * *point;
        for solid in &mut structure.solids {
            rotate(&mut solid.centre);
            match &mut solid.shape {
                Shape::Convex(convex) => *convex = convex.clone().rotated(self.to_world),
                Shape::Limb(joints) => {
                    for joint in joints {
                        rotate(&mut joint.position);
                    }
                }
            }
        }
        let masses = structure.foliage.iter_mut().map(|mass| &mut mass.centre);
        let hub = structure.sails.iter_mut().map(|sails| &mut sails.hub);
        let water = structure.cascade.iter_mut().flat_map(|cascade| {
            [
                &mut cascade.spring,
                &mut cascade.lip,
                &mut cascade.plunge,
                &mut cascade.pool,
            ]
        });
        let points = structure.lanterns.iter_mut().chain(&mut structure.way_up);
        for point in points.chain(masses).chain(hub).chain(water) {
            rotate(point);
        }
        structure
    }
}
