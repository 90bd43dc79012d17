//! Session, camera and animation in; a plain description of one frame out.

mod actors;
mod camera;
mod effects;
mod frame;

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use korok_assets::{daylight::Daylight, palette::PALETTE};
use korok_shared::{
    math::{heading, smoothstep, yaw_of},
    protocol::{Board, Event, KorokId, Phase, PlayerId},
    session::Pose,
    world::World,
};

use actors::Actor;
pub(crate) use actors::{Time, standing};
pub(crate) use camera::{Camera, Slide};
pub(crate) use frame::Frame;
use frame::{Figure, Mote};

/// How long a caught korok dances before it vanishes, in seconds.
const DANCE_SECONDS: f64 = 1.7;
/// Where it dances: ahead of whoever caught it, to their right, and up, in metres.
const DANCE_PLACE: DVec3 = DVec3::new(2.9, 0.9, 0.75);
const VICTORY_SECONDS: f64 = 8.0;
/// A hunter whose head is this near the camera would fill the view, and is not drawn.
const TOO_NEAR_METRES: f64 = 0.75;

/// Who and what there is to show.
pub(crate) struct Cast {
    pub hour: f64,
    /// Each with an index into the palette's player colours.
    pub hunters: Vec<(PlayerId, Pose, u8)>,
    pub koroks: Vec<(KorokId, Pose)>,
}

impl Cast {
    pub(crate) fn of(
        board: &Board,
        me: (PlayerId, Pose),
        view: &korok_shared::session::View,
    ) -> Self {
        let everyone = std::iter::once(&me).chain(&view.players);
        let coloured =
            |&(id, pose): &(PlayerId, Pose)| Some((id, pose, board.players.get(&id)?.colour));
        Self {
            hour: board.hour(view.seconds),
            hunters: everyone.filter_map(coloured).collect(),
            koroks: view.koroks.clone(),
        }
    }
}

pub(crate) struct Scene {
    world: World,
    hunters: BTreeMap<PlayerId, Actor>,
    koroks: BTreeMap<KorokId, Actor>,
    dances: Vec<Dance>,
}

/// A korok that has just been caught.
struct Dance {
    korok: KorokId,
    actor: Actor,
    catcher: PlayerId,
    found_at: DVec3,
    position: DVec3,
    began: f64,
}

impl Scene {
    pub(crate) fn new(world: World) -> Self {
        Self { world, hunters: BTreeMap::new(), koroks: BTreeMap::new(), dances: Vec::new() }
    }

    pub(crate) fn hear(&mut self, event: &Event, now: f64) {
        let mut cheer = |id: &PlayerId, seconds: f64| {
            self.hunters.get_mut(id).map(|actor| actor.cheering_until = now + seconds)
        };
        match event {
            &Event::Caught { player, korok, position, .. } => {
                cheer(&player, DANCE_SECONDS);
                let mut actor = Actor::new(korok.0.into(), &standing(position, 0.0));
                actor.cheering_until = f64::MAX;
                self.dances.push(Dance {
                    korok,
                    actor,
                    catcher: player,
                    found_at: position,
                    position,
                    began: now,
                });
            }
            Event::Phase(Phase::Results(outcome)) => {
                outcome.winner().map(|(id, _)| cheer(id, VICTORY_SECONDS));
            }
            _ => {}
        }
    }

    pub(crate) fn describe(&mut self, cast: &Cast, camera: Camera, time: Time) -> Frame {
        let night = Daylight::at(cast.hour as f32).night;
        let mut frame = Frame {
            camera,
            hour: cast.hour as f32,
            seconds: time.now,
            is_underwater: camera.position.y < 0.0 && self.world.height(camera.position.xz()) < 0.0,
            figures: Vec::new(),
            motes: effects::fireflies(camera.position, night, time.now, &self.world).collect(),
            footsteps: Vec::new(),
        };
        self.hunters.retain(|id, _| cast.hunters.iter().any(|hunter| hunter.0 == *id));
        self.koroks.retain(|id, _| cast.koroks.iter().any(|korok| korok.0 == *id));

        for (id, pose, colour) in &cast.hunters {
            let actor = self.hunters.entry(*id).or_insert_with(|| Actor::new(id.0.into(), pose));
            let is_only_a_shadow =
                (pose.position + DVec3::Y * 1.3).distance(camera.position) < TOO_NEAR_METRES;
            frame.figures.push(Figure {
                is_only_a_shadow,
                ..actor.hunter(pose, PALETTE.player(*colour), time)
            });
            frame.footsteps.push(pose.position);
        }
        for (id, pose) in &cast.koroks {
            let actor = self.koroks.entry(*id).or_insert_with(|| Actor::new(id.0.into(), pose));
            frame.figures.push(actor.korok(*id, pose, time));
            frame.footsteps.push(pose.position);
            let spirit = PALETTE.land["spirit"].0;
            frame.motes.push(Mote::glow(pose.position + DVec3::Y * 0.6, 1.7, spirit, 0.9 * night));
        }
        self.dances.retain(|dance| time.now - dance.began < DANCE_SECONDS + effects::PUFF_SECONDS);
        self.dances.iter_mut().for_each(|dance| dance.show(cast, time, &mut frame));
        frame
    }
}

impl Dance {
    /// The catcher is running at ten metres a second, so the korok flies along in front of them.
    fn show(&mut self, cast: &Cast, time: Time, frame: &mut Frame) {
        let (age, whim) = (time.now - self.began, u64::from(self.korok.0));
        frame.motes.extend(effects::puff(self.found_at + DVec3::Y * 0.5, age, whim));
        frame.motes.extend(effects::puff(
            self.position + DVec3::Y * 0.5,
            age - DANCE_SECONDS + 0.1,
            !whim,
        ));
        let catcher = cast.hunters.iter().find(|hunter| hunter.0 == self.catcher);
        let Some((_, catcher, _)) = catcher.filter(|_| age < DANCE_SECONDS) else { return };

        let ahead = heading(catcher.yaw);
        let level = ahead * DANCE_PLACE.x + ahead.perp() * DANCE_PLACE.y;
        let stage = catcher.position + DVec3::new(level.x, DANCE_PLACE.z, level.y);
        self.position = self.found_at.lerp(stage, smoothstep(0.0, 0.3, age));
        let spin = std::f64::consts::TAU * smoothstep(0.0, 0.45, age);
        let pose = standing(self.position, yaw_of((catcher.position - self.position).xz()) + spin);
        let scale = smoothstep(DANCE_SECONDS, DANCE_SECONDS - 0.15, age) as f32;
        frame.figures.push(Figure { scale, ..self.actor.korok(self.korok, &pose, time) });
    }
}
