//! Session, camera and animation in; a plain description of one frame out.

mod actors;
mod camera;
mod cues;
mod dance;
mod effects;
mod frame;

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use korok_assets::{daylight::Daylight, palette::PALETTE};
use korok_shared::{
    math::{smoothstep, yaw_to_direction},
    movement::{EYE_HEIGHT, Stance},
    protocol::{Cue, Event, Hint, KorokId, PlayerId, RacePhase, Scoreboard},
    session::{Pose, View},
    world::{PropKind, World},
};

use actors::Actor;
pub(crate) use actors::{FrameTime, stride_length_metres};
pub(crate) use camera::{Camera, CameraRig};
use cues::Cues;
pub(crate) use dance::DANCE_SECONDS;
use dance::Dance;
pub(crate) use frame::Frame;
use frame::{PosedModel, PropOffset};

const VICTORY_SECONDS: f64 = 8.0;
const SHOUT_SECONDS: f64 = 0.6;
const CHAT_SECONDS: f64 = 1.8;
/// A hunter whose head is this near the camera would fill the view, and is not drawn.
const TOO_NEAR_METRES: f64 = 0.75;
/// How near a korok or a cue, and a friend, draws a hunter's eye, in metres.
const INTEREST_METRES: (f64, f64) = (22.0, 9.0);
/// This near a cue, in metres, the wind has done its job and would only be in the way.
const ARRIVED_METRES: f64 = 12.0;
/// How high a stone is lifted, in metres.
const LIFT_METRES: f64 = 1.25;

/// Who and what there is to show.
#[derive(Default)]
pub(crate) struct SceneContents {
    pub hour: f64,
    /// Game time.
    pub game_time_seconds: f64,
    /// Each with an index into the palette's player colours. The player's own is first.
    pub hunters: Vec<(PlayerId, Pose, u8)>,
    pub koroks: Vec<(KorokId, Pose)>,
    pub cues: Vec<Cue<DVec3>>,
    /// For the player.
    pub hint: Option<Hint>,
}

impl SceneContents {
    pub(crate) fn from_view(board: &Scoreboard, me: (PlayerId, Pose), view: &View) -> Self {
        let everyone = std::iter::once(&me).chain(&view.players);
        let coloured =
            |&(id, pose): &(PlayerId, Pose)| Some((id, pose, board.players.get(&id)?.colour));
        Self {
            hour: board.hour_of_day(view.seconds),
            game_time_seconds: view.seconds,
            hunters: everyone.filter_map(coloured).collect(),
            koroks: view.koroks.clone(),
            cues: view.cues.clone(),
            hint: view.hint,
        }
    }
}

pub(crate) struct Scene {
    world: World,
    hunters: BTreeMap<PlayerId, Actor>,
    koroks: BTreeMap<KorokId, Actor>,
    cues: Cues,
    dances: Vec<Dance>,
}

