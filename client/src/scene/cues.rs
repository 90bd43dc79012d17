//! What the signs of hidden koroks look like. None depends on the quality preset, and each reaches
//! above the grass, so that they are equally easy to see on any machine.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::{
    model::{Clip, Model, Move},
    palette::PALETTE,
};
use korok_shared::{
    math::{Dice, heading, smoothstep, yaw_of},
    protocol::{Cue, Hiding, KorokId},
    world::World,
};

use super::{
    Time,
    frame::{Figure, Frame, Mote, MoteShape, Stir},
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
        time: Time,
        world: &World,
        frame: &mut Frame,
    ) {
        self.memories
            .retain(|id, _| cues.iter().any(|cue| cue.id == *id));
        for cue in cues {
            let memory = self.memories.entry(cue.id).or_default();
            let (stirring, surface) = (
                cue.stirring(seconds),
                cue.place.with_y(cue.place.y.max(0.0)),
            );
            match cue.kind {
                Hiding::Bush => {
                    let bush = world.handle_near(cue.place).map(|bush| bush.position);
                    frame
                        .stirs
                        .extend(bush.map(|prop| Stir::shiver(prop, stirring, time.now)));
                    shed_leaves(cue.id, cue.place, 1.5, stirring, time.now, frame);
                }
                Hiding::Rock => {
                    for (index, stone) in world.stones_around(cue.place.xz()).iter().enumerate() {
                        let hop = (time.now * 9.0 + index as f64 * 2.1).sin().max(0.0) * stirring;
                        let stir = Stir::shiver(stone.position, 0.4 * stirring, time.now);
                        frame.stirs.push(Stir {
                            lift: 0.3 * hop as f32,
                            ..stir
                        });
                    }
                    shed_leaves(cue.id, cue.place, 0.6, stirring, time.now, frame);
                }
                Hiding::Water => bubbles(cue, time.now, frame),
                Hiding::Trail => memory.trail(cue, time, frame),
                Hiding::Summit => memory.pinwheel(cue, time, frame),
                Hiding::Wanderer => {}
            }
            frame.halo(surface + DVec3::Y * 1.2, 2.8);
        }
    }
}

impl Memory {
    fn trail(&mut self, cue: &Cue<DVec3>, time: Time, frame: &mut Frame) {
        if cue.progress == 0 {
            self.flowers.truncate(1);
        }
        if self
            .flowers
            .last()
            .is_none_or(|(at, _)| at.distance(cue.place) > 1.0)
        {
            self.flowers.push((cue.place, time.now - time.elapsed));
        }
        for (index, &(at, since)) in self.flowers.iter().enumerate() {
            // Each springs up, and shrinks to a marker when the next has.
            let age = (time.now - since) / SPROUT_SECONDS;
            let sprung =
                smoothstep(0.0, 0.7, age) + 0.25 * (age.min(1.0) * std::f64::consts::PI).sin();
            let passed = self
                .flowers
                .get(index + 1)
                .map_or(0.0, |next| smoothstep(0.0, 0.3, time.now - next.1));
            let mut posture = Model::Flower.posture();
            posture.play(Clip::Idle, (time.now * 0.6).fract() as f32, 1.0);
            let scale = FLOWER_SCALE * (sprung * (1.0 - 0.5 * passed)) as f32;
            frame.figures.push(Figure {
                bones: posture.bones(),
                scale,
                ..beacon(Model::Flower, at, frame)
            });
        }
        shed_leaves(cue.id, cue.place, 1.2, 0.55, time.now, frame);
    }

    fn pinwheel(&mut self, cue: &Cue<DVec3>, time: Time, frame: &mut Frame) {
        let excitement = f64::from(cue.progress) / 255.0;
        let speed = PINWHEEL_SPEED.0 + (PINWHEEL_SPEED.1 - PINWHEEL_SPEED.0) * excitement;
        self.spin_degrees = (self.spin_degrees + speed * time.elapsed) % 360.0;
        let mut posture = Model::Pinwheel.posture();
        posture.nudge("wheel", Move::Roll, self.spin_degrees as f32);
        let figure = beacon(Model::Pinwheel, cue.place, frame);
        frame.figures.push(Figure {
            bones: posture.bones(),
            scale: PINWHEEL_SCALE,
            ..figure
        });
    }
}

/// A flat thing turns to the viewer, or from the side it would be a line.
fn beacon(model: Model, at: DVec3, frame: &Frame) -> Figure {
    Figure {
        glow: 1.0,
        ..Figure::new(model, at, yaw_of((frame.camera.position - at).xz()) + 0.25)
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
    frame.motes.extend((0..9).map(|leaf| {
        let mut dice = Dice::new(&[id.0.into(), leaf]);
        let age = (now * 0.45 + leaf as f64 / 9.0).fract();
        let level = heading(dice.angle() + 2.5 * age) * dice.between(0.5, 1.3);
        Mote {
            shape: MoteShape::Leaf,
            position: place + DVec3::new(level.x, height + 1.9 * age, level.y),
            radius: (size * smoothstep(0.0, 0.15, age) * smoothstep(1.0, 0.7, age)) as f32,
            twist: (dice.angle() + 5.0 * age) as f32,
            colour: PALETTE.land["clue"].0,
            opacity: 1.0,
        }
    }));
}

/// A ring on the surface, and a column that leads down from it.
fn bubbles(cue: &Cue<DVec3>, now: f64, frame: &mut Frame) {
    const RING: u64 = 22;
    let size = magnification(cue.place, frame);
    frame.motes.extend((0..RING + 12).map(|bubble| {
        let mut dice = Dice::new(&[cue.id.0.into(), bubble]);
        let age = (now * dice.between(0.4, 0.7) + dice.unit()).fract();
        let round = heading(bubble as f64 / RING as f64 * std::f64::consts::TAU + 0.3 * now);
        let (level, height, radius) = if bubble < RING {
            (
                round * BUBBLE_RING_METRES,
                0.15 + 1.1 * age * age,
                dice.between(0.14, 0.26) * size,
            )
        } else {
            (
                round * 0.4,
                cue.place.y * (1.0 - age),
                dice.between(0.06, 0.14),
            )
        };
        Mote {
            shape: MoteShape::Bubble,
            position: DVec3::new(cue.place.x + level.x, height, cue.place.z + level.y),
            radius: (radius * smoothstep(0.0, 0.25, age)) as f32,
            twist: 0.0,
            colour: Vec3::ONE,
            opacity: smoothstep(1.0, 0.85, age) as f32,
        }
    }));
}
