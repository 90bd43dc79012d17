//! Turtle graphics: interprets an L-system's symbols as moves that trace a plant's skeleton.
//!
//! The turtle's heading is its local +Y. `data/plants.toml` lists the symbols.

use glam::{Quat, Vec3};
use korok_shared::{math::Rng, world::TreeLimb};

use super::lsystem::LSystem;
use crate::{random::RngExt, smoothstep};

/// The starting radius of a plant that has no solid limbs.
const STEM_RADIUS_METRES: f32 = 0.04;
/// What the `'` symbol multiplies a branch's radius by.
const TWIG_RADIUS_SCALE: f32 = 0.3;
/// What each step forward multiplies a branch's radius by.
const TAPER_PER_STEP: f32 = 0.95;

/// The centre lines of a plant's branches, and the points where its leaves grow.
pub(super) struct PlantSkeleton {
    /// Each branch is a run of joints from its base to its tip. The first is the trunk.
    pub branches: Vec<Vec<BranchJoint>>,
    pub leaves: Vec<Vec3>,
}

/// A point on a branch's centre line.
#[derive(Clone, Copy)]
pub(super) struct BranchJoint {
    pub position: Vec3,
    /// A parallel transport frame, which turns +Y along the branch. It ignores the turtle's rolls,
    /// which would twist the bark.
    pub frame: Quat,
    pub radius: f32,
    /// The number of forks between this joint and the ground.
    pub depth: u32,
}

#[derive(Clone, Copy)]
struct Turtle {
    joint: BranchJoint,
    orientation: Quat,
    step_metres: f32,
    /// The index of the skeleton's branch that the turtle is extending.
    branch: usize,
}

/// Runs the turtle over `symbols`.
///
/// `solid_limbs` are the limbs that players collide with. Each `*` symbol follows the next one.
pub(super) fn build_skeleton(
    symbols: &str,
    system: &LSystem,
    solid_limbs: &[TreeLimb],
    rng: &mut Rng,
) -> PlantSkeleton {
    let mut turtle = Turtle::at_root(system, solid_limbs.first());
    let mut solid_limbs = solid_limbs.iter();
    let mut branches = vec![vec![turtle.joint]];
    let mut leaves = Vec::new();
    let mut stack = Vec::new();
    let turn = system.turn_degrees.to_radians();
    let roll = system.roll_degrees.to_radians();
    for symbol in symbols.chars() {
        match symbol {
            'F' => {
                turtle.step_forward(system, rng);
                branches[turtle.branch].push(turtle.joint);
            }
            '*' => {
                if let Some(limb) = solid_limbs.next() {
                    let joints = &mut branches[turtle.branch];
                    // A branch that has only just begun starts where the solid limb does.
                    if turtle.joint.depth > 0 || limb.ends[0].y == 0.0 {
                        joints.pop();
                    }
                    joints.extend(turtle.follow_limb(limb));
                }
            }
            '\'' => turtle.joint.radius *= TWIG_RADIUS_SCALE,
            '+' => turtle.rotate(Vec3::Z, turn),
            '-' => turtle.rotate(Vec3::Z, -turn),
            '&' => turtle.rotate(Vec3::X, turn),
            '^' => turtle.rotate(Vec3::X, -turn),
            '/' => turtle.rotate(Vec3::Y, roll),
            '\\' => turtle.rotate(Vec3::Y, -roll),
            '!' => turtle.shrink(system),
            '[' => {
                stack.push(turtle);
                turtle.shrink(system);
                turtle.joint.depth += 1;
                turtle.branch = branches.len();
                branches.push(vec![turtle.joint]);
            }
            ']' => turtle = stack.pop().unwrap_or(turtle),
            _ => leaves.push(turtle.joint.position),
        }
    }
    branches.retain(|branch| branch.len() > 1);
    PlantSkeleton { branches, leaves }
}

impl Turtle {
    fn at_root(system: &LSystem, trunk: Option<&TreeLimb>) -> Self {
        Self {
            joint: BranchJoint {
                position: Vec3::ZERO,
                frame: Quat::IDENTITY,
                radius: trunk.map_or(STEM_RADIUS_METRES, |trunk| trunk.radii[0] as f32),
                depth: 0,
            },
            orientation: Quat::IDENTITY,
            step_metres: system.step_metres,
            branch: 0,
        }
    }

    fn rotate(&mut self, local_axis: Vec3, angle: f32) {
        self.orientation *= Quat::from_axis_angle(local_axis, angle);
    }

    fn shrink(&mut self, system: &LSystem) {
        self.step_metres *= system.step_scale;
        self.joint.radius *= system.radius_scale;
    }

    /// Moves to the tip of a solid limb, and returns the joints at its ends and its bends.
    fn follow_limb(&mut self, limb: &TreeLimb) -> [BranchJoint; 4] {
        let direction = (limb.ends[1] - limb.ends[0]).normalize().as_vec3();
        let bend = Quat::from_rotation_arc(self.orientation * Vec3::Y, direction);
        self.orientation = bend * self.orientation;
        let [first, second, third] = limb.segments();
        let ends = [(first, 0), (second, 0), (third, 0), (third, 1)];
        let joints = ends.map(|(segment, end)| BranchJoint {
            position: segment.ends[end].as_vec3(),
            frame: Quat::from_rotation_arc(Vec3::Y, direction),
            radius: segment.radii[end] as f32,
            ..self.joint
        });
        self.joint = joints[3];
        joints
    }

    /// Takes one step, after turning a little at random and bending towards the light.
    fn step_forward(&mut self, system: &LSystem, rng: &mut Rng) {
        let jitter_axis = rng.unit_vector();
        let jitter_angle = system.jitter_degrees.to_radians() * rng.range_f32(0.4, 1.0);
        self.rotate(jitter_axis, jitter_angle);

        let heading = self.orientation * Vec3::Y;
        let direction = (heading + Vec3::Y * system.tropism).normalize();
        self.orientation = Quat::from_rotation_arc(heading, direction) * self.orientation;

        let length_jitter = smoothstep(0.0, 1.0, system.jitter_degrees) * rng.range_f32(-0.12, 0.2);
        let joint = &mut self.joint;
        joint.position += direction * self.step_metres * (1.0 + length_jitter);
        joint.frame = Quat::from_rotation_arc(joint.frame * Vec3::Y, direction) * joint.frame;
        joint.radius *= TAPER_PER_STEP;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branch_is_shorter_and_thinner_and_a_pop_returns_to_its_base() {
        let symbols = "F[+FL][&FL][/&FL]FL";
        let skeleton = build_skeleton(symbols, &LSystem::algae(), &[], &mut Rng::new(&[]));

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
            skeleton.branches[1][0].radius,
            skeleton.branches[0][1].radius / 2.0
        );
    }
}
