//! The live world behind the main menu: the player's hunter, in the clearing where their race would
//! start.

use glam::{DVec3, Quat};
use korok_assets::{
    album::AlbumKorok,
    model::{ModelId, Plaything},
};
use korok_shared::{
    protocol::KorokId,
    session::Pose,
    world::{Seed, World},
};

use crate::{
    frame::{Camera, Frame, FrameTime, PosedModel},
    scene::{Scene, SceneContents},
    settings::Settings,
    viewpoints::{self, StagedScene},
};

/// How far the camera drifts to either side.
const SWAY_RADIANS: f64 = 0.035;
/// The angular frequency of the drift.
const SWAY_RADIANS_PER_SECOND: f64 = 0.16;
/// How long the hunter cheers when it is given a new colour or outfit.
const CHEER_SECONDS: f64 = 1.4;

const STUMP_METRES: f64 = 0.6;
const PORTRAIT_SCALE: f32 = 1.2;

pub(super) struct MenuBackdrop {
    world: World,
    /// The scene, which is made when it is first drawn. A game that is started from the command
    /// line never needs it.
    scene: Option<(StagedScene, Scene)>,
}

impl MenuBackdrop {
    pub(super) fn random() -> Self {
        Self {
            world: World::new(&Seed::random()),
            scene: None,
        }
    }

    pub(super) fn seed(&self) -> &Seed {
        self.world.seed()
    }

    /// `subject` is the korok of the album that is shown in place of the hunter, and whether it has
    /// been found.
    pub(super) fn update(
        &mut self,
        settings: &Settings,
        subject: Option<(&'static AlbumKorok, bool)>,
        time: FrameTime,
        aspect_ratio: f32,
    ) -> Frame {
        let (staged, scene) = self.scene.get_or_insert_with(|| {
            let staged = viewpoints::menu_backdrop(&self.world, settings.colour);
            (staged, Scene::new(self.world.clone()))
        });
        for hunter in &mut staged.contents.hunters {
            let outfit = settings.outfit(settings.colour);
            if hunter.colour != settings.colour || hunter.outfit != outfit {
                hunter.outfit = outfit;
                hunter.colour = settings.colour;
                scene.cheer_until(hunter.id, time.now_seconds + CHEER_SECONDS);
            }
        }

        let sway = if settings.reduced_motion {
            0.0
        } else {
            SWAY_RADIANS * (time.now_seconds * SWAY_RADIANS_PER_SECOND).sin()
        };
        let camera = Camera {
            rotation: Quat::from_rotation_y(sway as f32) * staged.camera.rotation,
            ..staged.camera
        };
        let camera = camera.widened_if_upright(aspect_ratio);
        match subject.zip(staged.contents.hunters.first()) {
            Some(((korok, is_found), hunter)) => portrait(
                korok,
                is_found,
                hunter.pose,
                staged.contents.hour,
                scene,
                camera,
                time,
            ),
            None => scene.build_frame(&staged.contents, camera, time),
        }
    }
}

/// Shows a korok cheering on a stump, or only a heap of leaves there if it is still to be found.
fn portrait(
    korok: &'static AlbumKorok,
    is_found: bool,
    pose: Pose,
    hour: f64,
    scene: &mut Scene,
    camera: Camera,
    time: FrameTime,
) -> Frame {
    let top = Pose {
        position: pose.position + DVec3::Y * STUMP_METRES,
        ..pose
    };
    let id = KorokId(0);
    let contents = SceneContents {
        hour,
        named_koroks: vec![(id, korok)],
        podium_koroks: Vec::from_iter(is_found.then_some((id, top))),
        ..SceneContents::default()
    };
    let mut frame = scene.build_frame(&contents, camera, time);
    for model in frame
        .models
        .iter_mut()
        .filter(|model| model.model == ModelId::Korok)
    {
        model.scale = PORTRAIT_SCALE;
    }
    frame.models.push(PosedModel::plaything(
        Plaything::Stump,
        pose.position,
        0.0,
        2.0 * STUMP_METRES,
    ));
    if !is_found {
        let heap = PosedModel::plaything(Plaything::LeafHeap, top.position, 0.0, 0.7);
        frame
            .models
            .push(heap.stretched(0.06 * (2.0 * time.now_seconds).sin()));
    }
    frame
}
