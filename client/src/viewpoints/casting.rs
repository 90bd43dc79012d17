//! Who stands in each view, and how the camera frames them.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{direction_to_yaw, yaw_to_direction},
    protocol::{Cue, HidingKind, KorokId, PlayerId},
    session::Pose,
    world::{PropKind, World},
};

use super::{Outlook, StagedScene, ViewName, stand_at};
use crate::scene::{Camera, SceneContents};

/// How far off the cues stand in the view of them.
const CUES_METRES: f64 = 30.0;

pub(super) fn stage(
    view: ViewName,
    outlook: &Outlook,
    hour: Option<f64>,
    world: &World,
) -> StagedScene {
    let &Outlook {
        eye, yaw, skyline, ..
    } = outlook;
    let mut cast = SceneContents {
        hour: hour.unwrap_or(view.hour()),
        ..SceneContents::default()
    };
    let posed = |ahead, right, turn| posed(eye, yaw, (ahead, right, turn), world);
    let portrait = |subject: DVec3, height: f64| {
        let position = eye.with_y(subject.y.max(eye.y - 1.2) + height + 0.25);
        let pitch =
            ((subject.y + height - position.y) / position.xz().distance(subject.xz())).atan();
        Camera {
            field_of_view: 0.68,
            ..Camera::new(position, yaw, pitch)
        }
    };
    let pitch = match view {
        ViewName::Forest => 0.1,
        ViewName::Night => 0.17,
        ViewName::Vista => -0.08,
        _ => (0.6 * skyline).clamp(-0.05, 0.2),
    };
    let mut camera = Camera::new(eye, yaw, pitch);
    match view {
        ViewName::Hunter => {
            cast.hunters.push((PlayerId(1), posed(3.6, -0.3, 0.45), 0));
            camera = portrait(cast.hunters[0].1.position, 1.1);
        }
        ViewName::Korok => {
            let troupe = [
                (2.7, 0.0, 0.1),
                (3.5, -1.15, 0.4),
                (3.4, 1.1, -0.4),
                (4.8, 2.4, -0.2),
            ];
            cast.koroks = (0..)
                .map(KorokId)
                .zip(troupe.map(|it| posed(it.0, it.1, it.2)))
                .collect();
            camera = portrait(cast.koroks[0].1.position, 0.65);
        }
        ViewName::Cues => {
            let props = world.props_near(eye.xz() + yaw_to_direction(yaw) * CUES_METRES);
            let cue = |(id, (kind, place)): (u32, (HidingKind, Option<DVec3>))| {
                Some(Cue {
                    id: KorokId(id),
                    kind,
                    place: place?,
                    worker: None,
                    progress: 0,
                })
            };
            let bush = props
                .iter()
                .filter(|it| it.kind == PropKind::Bush)
                .map(|it| it.position);
            let bush = bush.max_by_key(|it| {
                ((it - eye).xz().normalize().dot(yaw_to_direction(yaw)) + 1.0).to_bits()
            });
            let at = |right: f64| Some(posed(CUES_METRES, right, 0.0).position);
            let kinds = [
                (HidingKind::Trail, at(-9.0)),
                (HidingKind::Summit, at(9.0)),
                (HidingKind::Bush, bush),
            ];
            cast.cues = (1..).zip(kinds).filter_map(cue).collect();
            cast.koroks.push((KorokId(0), posed(CUES_METRES, 0.0, 0.0)));
        }
        ViewName::Night => cast.koroks.push((KorokId(1), posed(9.0, 3.5, 0.4))),
        _ => {}
    }
    StagedScene {
        camera,
        contents: cast,
    }
}

/// Behind the menu: a hunter and some koroks in the first clearing, with room at their left.
pub(crate) fn menu_backdrop(world: &World, colour: u8) -> StagedScene {
    let StagedScene {
        camera,
        contents: cast,
    } = stand_at(world.clearing(0), Some(16.3), world);
    let (eye, yaw) = (camera.position, camera.bearing_of(DVec3::NEG_Z));
    let posed = |ahead, right, turn| posed(eye, yaw, (ahead, right, turn), world);
    let hunter = posed(4.6, 0.8, -0.3);
    let koroks = vec![
        (KorokId(1), posed(4.9, -0.55, 0.5)),
        (KorokId(2), posed(6.0, 2.7, -0.5)),
    ];
    let camera = Camera::new(
        eye.with_y(hunter.position.y.max(eye.y - 1.4) + 1.3),
        yaw,
        -0.02,
    );
    let cast = SceneContents {
        hunters: vec![(PlayerId(1), hunter, colour)],
        koroks,
        ..cast
    };
    StagedScene {
        camera: Camera {
            field_of_view: 0.8,
            ..camera
        },
        contents: cast,
    }
}

/// Someone so far ahead and to the right of an eye, and turned so far from facing it.
fn posed(eye: DVec3, yaw: f64, (ahead, right, turn): (f64, f64, f64), world: &World) -> Pose {
    let offset = yaw_to_direction(yaw) * ahead + yaw_to_direction(yaw).perp() * right;
    Pose::standing(
        world.ground_point(eye.xz() + offset),
        direction_to_yaw(-offset) + turn,
    )
}
