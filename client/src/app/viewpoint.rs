//! Where the camera is in a game: at the player's eyes or behind them, flying, or with someone
//! else.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::direction_to_yaw,
    movement::{EYE_HEIGHT, Stance},
    protocol::{PlayerId, Scoreboard},
    session::View,
    world::World,
};

use crate::{
    input::Controls,
    scene::{Camera, CameraRig},
    settings::Settings,
};

/// How far behind a followed player the camera starts, in notches of the wheel.
const FOLLOWING_NOTCHES: f64 = -5.0;
/// How far away a marker can be put, in metres.
const POINTING_METRES: u32 = 700;

#[derive(Default)]
pub(super) struct Viewpoint {
    pub slide: CameraRig,
    /// Whom a spectator is following.
    pub following: Option<PlayerId>,
    /// As of the last frame, if there has been one.
    last: Option<(Stance, Camera)>,
}

impl Viewpoint {
    pub(super) fn is_flying(&self) -> bool {
        self.last
            .is_some_and(|(stance, _)| stance == Stance::Flying)
    }

    /// Goes through the other players in turn, and after the last back to flying freely.
    pub(super) fn follow_the_next(&mut self, me: PlayerId, board: &Scoreboard) {
        let mut others = board
            .players
            .keys()
            .copied()
            .filter(|&id| id != me && board.is_present(id));
        self.following = others.find(|&id| Some(id) > self.following);
        self.slide.reset_to(FOLLOWING_NOTCHES);
    }

    /// The first ground, water or rock in the middle of the picture, unless that is sky.
    pub(super) fn aim(&self, world: &World) -> Option<DVec3> {
        let camera = self.last?.1;
        let ahead = camera.rotation.as_dquat() * DVec3::NEG_Z;
        let mut along =
            (2..POINTING_METRES).map(|metres| camera.position + ahead * f64::from(metres));
        let floor = if camera.position.y > 0.0 {
            0.0
        } else {
            f64::MIN
        };
        along.find(|at| {
            at.y < world.terrain().height(at.xz()).max(floor)
                || (at.distance(camera.position) < 100.0 && world.overlaps_sphere(*at, 0.5))
        })
    }

    pub(super) fn camera(
        &mut self,
        controls: &mut Controls,
        (board, view, world): (&Scoreboard, &View, &World),
        settings: &Settings,
        elapsed: f64,
    ) -> Camera {
        // Someone who has just been put in the clearing faces the others across it.
        let (was, stance) = (self.last.map(|(stance, _)| stance), view.me.stance);
        if was.is_none() || (stance == Stance::Frozen && was != Some(stance)) {
            (controls.yaw, controls.pitch) = (
                direction_to_yaw(board.clearing - view.me.position.xz()),
                0.0,
            );
        }
        controls.turn_by_keys_and_stick(elapsed / self.slide.zoom(), settings.look_gain());
        self.following
            .take_if(|id| stance != Stance::Flying || !board.is_present(*id));

        let look = (controls.yaw, controls.pitch);
        let elapsed = if settings.reduced_motion {
            f64::INFINITY
        } else {
            elapsed
        };
        let camera = match view
            .players
            .iter()
            .find(|(id, _)| Some(*id) == self.following)
        {
            Some((_, pose)) => self.slide.update(pose.position, look, elapsed, world),
            None if stance == Stance::Flying => {
                self.slide.reset_to(if self.following.is_some() {
                    FOLLOWING_NOTCHES
                } else {
                    0.0
                });
                Camera::new(view.me.position + DVec3::Y * EYE_HEIGHT, look.0, look.1)
            }
            None => self.slide.update(view.me.position, look, elapsed, world),
        };
        let camera =
            camera.with_base_field_of_view(f32::from(settings.field_of_view_degrees).to_radians());
        self.last.insert((stance, camera)).1
    }
}
