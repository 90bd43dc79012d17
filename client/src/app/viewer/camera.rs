//! The viewer's camera, which circles a player or flies free.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::angle_difference, movement::view_rotation, protocol::PlayerId, replay::Replay,
    session::Pose, world::World,
};

use crate::{frame::Camera, input::Controls, scene::CameraRig, settings::Settings};

const FOLLOWING_NOTCHES: f64 = -6.0;
const FIRST_PITCH: f64 = -0.05;
/// The camera looks this much lower than the game's, to show its player above the controls.
const FRAMING_PITCH: f64 = -0.2;
/// How quickly the camera swings round behind a player who turns.
const SWING_PER_SECOND: f64 = 2.0;
const FLY_SPEED: f64 = 22.0;
const METRES_PER_NOTCH: f64 = 4.0;
const MIN_HEIGHT_METRES: f64 = 0.4;

pub(in crate::app) struct ViewerCamera {
    /// While a player is followed, the yaw of these is measured from that player's heading.
    pub controls: Controls,
    followed: Option<u16>,
    heading: f64,
    rig: CameraRig,
    position: DVec3,
}

impl ViewerCamera {
    pub(super) fn new(replay: &Replay, world: &World) -> Self {
        let mut camera = Self {
            controls: Controls::default(),
            followed: None,
            heading: 0.0,
            rig: CameraRig::default(),
            position: world.ground_point(replay.header.clearing()) + DVec3::new(0.0, 3.0, 12.0),
        };
        camera.follow((!replay.players.is_empty()).then_some(0));
        camera
    }

    pub(super) fn followed(&self) -> Option<u16> {
        self.followed
    }

    /// Follows a player or, with none, flies on from where the camera is.
    pub(super) fn follow(&mut self, player: Option<u16>) {
        if player.is_some() {
            self.controls.yaw = 0.0;
            self.controls.pitch = FIRST_PITCH;
            self.rig.reset_to(FOLLOWING_NOTCHES);
        } else if self.followed.is_some() {
            self.controls.pitch += FRAMING_PITCH;
            self.controls.yaw += std::mem::take(&mut self.heading);
        }
        self.followed = player;
    }

    pub(super) fn turn(&mut self, counts: DVec2) {
        self.controls.turn_by_mouse(counts);
    }

    pub(super) fn scroll(&mut self, notches: f64) {
        match self.followed {
            Some(_) => self.rig.scroll(notches),
            None => {
                self.position += view_rotation(self.controls.yaw, self.controls.pitch)
                    * DVec3::NEG_Z
                    * notches
                    * METRES_PER_NOTCH;
            }
        }
    }

    /// Moving sets the camera free. It waits where it is for a player whose position is not known.
    pub(super) fn update(
        &mut self,
        players: &[(PlayerId, Pose)],
        world: &World,
        settings: &Settings,
        delta_seconds: f64,
    ) -> Camera {
        self.controls
            .turn_by_keys_and_stick(delta_seconds, settings.look_gain());
        let input = self.controls.input();
        if input.stick != [0, 0] {
            self.follow(None);
        }
        let pitch = self.controls.pitch;
        let followed = players
            .iter()
            .find(|(id, _)| Some(id.0) == self.followed.map(u32::from));
        if let Some((_, pose)) = followed {
            self.heading += angle_difference(self.heading, pose.yaw)
                * (1.0 - (-SWING_PER_SECOND * delta_seconds).exp());
            let yaw = self.heading + self.controls.yaw;
            self.position = self
                .rig
                .update(pose.position, yaw, pitch, delta_seconds, world)
                .position;
            return Camera::new(self.position, yaw, pitch + FRAMING_PITCH);
        }

        let yaw = self.heading + self.controls.yaw;
        let [right, forward] = input.stick.map(|axis| f64::from(axis) / f64::from(i8::MAX));
        let rise = DVec3::Y * (f64::from(input.jump) - f64::from(input.sink));
        self.position += (view_rotation(yaw, pitch) * DVec3::new(right, 0.0, -forward) + rise)
            * FLY_SPEED
            * delta_seconds;
        self.position.y = self
            .position
            .y
            .max(world.height(self.position.xz()) + MIN_HEIGHT_METRES);
        Camera::new(self.position, yaw, pitch)
    }
}
