//! Collision with props and landmarks: a body is pushed out of them and slides along them.

use glam::{DVec3, Vec3Swizzles};

use super::{BODY_RADIUS, Body, stance::Stance};
use crate::world::{Solid, SphereContact, Structure, World};

/// The body's capsule is tested as spheres at these heights above the feet.
const SPHERE_HEIGHTS_METRES: [f64; 3] = [1.3, 0.85, BODY_RADIUS];
/// A face is a floor if its normal points up by more than this, and a ceiling if it points down by
/// more than this. Any other face is a wall.
const FLOOR_NORMAL_Y: f64 = 0.6;
/// On a landmark, a body steps up onto a floor, or down to one, that is no farther than this.
const STEP_HEIGHT_METRES: f64 = 0.42;
/// A solid that is farther than this from the feet cannot touch the body in this step.
const BODY_REACH_METRES: f64 = 2.2;

impl Body {
    pub(super) fn collide_with_obstacles(&mut self, world: &World, previous: Stance) {
        let tile = world.tile_at(self.position.xz());
        for prop in tile.props() {
            if !prop.may_touch(self.position) {
                continue;
            }
            for height in SPHERE_HEIGHTS_METRES {
                let centre = self.position + DVec3::Y * height;
                if let Some(contact) = prop.sphere_contact(centre, BODY_RADIUS) {
                    self.resolve_penetration(contact.normal, contact.depth_metres);
                }
            }
        }
        if let Some(structure) = tile.structure() {
            self.collide_with_structure(structure, previous);
        }
    }

    /// Finds the floor first, so that a step that is low enough to take is never met as a wall.
    fn collide_with_structure(&mut self, structure: &Structure, previous: Stance) {
        let origin = structure.landmark.position;
        let solids: Vec<_> = structure
            .colliders_near(self.position, BODY_REACH_METRES)
            .filter(|solid| solid.is_within(self.position - origin, BODY_REACH_METRES))
            .collect();

        let step_down = if previous == Stance::Standing {
            STEP_HEIGHT_METRES
        } else {
            0.0
        };
        // The body is also probed where it stands, since a lowered one passes under an overhang.
        let rise_onto = |solid: &Solid| {
            [step_down, 0.0].into_iter().find_map(|drop| {
                let probe = self.position - origin + DVec3::Y * (BODY_RADIUS - drop);
                Some(lift_onto(solid, probe)? - drop)
            })
        };
        let floor_rise = solids
            .iter()
            .filter_map(|solid| rise_onto(solid))
            .filter(|&rise| rise <= STEP_HEIGHT_METRES)
            .reduce(f64::max);
        if let Some(rise) = floor_rise {
            self.resolve_penetration(DVec3::Y, rise);
        }

        for solid in solids {
            for height in SPHERE_HEIGHTS_METRES {
                let centre = self.position - origin + DVec3::Y * height;
                if let Some(contact) = solid.sphere_contact(centre, BODY_RADIUS, -1.0) {
                    self.resolve_penetration(contact.normal, contact.depth_metres);
                }
            }
        }
    }

    fn resolve_penetration(&mut self, normal: DVec3, depth_metres: f64) {
        if normal.y > FLOOR_NORMAL_Y {
            // A floor pushes straight up. Along its normal, a body at rest would creep downhill.
            self.position.y += depth_metres / normal.y;
            if self.velocity.y <= 0.0 {
                self.velocity.y = 0.0;
                self.stance = Stance::Standing;
            }
        } else if normal.y < -FLOOR_NORMAL_Y {
            self.position += normal * depth_metres;
            self.velocity.y = self.velocity.y.min(0.0);
        } else {
            // A wall pushes horizontally, so that an overhang cannot press a body into the ground.
            let (away, horizontal_length) = normal.with_y(0.0).normalize_and_length();
            self.position += away * depth_metres / horizontal_length;
            self.velocity -= away * self.velocity.dot(away).min(0.0);
        }
    }
}

/// How far the lowest sphere must rise from `centre` to rest on a solid that it overlaps.
fn lift_onto(solid: &Solid, centre: DVec3) -> Option<f64> {
    let SphereContact {
        normal,
        depth_metres,
    } = solid.sphere_contact(centre, BODY_RADIUS, FLOOR_NORMAL_Y)?;
    Some(depth_metres / normal.y)
}
