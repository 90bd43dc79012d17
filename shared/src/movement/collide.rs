//! Keeps a body out of trunks, boughs and rocks, and lets it slide along them.

use glam::{DVec3, Vec3Swizzles};

use super::{BODY_RADIUS, Body, Stance};
use crate::world::World;

/// The capsule is tested as balls at these heights above the feet, in metres.
const BALL_HEIGHTS: [f64; 3] = [1.3, 0.85, BODY_RADIUS];
/// A face whose normal points up by more than this is a floor, and down, a ceiling.
const LEVEL: f64 = 0.6;

impl Body {
    pub(super) fn leave_props(&mut self, world: &World) {
        for prop in world.tile_at(self.position.xz()).props() {
            for height in BALL_HEIGHTS {
                if let Some(contact) = prop.contact(self.position + DVec3::Y * height, BODY_RADIUS)
                {
                    self.leave(contact.normal, contact.depth);
                }
            }
        }
    }

    fn leave(&mut self, normal: DVec3, depth: f64) {
        if normal.y > LEVEL {
            // Straight up, not along the normal, or a body at rest would creep downhill.
            self.position.y += depth / normal.y;
            if self.velocity.y <= 0.0 {
                self.velocity.y = 0.0;
                self.stance = Stance::Standing;
            }
        } else if normal.y < -LEVEL {
            self.position += normal * depth;
            self.velocity.y = self.velocity.y.min(0.0);
        } else {
            // Level, so that an overhang cannot press the body into the ground.
            let (away, lean) = normal.with_y(0.0).normalize_and_length();
            self.position += away * depth / lean;
            self.velocity -= away * self.velocity.dot(away).min(0.0);
        }
    }
}
