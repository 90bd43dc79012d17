//! Places the characters and cues of each view, and aims the camera at them.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{direction_to_yaw, yaw_to_direction},
    protocol::{Cue, Hat, HidingKind, KorokId, PlayerId},
    session::Pose,
    world::{PropKind, World},
};

use super::{StagedScene, candidate::ViewpointCandidate, puzzles, stand_at, view_name::ViewName};
use crate::{
    frame::Camera,
    scene::{SceneContents, SceneHunter},
};

const PORTRAIT_FIELD_OF_VIEW: f32 = 0.68;
/// The height above a hunter's feet that their portrait is aimed at.
const HUNTER_AIM_HEIGHT_METRES: f64 = 1.1;
/// The height above a korok's feet that its portrait is aimed at.
const KOROK_AIM_HEIGHT_METRES: f64 = 0.65;
/// How far from the camera the cues stand in the `cues` view.
const CUES_AHEAD_METRES: f64 = 30.0;
/// How far to each side of the korok the flower and the pinwheel stand in the `cues` view.
const CUES_SPACING_METRES: f64 = 9.0;
/// The height of the camera above the bed in the `underwater` view.
const DIVER_HEIGHT_METRES: f64 = 1.9;
const MENU_HOUR: f64 = 16.3;
const MENU_FIELD_OF_VIEW: f32 = 0.8;
const MENU_PITCH: f64 = -0.02;

/// Fills in a view's characters and cues, in front of the camera that the search chose.
pub(super) fn stage(
    view: ViewName,
    candidate: &ViewpointCandidate,
    hour: Option<f64>,
    world: &World,
) -> StagedScene {
    let &ViewpointCandidate { eye, yaw, .. } = candidate;
    let layout = ShotLayout { eye, yaw, world };
    let mut camera = Camera::new(eye, yaw, view.pitch(candidate.skyline_slope));
    let mut contents = SceneContents {
        hour: hour.unwrap_or(view.default_hour()),
        ..SceneContents::default()
    };
    match view {
        ViewName::Hunter => {
            let hunter = layout.pose(3.6, -0.3, 0.45);
            contents.hunters = vec![SceneHunter::new(PlayerId(1), hunter, 0)];
            camera = layout.portrait_camera(hunter.position, HUNTER_AIM_HEIGHT_METRES);
        }
        ViewName::Outfits => {
            let in_row = |colour: u8| {
                let pose = layout.pose(
                    6.8,
                    1.3 * (f64::from(colour) - 2.5),
                    0.5 * f64::from(colour) - 0.6,
                );
                SceneHunter::new(PlayerId(colour.into()), pose, colour)
            };
            contents.hunters = (0..=Hat::Antlers as u8).map(in_row).collect();
            camera = layout.portrait_camera(
                layout.pose(6.8, 0.0, 0.0).position,
                HUNTER_AIM_HEIGHT_METRES,
            );
        }
        ViewName::Korok => {
            let nearest = layout.pose(2.7, 0.0, 0.1);
            contents.koroks = vec![
                (KorokId(0), nearest),
                (KorokId(1), layout.pose(3.5, -1.15, 0.4)),
                (KorokId(2), layout.pose(3.4, 1.1, -0.4)),
                (KorokId(3), layout.pose(4.8, 2.4, -0.2)),
            ];
            camera = layout.portrait_camera(nearest.position, KOROK_AIM_HEIGHT_METRES);
        }
        ViewName::Cues => {
            contents.cues = layout.sample_cues();
            contents.koroks = vec![(KorokId(0), layout.pose(CUES_AHEAD_METRES, 0.0, 0.0))];
        }
        ViewName::Puzzles => {
            puzzles::stage(&mut contents, |ahead, right| {
                layout.pose(ahead, right, 0.0).position
            });
            camera = Camera::new(eye + DVec3::Y * 3.0, yaw, -0.08);
        }
        ViewName::Underwater => camera.position.y = world.height(eye.xz()) + DIVER_HEIGHT_METRES,
        ViewName::Night => contents.koroks = vec![(KorokId(1), layout.pose(9.0, 3.5, 0.4))],
        _ => {}
    }
    StagedScene { camera, contents }
}

