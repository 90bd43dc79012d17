//! Places the camera in a game: at the player's eyes or behind them, flying, or following another
//! player.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{direction_to_yaw, smoothstep},
    movement::{EYE_HEIGHT, Stance},
    protocol::{PlayerId, Scoreboard},
    session::View,
    world::World,
};

use crate::{frame::Camera, input::Controls, scene::CameraRig, settings::Settings};

/// How far behind a followed player the camera starts, in notches of the wheel.
const FOLLOWING_NOTCHES: f64 = -5.0;
/// The range within which a marker can be placed. It is ray marched in steps of a metre.
const AIM_RANGE_METRES: std::ops::Range<u32> = 2..700;
/// Props stop the ray only within this distance. Beyond it, only the ground and the sea do.
const AIM_PROP_RANGE_METRES: f64 = 100.0;
const AIM_RAY_RADIUS_METRES: f64 = 0.5;
/// The view widens by up to this much over these speeds, so that speed is felt.
const MAX_WIDENING_DEGREES: f64 = 14.0;
const WIDENING_SPEEDS: std::ops::Range<f64> = 10.5..24.0;

#[derive(Default)]
pub(super) struct GameCamera {
    pub rig: CameraRig,
    /// The player whom a spectator is following.
    pub followed_player: Option<PlayerId>,
    /// The local player's stance in the last frame, if there has been one.
    last_stance: Option<Stance>,
    widening_degrees: f64,
    /// The camera of the last frame, if there has been one.
    last_camera: Option<Camera>,
}

impl GameCamera {
    pub(super) fn is_flying(&self) -> bool {
        self.last_stance == Some(Stance::Flying)
    }

    /// Goes through the other players in turn, and after the last goes back to flying freely.
    pub(super) fn follow_next_player(&mut self, local_player: PlayerId, scoreboard: &Scoreboard) {
        let ids = scoreboard.players.keys().copied();
        let mut opponents = ids.filter(|&id| id != local_player && scoreboard.is_present(id));
        self.followed_player = opponents.find(|&id| Some(id) > self.followed_player);
        self.rig.reset_to(FOLLOWING_NOTCHES);
    }

    /// Stops following once the local player has landed, or the other has gone.
    pub(super) fn stop_following_if_impossible(&mut self, scoreboard: &Scoreboard, view: &View) {
        if let Some(id) = self.followed_player
            && (view.me.stance != Stance::Flying || !scoreboard.is_present(id))
        {
            self.followed_player = None;
        }
    }

    /// The first ground, water or prop in the middle of the picture, unless that is sky.
    pub(super) fn aim_point(&self, world: &World) -> Option<DVec3> {
        let camera = self.last_camera?;
        let forward = camera.rotation.as_dquat() * DVec3::NEG_Z;
        // The sea's surface stops the ray only from above.
        let lowest_surface = if camera.position.y > 0.0 {
            0.0
        } else {
            f64::MIN
        };
        for metres in AIM_RANGE_METRES {
            let point = camera.position + forward * f64::from(metres);
            let surface = world.terrain().height(point.xz()).max(lowest_surface);
            let is_near = point.distance(camera.position) < AIM_PROP_RANGE_METRES;
            if point.y < surface || (is_near && world.overlaps_sphere(point, AIM_RAY_RADIUS_METRES))
            {
                return Some(point);
            }
        }
        None
    }

    /// Turns the view by the look keys and the stick. Call this before [`Self::update`].
    pub(super) fn turn(
        &self,
        controls: &mut Controls,
        scoreboard: &Scoreboard,
        view: &View,
        settings: &Settings,
        delta_seconds: f64,
    ) {
        // A player who has just been put in the clearing faces the others across it.
        let was_just_frozen =
            view.me.stance == Stance::Frozen && self.last_stance != Some(Stance::Frozen);
        if self.last_stance.is_none() || was_just_frozen {
            controls.yaw = direction_to_yaw(scoreboard.clearing - view.me.position.xz());
            controls.pitch = 0.0;
        }
        controls.turn_by_keys_and_stick(delta_seconds / self.rig.zoom(), settings.look_gain());
    }

    /// Moves the camera for this frame, and returns it.
    pub(super) fn update(
        &mut self,
        controls: &Controls,
        view: &View,
        world: &World,
        settings: &Settings,
        aspect_ratio: f32,
        delta_seconds: f64,
    ) -> Camera {
        // With reduced motion the rig does not ease, but arrives at once.
        let easing_seconds = if settings.reduced_motion {
            f64::INFINITY
        } else {
            delta_seconds
        };
        let Controls { yaw, pitch, .. } = *controls;
        let followed = view
            .players
            .iter()
            .find(|(id, _)| Some(*id) == self.followed_player);

        let camera = if let Some((_, pose)) = followed {
            self.rig
                .update(pose.position, yaw, pitch, easing_seconds, world)
        } else if view.me.stance == Stance::Flying {
            // A followed player is not in the view until the server has begun to send them.
            let is_following = self.followed_player.is_some();
            self.rig
                .reset_to(if is_following { FOLLOWING_NOTCHES } else { 0.0 });
            let eyes = view.me.position + DVec3::Y * EYE_HEIGHT;
            Camera::new(eyes, yaw, pitch)
        } else {
            self.rig
                .update(view.me.position, yaw, pitch, easing_seconds, world)
        };

        let is_felt = !settings.reduced_motion && view.me.stance != Stance::Flying;
        let haste = smoothstep(
            WIDENING_SPEEDS.start,
            WIDENING_SPEEDS.end,
            view.me.velocity.xz().length(),
        );
        let wanted_degrees = if is_felt {
            MAX_WIDENING_DEGREES * haste
        } else {
            0.0
        };
        self.widening_degrees +=
            (wanted_degrees - self.widening_degrees) * (1.0 - (-4.0 * easing_seconds).exp());
        let field_of_view =
            (f32::from(settings.field_of_view_degrees) + self.widening_degrees as f32).to_radians();
        let camera = camera
            .with_base_field_of_view(field_of_view)
            .widened_if_upright(aspect_ratio);
        self.last_stance = Some(view.me.stance);
        self.last_camera = Some(camera);
        camera
    }
}
