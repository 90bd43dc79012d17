//! Walks an L-system's word into a skeleton. The turtle's heading is its own +Y.

use glam::{Quat, Vec3};
use korok_shared::{math::Rng, world::TreeLimb};

use super::grammar::Grammar;
use crate::{Whim, smoothstep};

/// Of a plant that has no solid wood, in metres.
const STEM_RADIUS: f32 = 0.04;
/// The share of its radius that a limb keeps at a `'`.
const TWIG: f32 = 0.3;
/// The share of its radius that a limb keeps from one step to the next.
const TAPER: f32 = 0.95;

#[derive(Default)]
pub(super) struct Skeleton {
    /// Each is a run of joints from its base to its tip.
    pub limbs: Vec<Vec<Joint>>,
    pub leaves: Vec<Vec3>,
}

/// Where the turtle stood.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub position: Vec3,
    /// Turns +Y along the limb, without the turtle's rolls, which would wring the bark.
    pub frame: Quat,
    pub radius: f32,
    /// How many branchings lie between here and the ground.
    pub depth: u32,
}

#[derive(Clone, Copy)]
struct Turtle {
    joint: Joint,
    orientation: Quat,
    step: f32,
    limb: usize,
}

/// `solid` is the wood that can be walked into, which the word's `*`s follow in order.
pub(super) fn walk(word: &str, grammar: &Grammar, solid: &[TreeLimb], dice: &mut Rng) -> Skeleton {
    let radius = solid
        .first()
        .map_or(STEM_RADIUS, |bole| bole.radii[0] as f32);
    let mut solid = solid.iter();
    let joint = Joint {
        position: Vec3::ZERO,
        frame: Quat::IDENTITY,
        radius,
        depth: 0,
    };
    let mut turtle = Turtle {
        joint,
        orientation: Quat::IDENTITY,
        step: grammar.step,
        limb: 0,
    };
    let mut skeleton = Skeleton {
        limbs: vec![vec![joint]],
        leaves: Vec::new(),
    };
    let mut stack = Vec::new();
    let (turn, roll) = (grammar.turn.to_radians(), grammar.roll.to_radians());
    for symbol in word.chars() {
        match symbol {
            'F' => {
                turtle.grow(grammar, dice);
                skeleton.limbs[turtle.limb].push(turtle.joint);
            }
            '*' => {
                let joints = &mut skeleton.limbs[turtle.limb];
                if let Some(limb) = solid.next() {
                    // A branch that has only just begun begins where the limb does.
                    joints.pop_if(|_| turtle.joint.depth > 0 || limb.ends[0].y == 0.0);
                    joints.extend(turtle.follow(limb));
                }
            }
            '\'' => turtle.joint.radius *= TWIG,
            '+' => turtle.rotate(Vec3::Z, turn),
            '-' => turtle.rotate(Vec3::Z, -turn),
            '&' => turtle.rotate(Vec3::X, turn),
            '^' => turtle.rotate(Vec3::X, -turn),
            '/' => turtle.rotate(Vec3::Y, roll),
            '\\' => turtle.rotate(Vec3::Y, -roll),
            '!' => turtle.diminish(grammar),
            '[' => {
                stack.push(turtle);
                turtle.diminish(grammar);
                turtle.joint.depth += 1;
                turtle.limb = skeleton.limbs.len();
                skeleton.limbs.push(vec![turtle.joint]);
            }
            ']' => turtle = stack.pop().unwrap_or(turtle),
            _ => skeleton.leaves.push(turtle.joint.position),
        }
    }
    skeleton.limbs.retain(|limb| limb.len() > 1);
    skeleton
}

impl Turtle {
    fn rotate(&mut self, axis: Vec3, angle: f32) {
        self.orientation *= Quat::from_axis_angle(axis, angle);
    }

    fn diminish(&mut self, grammar: &Grammar) {
        self.step *= grammar.shortening;
        self.joint.radius *= grammar.thinning;
    }

    /// Moves to the tip of a solid limb, and returns the joints at both its ends.
    fn follow(&mut self, limb: &TreeLimb) -> [Joint; 2] {
        let along = (limb.ends[1] - limb.ends[0]).normalize().as_vec3();
        let bend = Quat::from_rotation_arc(self.orientation * Vec3::Y, along);
        self.orientation = bend * self.orientation;
        let joints = [0, 1].map(|end| Joint {
            position: limb.ends[end].as_vec3(),
            frame: Quat::from_rotation_arc(Vec3::Y, along),
            radius: limb.radii[end] as f32,
            ..self.joint
        });
        self.joint = joints[1];
        joints
    }

    fn grow(&mut self, grammar: &Grammar, dice: &mut Rng) {
        self.rotate(
            dice.direction(),
            grammar.gnarliness.to_radians() * dice.within(0.4, 1.0),
        );
        let heading = self.orientation * Vec3::Y;
        let bent = (heading + Vec3::Y * grammar.reach).normalize();
        self.orientation = Quat::from_rotation_arc(heading, bent) * self.orientation;

        let unevenness = smoothstep(0.0, 1.0, grammar.gnarliness) * dice.within(-0.12, 0.2);
        let joint = &mut self.joint;
        joint.position += bent * self.step * (1.0 + unevenness);
        joint.frame = Quat::from_rotation_arc(joint.frame * Vec3::Y, bent) * joint.frame;
        joint.radius *= TAPER;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branch_is_shorter_and_thinner_and_a_pop_returns_to_its_base() {
        let skeleton = walk(
            "F[+FL][&FL][/&FL]FL",
            &Grammar::plain(),
            &[],
            &mut Rng::new(&[]),
        );

        let expected = [
            [-0.5, 1.0, 0.0],
            [0.0, 1.0, 0.5],
            [0.5, 1.0, 0.0],
            [0.0, 2.0, 0.0],
        ];
        assert_eq!(skeleton.leaves.len(), expected.len());
        for (leaf, expected) in skeleton.leaves.iter().zip(expected) {
            assert!(leaf.abs_diff_eq(expected.into(), 1e-5), "{leaf}");
        }
        assert_eq!(
            skeleton.limbs[1][0].radius,
            skeleton.limbs[0][1].radius / 2.0
        );
    }
}
