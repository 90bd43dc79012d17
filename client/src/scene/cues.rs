//! What the signs of hidden koroks look like. None depends on the quality preset, and each reaches
//! above the grass, so that they are equally easy to see on any machine.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{BoneChannel, Clip, Model},
    palette::PALETTE,
};
use korok_shared::{
    math::{Rng, direction_to_yaw, smoothstep, yaw_to_direction},
    protocol::{Cue, HidingKind, KorokId},
    world::World,
};

use super::{
    FrameTime,
    frame::{Frame, Particle, ParticleShape, PosedModel, PropOffset},
};

const FLOWER_SCALE: f32 = 2.0;
const PINWHEEL_SCALE: f32 = 3.0;
/// In degrees per second: left to the wind, and as a climber nears the top.
const PINWHEEL_SPEED: (f64, f64) = (170.0, 1100.0);
const SPROUT_SECONDS: f64 = 0.35;
const BUBBLE_RING_METRES: f64 = 1.7;
/// Specks are drawn larger beyond this distance, so that they never shrink out of sight.
const SPECK_METRES: f64 = 22.0;

/// What a cue's animation remembers.
#[derive(Default)]
struct Memory {
    /// The flowers of a trail so far, and when each came up.
    flowers: Vec<(DVec3, f64)>,
    spin_degrees: f64,
}

#[derive(Default)]
pub(super) struct Cues {
    memories: BTreeMap<KorokId, Memory>,
}

impl Cues {
    /// `seconds` is game time, by which all players see a bush shiver together.
    pub(super) fn show(
        &mut self,
        cues: &[Cue<DVec3>],
        seconds: f64,
        time: FrameTime,
        world: &World,
        frame: &mut Frame,
    ) {
        self.memories
            .retain(|id, _| cues.iter().any(|cue| cue.id == *id));
        for cue in cues {
            let memory = self.memories.entry(cue.id).or_default();
            let (stirring, surface) = (
                cue.shake_strength(seconds),
                cue.place.with_y(cue.place.y.max(0.0)),
            );
            match cue.kind {
                HidingKind::Bush => {
                    let bush = world.interactable_near(cue.place).map(|bush| bush.position);
                    frame.prop_offsets.extend(
                        bush.map(|prop| PropOffset::shiver(prop, stirring, time.now_seconds)),
                    );
                    shed_leaves(cue.id, cue.place, 1.5, stirring, time.now_seconds, frame);
                }
                HidingKind::Rock => {
                    for (index, stone) in world.stones_around(cue.place.xz()).iter().enumerate() {
                        let hop =
                            (time.now_seconds * 9.0 + index as f64 * 2.1).sin().max(0.0) * stirring;
                        let stir =
                            PropOffset::shiver(stone.position, 0.4 * stirring, time.now_seconds);
                        frame.prop_offsets.push(PropOffset {
                            lift_metres: 0.3 * hop as f32,
                            ..stir
                        });
                    }
                    shed_leaves(cue.id, cue.place, 0.6, stirring, time.now_seconds, frame);
                }
                HidingKind::Water => bubbles(cue, time.now_seconds, frame),
                HidingKind::Trail => memory.trail(cue, time, frame),
                HidingKind::Summit => memory.pinwheel(cue, time, frame),
                HidingKind::Wanderer => {}
            }
            frame.halo(surface + DVec3::Y * 1.2, 2.8);
        }
    }
}

impl Memory {
    fn trail(&mut self, cue: &Cue<DVec3>, time: FrameTime, frame: &mut Frame) {
        if cue.progress == 0 {
            self.flowers.truncate(1);
        }
        if self
            .flowers
            .last()
            .is_none_or(|(at, _)| at.distance(cue.place) > 1.0)
        {
            self.flowers
                .push((cue.place, time.now_seconds - time.delta_seconds));
        }
        for (index, &(at, since)) in self.flowers.iter().enumerate() {
            // Each springs up, and shrinks to a marker when the next has.
            let age = (time.now_seconds - since) / SPROUT_SECONDS;
            let sprung =
                smoothstep(0.0, 0.7, age) + 0.25 * (age.min(1.0) * std::f64::consts::PI).sin();
            let passed = self
                .flowers
                .get(index + 1)
                .map_or(0.0, |next| smoothstep(0.0, 0.3, time.now_seconds - next.1));
            let mut posture = Model::Flower.posture();
            posture.play(Clip::Idle, (time.now_seconds * 0.6).fract() as f32, 1.0);
            let scale = FLOWER_SCALE * (sprung * (1.0 - 0.5 * passed)) as f32;
            frame.models.push(PosedModel {
                bone_matrices: posture.bones(),
                scale,
                ..beacon(Model::Flower, at, frame)
            });
        }
        shed_leaves(cue.id, cue.place, 1.2, 0.55, time.now_seconds, frame);
    }

