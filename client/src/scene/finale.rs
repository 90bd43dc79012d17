//! The end of a round or a cup, which everyone is shown: the winning catch, and then a podium.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{daylight::Daylight, model::Plaything};
use korok_shared::{
    math::{direction_to_yaw, golden_spiral, smoothstep, yaw_to_direction},
    movement::EYE_HEIGHT,
    protocol::{KorokId, PlayerId, party::PuzzleKind},
    session::Pose,
    world::World,
};

use super::contents::{SceneContents, SceneHunter};
use crate::{
    frame::{Camera, Frame, PosedModel},
    hiding::puzzles::draw_reward,
};

const CATCH_SECONDS: f64 = 2.6;
const PODIUM_SECONDS: f64 = 6.0;
const CATCH_CAMERA_METRES: f64 = 6.5;
const PODIUM_CAMERA_METRES: f64 = 8.5;
/// Each place's offset to the camera's right, and the size of its stump. The rest are not shown.
const PLACES: [(f64, f64); 5] = [
    (0.0, 2.5),
    (-2.7, 1.9),
    (2.7, 1.45),
    (-5.0, 0.0),
    (5.0, 0.0),
];
/// The height of a stump's top, at a scale of one.
const STUMP_HEIGHT: f64 = 0.5;
const TEAM_STUMP_SCALE: f64 = 2.0;
/// The trophy comes down from above, and stays over the champion's head.
const TROPHY_METRES: f64 = 3.3;
const TROPHY_DROP_METRES: f64 = 2.5;
const TROPHY_DROP_SECONDS: f64 = 1.0;
const MAX_KOROKS_SHOWN: usize = 6;
const SITES_TRIED: u32 = 400;

/// What a [`Finale`] is showing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FinaleStage {
    WinningCatch,
    Podium,
    /// The podium stays behind the card of results.
    Card,
}

/// Whom a [`Finale`] honours.
pub(crate) struct FinalePlan {
    /// The players, best first.
    pub ranking: Vec<PlayerId>,
    /// How many of those won. Several winners stand equally high.
    pub winner_count: usize,
    /// The player who made the winning catch, if one was made.
    pub catcher: Option<PlayerId>,
    /// Whether this is a cup's ceremony, with a trophy for the first.
    pub has_trophy: bool,
}

pub(crate) struct Finale {
    began_at_seconds: f64,
    plan: FinalePlan,
    /// The middle of the podium, and the direction from there to the camera.
    site: DVec2,
    towards_camera: DVec2,
}

impl Finale {
    /// Finds a site for the podium near the winner, or else near the clearing.
    pub(crate) fn new(
        plan: FinalePlan,
        contents: &SceneContents,
        clearing: DVec2,
        world: &World,
        now_seconds: f64,
    ) -> Self {
        let star = plan.catcher.or(plan.ranking.first().copied());
        let winner = star
            .and_then(|id| contents.hunter_pose(id))
            .map_or(clearing, |pose| pose.position.xz());
        let to_light = Daylight::at(contents.hour as f32)
            .light_direction
            .xz()
            .as_dvec2();
        let towards_camera = DVec2::from_angle(0.5).rotate(to_light.normalize_or(DVec2::X));
        let mut sites = (0..SITES_TRIED).map(|index| winner + golden_spiral(index, 7.0));
        let site = sites.find(|&site| is_stage(site, towards_camera, world));
        Self {
            began_at_seconds: now_seconds
                - if plan.catcher.is_none() {
                    CATCH_SECONDS
                } else {
                    0.0
                },
            plan,
            site: site.unwrap_or(clearing),
            towards_camera,
        }
    }

    pub(crate) fn stage(&self, now_seconds: f64) -> FinaleStage {
        match now_seconds - self.began_at_seconds {
            age if age < CATCH_SECONDS => FinaleStage::WinningCatch,
            age if age < CATCH_SECONDS + PODIUM_SECONDS => FinaleStage::Podium,
            _ => FinaleStage::Card,
        }
    }

    /// Rearranges a scene for this moment of the finale, and returns its camera.
    pub(crate) fn direct(
        &self,
        contents: &mut SceneContents,
        world: &World,
        now_seconds: f64,
    ) -> Option<Camera> {
        contents.hint = None;
        if self.stage(now_seconds) == FinaleStage::WinningCatch {
            return Some(catch_camera(
                contents.hunter_pose(self.plan.catcher?)?,
                world,
            ));
        }
        let party = std::mem::take(&mut contents.party);
        let yaw = direction_to_yaw(self.towards_camera);
        let mut hunters = Vec::new();
        for (id, aside, stump_scale) in self.places() {
            let Some(index) = contents.hunters.iter().position(|hunter| hunter.id == id) else {
                continue;
            };
            let feet = self.ground(aside, 0.0, world) + DVec3::Y * STUMP_HEIGHT * stump_scale;
            hunters.push(SceneHunter {
                pose: Pose::standing(feet, yaw),
                ..contents.hunters.swap_remove(index)
            });
            let koroks = party.state.followers(id).iter().take(MAX_KOROKS_SHOWN);
            contents
                .podium_koroks
                .extend(self.korok_poses(koroks, aside, world));
        }
        contents.hunters = hunters;

        let position = self
            .ground(0.0, PODIUM_CAMERA_METRES, world)
            .with_y(world.height(self.site) + 2.6);
        Some(Camera::new(
            position,
            direction_to_yaw(-self.towards_camera),
            -0.12,
        ))
    }

