//! Collision with trunks, boughs and rocks: a body is pushed out of them and slides along them.

use glam::{DVec3, Vec3Swizzles};

use super::{BODY_RADIUS, Body, stance::Stance};
use crate::world::World;

/// The body's capsule is tested as spheres at these heights above the feet.
const SPHERE_HEIGHTS_METRES: [f64; 3] = [1.3, 0.85, BODY_RADIUS];
/// A face is a floor if its normal points up by more than this, and a ceiling if it points down by
/// more than this. Any other face is a wall.
const FLOOR_NORMAL_Y: f64 = 0.6;

impl Body {
    pub(super) fn collide_with_props(&mut self, world: &World) {
        for prop in world.tile_at(self.position.xz()).props() {
            for height in SPHERE_HEIGHTS_METRES {
                let centre = self.position + DVec3::Y * height;
                if let Some(contact) = prop.sphere_contact(centre, BODY_RADIUS) {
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