    fn pinwheel(&mut self, cue: &Cue<DVec3>, time: FrameTime, frame: &mut Frame) {
        let excitement = f64::from(cue.progress) / 255.0;
        let speed = PINWHEEL_SPEED.0 + (PINWHEEL_SPEED.1 - PINWHEEL_SPEED.0) * excitement;
        self.spin_degrees = (self.spin_degrees + speed * time.delta_seconds) % 360.0;
        let mut posture = Model::Pinwheel.posture();
        posture.nudge("wheel", BoneChannel::Roll, self.spin_degrees as f32);
        let figure = beacon(Model::Pinwheel, cue.place, frame);
        frame.models.push(PosedModel {
            bone_matrices: posture.bones(),
            scale: PINWHEEL_SCALE,
            ..figure
        });
    }
}

/// A flat thing turns to the viewer, or from the side it would be a line.
fn beacon(model: Model, at: DVec3, frame: &Frame) -> PosedModel {
    PosedModel {
        glow: 1.0,
        ..PosedModel::new(
            model,
            at,
            direction_to_yaw((frame.camera.position - at).xz()) + 0.25,
        )
    }
}

fn magnification(at: DVec3, frame: &Frame) -> f64 {
    (at.distance(frame.camera.position) / SPECK_METRES).max(1.0)
}

/// Golden leaves that rise from `height` above a korok, seen or hidden.
pub(super) fn shed_leaves(
    id: KorokId,
    place: DVec3,
    height: f64,
    strength: f64,
    now: f64,
    frame: &mut Frame,
) {
    let size = 0.15 * magnification(place, frame) * (0.45 + 0.55 * strength);
    frame.particles.extend((0..9).map(|leaf| {
        let mut dice = Rng::new(&[id.0.into(), leaf]);
        let age = (now * 0.45 + leaf as f64 / 9.0).fract();
        let level = yaw_to_direction(dice.angle() + 2.5 * age) * dice.range(0.5, 1.3);
        Particle {
            shape: ParticleShape::Leaf,
            position: place + DVec3::new(level.x, height + 1.9 * age, level.y),
            radius: (size * smoothstep(0.0, 0.15, age) * smoothstep(1.0, 0.7, age)) as f32,
            rotation: (dice.angle() + 5.0 * age) as f32,
            colour: PALETTE.land["clue"].0,
            opacity: 1.0,
        }
    }));
}

/// A ring on the surface, and a column that leads down from it.
fn bubbles(cue: &Cue<DVec3>, now: f64, frame: &mut Frame) {
    const RING: u64 = 22;
    let size = magnification(cue.place, frame);
    frame.particles.extend((0..RING + 12).map(|bubble| {
        let mut dice = Rng::new(&[cue.id.0.into(), bubble]);
        let age = (now * dice.range(0.4, 0.7) + dice.next_f64()).fract();
        let round =
            yaw_to_direction(bubble as f64 / RING as f64 * std::f64::consts::TAU + 0.3 * now);
        let (level, height, radius) = if bubble < RING {
            (
                round * BUBBLE_RING_METRES,
                0.15 + 1.1 * age * age,
                dice.range(0.14, 0.26) * size,
            )
        } else {
            (
                round * 0.4,
                cue.place.y * (1.0 - age),
                dice.range(0.06, 0.14),
            )
        };
        Particle {
            shape: ParticleShape::Bubble,
            position: DVec3::new(cue.place.x + level.x, height, cue.place.z + level.y),
            radius: (radius * smoothstep(0.0, 0.25, age)) as f32,
            rotation: 0.0,
            colour: Vec3::ONE,
            opacity: smoothstep(1.0, 0.85, age) as f32,
        }
    }));
}