impl Scene {
    pub(crate) fn new(world: World) -> Self {
        Self {
            world,
            hunters: BTreeMap::new(),
            koroks: BTreeMap::new(),
            cues: Cues::default(),
            dances: Vec::new(),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn handle_event(&mut self, event: &Event, now: f64) {
        match event {
            &Event::Found {
                player,
                korok,
                position,
            }
            | &Event::Caught {
                player,
                korok,
                position,
                ..
            } => {
                self.cheer_until(player, now + DANCE_SECONDS);
                match self.dances.iter_mut().find(|dance| dance.korok == korok) {
                    Some(dance) => dance.catcher = player,
                    None => self.dances.push(Dance::new(korok, player, position, now)),
                }
            }
            Event::Phase(RacePhase::Results(outcome)) => {
                outcome
                    .winner()
                    .into_iter()
                    .for_each(|(id, _)| self.cheer_until(*id, now + VICTORY_SECONDS));
            }
            Event::Shouted(id) => self.talk(*id, now + SHOUT_SECONDS),
            Event::Said(Some(id), _) => self.talk(*id, now + CHAT_SECONDS),
            _ => {}
        }
    }

    fn talk(&mut self, id: PlayerId, until: f64) {
        self.hunters
            .get_mut(&id)
            .into_iter()
            .for_each(|actor| actor.talking_until = until);
    }

    /// Has a hunter cheer until the given time.
    pub(crate) fn cheer_until(&mut self, id: PlayerId, until: f64) {
        self.hunters
            .get_mut(&id)
            .into_iter()
            .for_each(|actor| actor.cheering_until = until);
    }

    pub(crate) fn build_frame(
        &mut self,
        cast: &SceneContents,
        camera: Camera,
        time: FrameTime,
    ) -> Frame {
        let night = Daylight::at(cast.hour as f32).night;
        let mut frame = Frame {
            camera,
            hour: cast.hour as f32,
            night,
            world: self.world.clone(),
            time_seconds: time.now_seconds,
            weather_time_seconds: time.now_seconds,
            is_underwater: camera.position.y < 0.0 && self.world.height(camera.position.xz()) < 0.0,
            models: Vec::new(),
            particles: effects::fireflies(camera.position, night, time.now_seconds, &self.world)
                .collect(),
            trample_positions: Vec::new(),
            prop_offsets: Vec::new(),
        };
        self.show_hunters(cast, time, &mut frame);
        self.koroks
            .retain(|id, _| cast.koroks.iter().any(|korok| korok.0 == *id));
        for (id, pose) in &cast.koroks {
            let actor = self
                .koroks
                .entry(*id)
                .or_insert_with(|| Actor::new(id.0.into(), pose));
            frame.models.push(actor.korok(*id, pose, time));
            frame.trample_positions.push(pose.position);
            frame.halo(pose.position + DVec3::Y * 0.6, 1.7);
            cues::shed_leaves(*id, pose.position, 0.9, 0.1, time.now_seconds, &mut frame);
        }
        self.cues.show(
            &cast.cues,
            cast.game_time_seconds,
            time,
            &self.world,
            &mut frame,
        );
        self.dances.retain(|dance| !dance.is_over(time.now_seconds));
        self.dances
            .iter_mut()
            .for_each(|dance| dance.show(cast, time, &mut frame));
        if let (Some(hint), Some((_, me, _))) = (cast.hint, cast.hunters.first())
            && cast
                .cues
                .iter()
                .all(|cue| cue.place.distance(me.position) > ARRIVED_METRES)
        {
            frame
                .particles
                .extend(effects::guiding_leaves(me, hint.yaw(), time.now_seconds));
        }
        frame
    }

    fn show_hunters(&mut self, cast: &SceneContents, time: FrameTime, frame: &mut Frame) {
        self.hunters
            .retain(|id, _| cast.hunters.iter().any(|hunter| hunter.0 == *id));
        for (index, (id, pose, colour)) in cast.hunters.iter().enumerate() {
            let held = self
                .world
                .interactable_near(pose.position)
                .filter(|_| pose.stance == Stance::Working);
            let interest = held
                .map(|prop| prop.position)
                .or_else(|| self.interest(cast, index));
            let actor = self
                .hunters
                .entry(*id)
                .or_insert_with(|| Actor::new(id.0.into(), pose));
            let head = pose.position + DVec3::Y * EYE_HEIGHT;
            let is_only_a_shadow = head.distance(frame.camera.position) < TOO_NEAR_METRES;

            let hunter = actor.hunter(pose, PALETTE.player_colour(*colour), interest, time);
            frame.models.extend(actor.glider(&hunter, time));
            frame.models.push(PosedModel {
                is_shadow_only: is_only_a_shadow,
                ..hunter
            });
            frame.trample_positions.push(pose.position);
            frame.prop_offsets.extend(held.map(|prop| match prop.kind {
                PropKind::Stone => {
                    let lift = LIFT_METRES * smoothstep(0.5, 2.0, actor.seconds_at_work);
                    PropOffset {
                        lift_metres: lift as f32,
                        ..PropOffset::shiver(prop.position, 0.25, time.now_seconds)
                    }
                }
                _ => PropOffset::shiver(prop.position, 1.5, time.now_seconds),
            }));
        }
    }

    /// What a hunter's eyes go to: a korok or its cue, else the way of a hint, else a friend.
    fn interest(&self, cast: &SceneContents, index: usize) -> Option<DVec3> {
        let here = cast.hunters[index].1.position;
        let nearest = |places: &mut dyn Iterator<Item = DVec3>, metres: f64| {
            places
                .filter(|at| at.distance(here) < metres)
                .min_by_key(|at| at.distance(here).to_bits())
        };
        let koroks = cast.koroks.iter().map(|(_, pose)| pose.position);
        let dancers = self.dances.iter().map(|dance| dance.position);
        let mut koroks = koroks
            .chain(dancers)
            .chain(cast.cues.iter().map(|cue| cue.place));
        let others = cast
            .hunters
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != index);
        let mut friends = others.map(|(_, (_, pose, _))| pose.position + DVec3::Y * 0.7);
        let hinted = cast.hint.filter(|_| index == 0).map(|hint| {
            let way = yaw_to_direction(hint.yaw()) * 20.0;
            here + DVec3::new(way.x, 1.0, way.y)
        });
        nearest(&mut koroks, INTEREST_METRES.0)
            .or(hinted)
            .or_else(|| nearest(&mut friends, INTEREST_METRES.1))
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::world::Seed;

    use super::*;

    /// The face of a hunter who faces -Z, once it has settled.
    fn face(
        adjust: impl Fn(&mut SceneContents, DVec3),
        event: Option<Event>,
    ) -> frame::FacialExpression {
        let world = World::new(&Seed::from(1));
        let feet = world.ground_point(world.clearing(0));
        let mut cast = SceneContents {
            hunters: vec![(PlayerId(1), Pose::standing(feet, 0.0), 0)],
            ..SceneContents::default()
        };
        adjust(&mut cast, feet);
        let (mut scene, camera) = (Scene::new(world), Camera::new(feet + 5.0, 0.0, 0.0));
        scene.build_frame(
            &cast,
            camera,
            FrameTime {
                now_seconds: 0.0,
                delta_seconds: 1.0,
            },
        );
        event.inspect(|event| scene.handle_event(event, 1.0));
        scene
            .build_frame(
                &cast,
                camera,
                FrameTime {
                    now_seconds: 1.1,
                    delta_seconds: 1.0,
                },
            )
            .models[0]
            .face
    }

    #[test]
    fn the_eyes_go_to_a_korok_a_friend_or_the_way_of_a_hint() {
        let beside = |feet: DVec3, x: f64| Pose::standing(feet + DVec3::new(x, 0.0, -3.0), 0.0);
        assert_eq!(face(|_, _| {}, None).gaze.x, 0.0);
        assert!(
            face(
                |cast, feet| cast.koroks.push((KorokId(1), beside(feet, 3.0))),
                None
            )
            .gaze
            .x > 0.3
        );
        assert!(
            face(
                |cast, feet| cast.hunters.push((PlayerId(2), beside(feet, -3.0), 0)),
                None
            )
            .gaze
            .x < -0.3
        );
        assert!(
            face(|cast, _| cast.hint = Some(Hint::from_yaw(0.8)), None)
                .gaze
                .x
                < -0.3
        );
    }

    #[test]
    fn the_mouth_opens_for_a_shout_and_for_chat() {
        assert!(
            face(
                |_, _| {},
                Some(Event::Said(Some(PlayerId(1)), "hi".parse().unwrap()))
            )
            .mouth
                > 0.3
        );
        assert_eq!(face(|_, _| {}, None).mouth, 0.0);
        assert!(face(|_, _| {}, Some(Event::Shouted(PlayerId(1)))).mouth > 0.3);
    }
}
