//! One position and direction that the search for a view considers.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::daylight::Daylight;
use korok_shared::{
    math::yaw_to_direction,
    world::{PropKind, TileCoord, World},
};

use super::{
    coverage::{self, DIRECTION_COUNT},
    view_name::ViewName,
};

/// No prop may be nearer to the camera than this, in any direction.
const MIN_PROP_DISTANCE_METRES: f64 = 3.5;
const MIN_LANDMARK_DISTANCE_METRES: f64 = 45.0;
/// A prop is in view if the cosine of its angle from straight ahead is more than this.
const IN_VIEW_COSINE: f64 = 0.66;
/// A forest view needs this many near trees on the left, and as many on the right.
const MIN_FOREST_TREES_EACH_SIDE: u32 = 4;
const NEAR_TREE_METRES: f64 = 36.0;

pub(super) struct ViewpointCandidate {
    pub eye: DVec3,
    pub yaw: f64,
    pub skyline_slope: f64,
    pub score: f64,
}

impl ViewpointCandidate {
    /// Scores every direction from one position.
    pub(super) fn all_round(
        view: ViewName,
        position: DVec2,
        world: &World,
    ) -> [Self; DIRECTION_COUNT] {
        let height = world.terrain().height(position).max(0.0) + view.eye_height_metres();
        let eye = DVec3::new(position.x, height, position.y);
        // The light is that of the view's default hour, so that `--hour` shows the same scenery.
        let daylight = Daylight::at(view.default_hour() as f32);
        let to_light = daylight.light_direction.xz().as_dvec2().normalize();
        let coverages = coverage::all_round(eye, world.terrain());
        std::array::from_fn(|direction| {
            let yaw = coverage::direction_yaw(direction);
            let seen = &coverages[direction];
            Self {
                eye,
                yaw,
                skyline_slope: seen.skyline_slope,
                score: view.score(seen, yaw_to_direction(yaw).dot(to_light)),
            }
        })
    }

    /// Whether nothing is beside the camera or close in front of it, and a forest has its trees.
    pub(super) fn is_well_framed(&self, view: ViewName, world: &World) -> bool {
        let position = self.eye.xz();
        let landmarks = world
            .terrain()
            .landmarks_within(position, MIN_LANDMARK_DISTANCE_METRES);
        if !landmarks.is_empty() {
            return false;
        }
        let ahead = yaw_to_direction(self.yaw);
        let props = TileCoord::around(&[position], 1)
            .into_iter()
            .flat_map(|tile| world.terrain().props(tile));

        let mut near_trees_by_side = [0, 0];
        for prop in props {
            let (direction, distance) = (prop.position.xz() - position).normalize_and_length();
            let is_tree = matches!(prop.kind, PropKind::Tree(_));
            let is_in_view = direction.dot(ahead) > IN_VIEW_COSINE;
            let blocks_view = is_in_view && distance < prop.scale * clearance_metres(view, is_tree);
            if distance < MIN_PROP_DISTANCE_METRES || blocks_view {
                return false;
            }
            if is_tree && is_in_view && distance < NEAR_TREE_METRES {
                let side = usize::from(direction.perp_dot(ahead) > 0.0);
                near_trees_by_side[side] += 1;
            }
        }
        let is_among_trees = near_trees_by_side
            .iter()
            .all(|&count| count >= MIN_FOREST_TREES_EACH_SIDE);
        view != ViewName::Forest || is_among_trees
    }
}

/// How far away a prop of unit scale must be, if it is in view.
fn clearance_metres(view: ViewName, is_tree: bool) -> f64 {
    match view {
        ViewName::Vista if is_tree => 30.0,
        ViewName::Forest => 7.0,
        _ if is_tree => 14.0,
        _ => 7.0,
    }
}