    /// Adds the stumps that the best stand on, and the trophy.
    pub(crate) fn draw(&self, frame: &mut Frame) {
        if self.stage(frame.time_seconds) == FinaleStage::WinningCatch {
            return;
        }
        for (_, aside, scale) in self.places().filter(|(_, _, scale)| *scale > 0.0) {
            let foot = self.ground(aside, 0.0, &frame.world);
            frame
                .models
                .push(PosedModel::plaything(Plaything::Stump, foot, aside, scale));
        }
        if self.plan.has_trophy {
            let age = frame.time_seconds - self.began_at_seconds - CATCH_SECONDS;
            let height =
                TROPHY_METRES + TROPHY_DROP_METRES * smoothstep(TROPHY_DROP_SECONDS, 0.0, age);
            let foot = self.ground(0.0, 0.0, &frame.world) + DVec3::Y * height;
            let yaw = direction_to_yaw(self.towards_camera) + 0.4 * (1.5 * age).sin();
            frame
                .models
                .push(PosedModel::plaything(Plaything::Trophy, foot, yaw, 1.1));
            for delay in [0.0, 1.3] {
                draw_reward(
                    PuzzleKind::Golden,
                    foot,
                    (age + delay).rem_euclid(2.6),
                    frame,
                );
            }
        }
    }

    /// Each player who is shown, with their offset to the camera's right and the size of their stump.
    fn places(&self) -> impl Iterator<Item = (PlayerId, f64, f64)> {
        let FinalePlan {
            ranking,
            winner_count,
            ..
        } = &self.plan;
        ranking
            .iter()
            .zip(PLACES)
            .enumerate()
            .map(move |(index, (id, (aside, scale)))| match winner_count {
                0 | 1 => (*id, aside, scale),
                _ if index < *winner_count => (*id, aside, TEAM_STUMP_SCALE),
                _ => (*id, aside, 0.0),
            })
    }

    /// Stands a player's koroks in front of them, in two staggered rows.
    fn korok_poses<'a>(
        &self,
        koroks: impl ExactSizeIterator<Item = &'a KorokId>,
        aside: f64,
        world: &World,
    ) -> Vec<(KorokId, Pose)> {
        let middle = koroks.len().saturating_sub(1) as f64 / 2.0;
        let pose = |(index, id): (usize, &KorokId)| {
            let forward = 1.9 + 0.7 * (index % 2) as f64;
            let feet = self.ground(
                0.85 * aside + 0.42 * (index as f64 - middle),
                forward,
                world,
            );
            (
                *id,
                Pose::standing(feet, direction_to_yaw(self.towards_camera)),
            )
        };
        koroks.enumerate().map(pose).collect()
    }

    fn ground(&self, right_metres: f64, forward_metres: f64, world: &World) -> DVec3 {
        let right = -self.towards_camera.perp();
        world.ground_point(self.site + right * right_metres + self.towards_camera * forward_metres)
    }
}

/// A camera that looks at a hunter from as nearly in front as anything allows.
fn catch_camera(winner: &Pose, world: &World) -> Camera {
    let head = winner.position.with_y(winner.position.y.max(0.0)) + DVec3::Y * EYE_HEIGHT;
    let position_at = |turn: f64| {
        let offset = yaw_to_direction(winner.yaw + turn) * CATCH_CAMERA_METRES;
        head + DVec3::new(offset.x, 1.2, offset.y)
    };
    let mut positions = [0.5, -0.7, 1.4, -1.6, 2.4, -2.6]
        .into_iter()
        .map(position_at);
    let is_clear = |position: &DVec3| {
        !world.overlaps_sphere(*position, 0.5) && world.has_line_of_sight(*position, head)
    };
    let position = positions
        .find(is_clear)
        .unwrap_or(position_at(0.5) + DVec3::Y * 3.0);
    let offset = head - DVec3::Y * 0.4 - position;
    Camera::new(
        position,
        direction_to_yaw(offset.xz()),
        offset.y.atan2(offset.xz().length()),
    )
}

/// Whether the ground from the podium to its camera is dry, nearly level, and bare of props.
fn is_stage(site: DVec2, towards_camera: DVec2, world: &World) -> bool {
    let middle = site + towards_camera * PODIUM_CAMERA_METRES / 3.0;
    let height = world.terrain().height(site);
    let corners = [
        towards_camera * PODIUM_CAMERA_METRES,
        towards_camera.perp() * 5.0,
        towards_camera.perp() * -5.0,
    ];
    height > 1.0
        && corners
            .iter()
            .all(|offset| (world.terrain().height(site + offset) - height).abs() < 0.6)
        && world.landmark_near(middle, 8.0).is_none()
        && world
            .booster_on_tile(middle)
            .is_none_or(|booster| booster.position.xz().distance(middle) > 12.0)
        && world
            .props_near(middle)
            .iter()
            .all(|prop| prop.position.xz().distance(middle) > 9.0)
}
