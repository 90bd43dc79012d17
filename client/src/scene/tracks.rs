//! What hunters leave behind them: footprints in snow and sand, and a wake on water.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    climate::Season, math::smoothstep, movement::Stance, protocol::PlayerId, world::CLIFF_SLOPE,
};

use super::contents::{SceneContents, SceneHunter};
use crate::frame::{Frame, Particle, ParticleOrientation, ParticleShape};

/// Beyond this many marks, the oldest is dropped.
const MAX_MARKS: usize = 600;
const STEP_METRES: f64 = 0.75;
/// A hunter who has gone farther than this since the last frame was put there, and leaves no marks.
const MAX_MOVE_METRES: f64 = 8.0;
const FOOTPRINT_SECONDS: f64 = 30.0;
const RIPPLE_SECONDS: f64 = 1.8;
/// A hunter who keeps still in water makes a ripple this often.
const IDLE_RIPPLE_SECONDS: f64 = 0.8;
/// A hunter whose feet are deeper than this does not disturb the surface.
const MAX_WAKE_DEPTH_METRES: f64 = 1.7;

#[derive(Default)]
pub(super) struct Tracks {
    marks: VecDeque<Mark>,
    latest_steps: BTreeMap<PlayerId, Step>,
}

#[derive(Clone, Copy)]
struct Step {
    feet: DVec3,
    seconds: f64,
    /// This is 1 for the right foot, and -1 for the left.
    side: f64,
}

struct Mark {
    kind: MarkKind,
    position: DVec3,
    orientation: ParticleOrientation,
    made_at_seconds: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum MarkKind {
    SnowPrint,
    SandPrint,
    Ripple,
}

impl Tracks {
    pub(super) fn draw(&mut self, contents: &SceneContents, now_seconds: f64, frame: &mut Frame) {
        self.latest_steps
            .retain(|&id, _| contents.hunter_pose(id).is_some());
        for hunter in &contents.hunters {
            self.follow(hunter, now_seconds, frame);
        }
        self.marks.retain(|mark| mark.life(now_seconds) < 1.0);
        frame
            .particles
            .extend(self.marks.iter().map(|mark| mark.particle(now_seconds)));
    }

    /// Leaves a mark for each step that a hunter has taken since their last one.
    fn follow(&mut self, hunter: &SceneHunter, now_seconds: f64, frame: &Frame) {
        let feet = hunter.pose.position;
        let here = Step {
            feet,
            seconds: now_seconds,
            side: 1.0,
        };
        let step = self.latest_steps.entry(hunter.id).or_insert(here);
        let is_grounded = matches!(hunter.pose.stance, Stance::Standing | Stance::Swimming);
        if !is_grounded || step.feet.distance(feet) > MAX_MOVE_METRES {
            *step = here;
        }
        let heading = (feet - step.feet).normalize_or(DVec3::X);
        while step.feet.distance(feet) >= STEP_METRES {
            *step = Step {
                feet: step.feet + heading * STEP_METRES,
                side: -step.side,
                ..here
            };
            self.marks.extend(Mark::of_step(*step, heading, frame));
        }
        if feet.y < 0.0 && now_seconds - step.seconds > IDLE_RIPPLE_SECONDS {
            *step = here;
            self.marks.extend(Mark::of_step(here, heading, frame));
        }
        self.marks
            .drain(..self.marks.len().saturating_sub(MAX_MARKS));
    }
}

impl Mark {
    /// The mark that a step leaves, if what is underfoot takes one.
    fn of_step(step: Step, heading: DVec3, frame: &Frame) -> Option<Self> {
        let position = step.feet.xz() + heading.xz().perp() * 0.11 * step.side;
        let ground = frame.world.ground_point(position);
        let gradient = frame.world.gradient(position);
        let (kind, position, normal) = if ground.y < 0.0 {
            if !(-MAX_WAKE_DEPTH_METRES..0.0).contains(&step.feet.y) {
                return None;
            }
            (MarkKind::Ripple, ground.with_y(0.04), Vec3::Y)
        } else {
            let is_soft = step.feet.y < ground.y + 0.3 && gradient.length() < CLIFF_SLOPE;
            let kind = match frame.season {
                _ if !is_soft => return None,
                _ if frame.world.terrain().is_beach(ground.xz(), ground.y) => MarkKind::SandPrint,
                Season::Winter => MarkKind::SnowPrint,
                _ => return None,
            };
            let normal = DVec3::new(-gradient.x, 1.0, -gradient.y).normalize();
            (kind, ground + normal * 0.03, normal.as_vec3())
        };
        Some(Self {
            kind,
            position,
            orientation: ParticleOrientation::Decal {
                normal,
                heading: heading.as_vec3(),
            },
            made_at_seconds: step.seconds,
        })
    }

    /// How far the mark is through its life, from 0 to 1.
    fn life(&self, now_seconds: f64) -> f64 {
        let lifetime = match self.kind {
            MarkKind::Ripple => RIPPLE_SECONDS,
            MarkKind::SnowPrint | MarkKind::SandPrint => FOOTPRINT_SECONDS,
        };
        (now_seconds - self.made_at_seconds) / lifetime
    }

    fn particle(&self, now_seconds: f64) -> Particle {
        let life = self.life(now_seconds);
        let colour = PALETTE.land[match self.kind {
            MarkKind::Ripple => "foam",
            MarkKind::SnowPrint => "snow_print",
            MarkKind::SandPrint => "soil",
        }]
        .0;
        let (shape, half_size, opacity) = if self.kind == MarkKind::Ripple {
            let radius = 0.35 + 1.25 * life.sqrt() as f32;
            (
                ParticleShape::Ripple,
                Vec2::splat(radius),
                0.55 * (1.0 - life).powi(2),
            )
        } else {
            (
                ParticleShape::Disc,
                Vec2::new(0.1, 0.19),
                0.6 * smoothstep(1.0, 0.6, life),
            )
        };
        Particle {
            half_size,
            orientation: self.orientation,
            opacity: opacity as f32,
            ..Particle::new(shape, self.position, 0.0, colour)
        }
    }
}