/// The scene behind the menu: a hunter and two koroks in the first clearing, with room for the menu
/// on their left.
pub(crate) fn menu_backdrop(world: &World, hunter_colour: u8) -> StagedScene {
    let StagedScene {
        camera,
        mut contents,
    } = stand_at(world.clearing(0), Some(MENU_HOUR), world);
    let eye = camera.position;
    // A yaw of zero faces -Z, so the bearing of -Z is the camera's own yaw.
    let yaw = camera.bearing_of(DVec3::NEG_Z);
    let layout = ShotLayout { eye, yaw, world };

    let hunter = layout.pose(4.6, 0.8, -0.3);
    contents.hunters = vec![SceneHunter::new(PlayerId(1), hunter, hunter_colour)];
    contents.koroks = vec![
        (KorokId(1), layout.pose(4.9, -0.55, 0.5)),
        (KorokId(2), layout.pose(6.0, 2.7, -0.5)),
    ];
    let camera_height = hunter.position.y.max(eye.y - 1.4) + 1.3;
    let camera = Camera {
        field_of_view: MENU_FIELD_OF_VIEW,
        ..Camera::new(eye.with_y(camera_height), yaw, MENU_PITCH)
    };
    StagedScene { camera, contents }
}

/// Places things on the ground, relative to an eye and the way that it faces.
struct ShotLayout<'a> {
    eye: DVec3,
    yaw: f64,
    world: &'a World,
}

impl ShotLayout<'_> {
    /// A standing character, turned by `turn_radians` away from facing the eye.
    fn pose(&self, ahead_metres: f64, right_metres: f64, turn_radians: f64) -> Pose {
        let ahead = yaw_to_direction(self.yaw);
        let offset = ahead * ahead_metres + ahead.perp() * right_metres;
        let feet = self.world.ground_point(self.eye.xz() + offset);
        Pose::standing(feet, direction_to_yaw(-offset) + turn_radians)
    }

    /// A camera with a narrow view, which looks down a little at a point above a subject's feet.
    fn portrait_camera(&self, feet: DVec3, aim_height_metres: f64) -> Camera {
        let floor = feet.y.max(self.eye.y - 1.2);
        let position = self.eye.with_y(floor + aim_height_metres + 0.25);
        let rise = feet.y + aim_height_metres - position.y;
        let pitch = (rise / position.xz().distance(feet.xz())).atan();
        Camera {
            field_of_view: PORTRAIT_FIELD_OF_VIEW,
            ..Camera::new(position, self.yaw, pitch)
        }
    }

    /// A trail's flower, a summit's pinwheel and, if a bush grows near them, a bush's cue.
    fn sample_cues(&self) -> Vec<Cue<DVec3>> {
        let cue = |id: u32, kind: HidingKind, position: DVec3| Cue {
            id: KorokId(id),
            kind,
            place: position,
            worker: None,
            progress: 0,
        };
        let left = self.pose(CUES_AHEAD_METRES, -CUES_SPACING_METRES, 0.0);
        let right = self.pose(CUES_AHEAD_METRES, CUES_SPACING_METRES, 0.0);
        let mut cues = vec![
            cue(1, HidingKind::Trail, left.position),
            cue(2, HidingKind::Summit, right.position),
        ];
        if let Some(bush) = self.most_central_bush() {
            cues.push(cue(3, HidingKind::Bush, bush));
        }
        cues
    }

    /// Of the bushes near the cues, the one that is closest to straight ahead.
    fn most_central_bush(&self) -> Option<DVec3> {
        let ahead = yaw_to_direction(self.yaw);
        let alignment = |position: DVec3| (position - self.eye).xz().normalize().dot(ahead);
        let props = self
            .world
            .props_near(self.eye.xz() + ahead * CUES_AHEAD_METRES);
        props
            .iter()
            .filter(|prop| prop.kind == PropKind::Bush)
            .map(|bush| bush.position)
            .max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)))
    }
}
