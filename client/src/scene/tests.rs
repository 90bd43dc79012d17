//! Tests of how a hunter reacts to the scene and to events.

use korok_shared::{climate::Season, protocol::Hint, session::Pose, world::Seed};

use super::*;
use crate::frame::{FacialExpression, ParticleOrientation};

const HUNTER: PlayerId = PlayerId(1);

/// A scene with one hunter, who stands in the first clearing and faces -Z.
struct SceneFixture {
    scene: Scene,
    contents: SceneContents,
    feet: DVec3,
}

impl SceneFixture {
    fn new() -> Self {
        let world = World::new(&Seed::from(1));
        let feet = world.ground_point(world.clearing(0));
        Self {
            scene: Scene::new(world),
            contents: SceneContents {
                hunters: vec![SceneHunter::new(HUNTER, Pose::standing(feet, 0.0), 0)],
                ..SceneContents::default()
            },
            feet,
        }
    }

    /// Someone who stands three metres ahead of the hunter and `right_metres` to the side.
    fn pose_ahead(&self, right_metres: f64) -> Pose {
        Pose::standing(self.feet + DVec3::new(right_metres, 0.0, -3.0), 0.0)
    }

    /// The hunter's face once it has settled, a tenth of a second after any event.
    fn settled_face(mut self, event: Option<Event>) -> FacialExpression {
        self.frame_at(0.0);
        if let Some(event) = event {
            self.scene.handle_event(&event, 1.0);
        }
        self.frame_at(1.1).models[0].face
    }

    fn frame_at(&mut self, now_seconds: f64) -> Frame {
        let camera = Camera::new(self.feet + 5.0, 0.0, 0.0);
        let time = FrameTime {
            now_seconds,
            delta_seconds: 1.0,
        };
        self.scene.build_frame(&self.contents, camera, time)
    }
}

#[test]
fn a_hunter_alone_looks_straight_ahead_with_a_closed_mouth() {
    let face = SceneFixture::new().settled_face(None);
    assert_eq!(face.gaze.x, 0.0);
    assert_eq!(face.mouth, 0.0);
}

#[test]
fn a_hunter_looks_at_a_nearby_korok() {
    let mut fixture = SceneFixture::new();
    let on_the_right = fixture.pose_ahead(3.0);
    fixture.contents.koroks.push((KorokId(1), on_the_right));
    assert!(fixture.settled_face(None).gaze.x > 0.3);
}

#[test]
fn a_hunter_looks_at_a_nearby_opponent() {
    let mut fixture = SceneFixture::new();
    let on_the_left = fixture.pose_ahead(-3.0);
    fixture
        .contents
        .hunters
        .push(SceneHunter::new(PlayerId(2), on_the_left, 0));
    assert!(fixture.settled_face(None).gaze.x < -0.3);
}

#[test]
fn a_hunter_looks_in_the_direction_of_a_hint() {
    let mut fixture = SceneFixture::new();
    fixture.contents.hint = Some(Hint::from_yaw(0.8));
    assert!(fixture.settled_face(None).gaze.x < -0.3);
}

#[test]
fn the_mouth_opens_for_a_shout_and_for_chat() {
    let chat = Event::Said(Some(HUNTER), "hi".parse().unwrap());
    for event in [chat, Event::Shouted(HUNTER)] {
        assert!(SceneFixture::new().settled_face(Some(event)).mouth > 0.3);
    }
}

#[test]
fn a_hunter_leaves_footprints_in_snow_and_none_in_grass() {
    let prints_in = |season| {
        let mut fixture = SceneFixture::new();
        fixture.contents.season = season;
        fixture.frame_at(0.0);
        let ahead = fixture.scene.world.ground_point(fixture.feet.xz() + 3.0);
        fixture.contents.hunters[0].pose.position = ahead;
        let particles = fixture.frame_at(1.0).particles.into_iter();
        particles
            .filter(|particle| matches!(particle.orientation, ParticleOrientation::Decal { .. }))
            .count()
    };
    assert_eq!(prints_in(Season::Winter), 5);
    assert_eq!(prints_in(Season::Summer), 0);
}
