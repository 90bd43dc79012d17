//! Finds the named views that `shot` and `bench` use, and the scene behind the menu.
//!
//! Each view is found by searching the seed's world, so none needs a lucky seed. The search takes
//! positions along a spiral, scores every direction from each, and stages the best that no prop
//! blocks.

mod candidate;
mod composition;
mod coverage;
mod landmarks;
mod puzzles;
mod view_name;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{clouds, daylight::Daylight};
use korok_shared::{math::golden_spiral, rules::Rules, world::World};

pub(crate) use composition::menu_backdrop;
pub(crate) use view_name::ViewName;

use crate::{frame::Camera, scene::SceneContents};
use candidate::ViewpointCandidate;

/// How many positions of the right sort are compared.
const SHORTLIST_LENGTH: usize = 260;
const SEARCH_SPACING_METRES: f64 = 55.0;
/// The search gives up after looking at this many positions.
const MAX_SEARCH_POSITIONS: u32 = 60_000;
/// The camera stands only on ground whose slope is less than this.
const MAX_GROUND_SLOPE: f64 = 0.17;
/// How many minutes of weather are searched for a clear sky.
const CLEAR_SKY_SEARCH_MINUTES: u32 = 200;
/// The gap that must be left between a cloud and the line to the sun or the moon.
const CLOUD_MARGIN_METRES: f32 = 120.0;

/// A camera and the characters that are placed in front of it.
pub(crate) struct StagedScene {
    pub camera: Camera,
    pub contents: SceneContents,
}

/// Stages the best example of a view near `start`. With no `hour`, one that suits the view is used.
pub(crate) fn find(view: ViewName, start: DVec2, hour: Option<f64>, world: &World) -> StagedScene {
    if let Some(kind) = view.landmark_kind()
        && let Some(camera) = landmarks::find_camera(kind, start, view.default_hour(), world)
    {
        let contents = SceneContents {
            hour: hour.unwrap_or(view.default_hour()),
            ..SceneContents::default()
        };
        return StagedScene { camera, contents };
    }

    let terrain = world.terrain();
    let is_suitable = |&position: &DVec2| {
        view.suits_ground(position, terrain)
            && terrain.gradient(position).length() < MAX_GROUND_SLOPE
    };
    let shortlist = (0..MAX_SEARCH_POSITIONS)
        .map(|index| start + golden_spiral(index, SEARCH_SPACING_METRES))
        .filter(is_suitable)
        .take(SHORTLIST_LENGTH);
    let mut candidates: Vec<_> = shortlist
        .flat_map(|position| ViewpointCandidate::all_round(view, position, world))
        .collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));

    let best = candidates
        .iter()
        .find(|candidate| candidate.is_well_framed(view, world));
    match best {
        Some(candidate) => composition::stage(view, candidate, hour, world),
        None => stand_at(start, hour, world),
    }
}

/// Stages the view in the best direction from exactly `position`.
pub(crate) fn stand_at(position: DVec2, hour: Option<f64>, world: &World) -> StagedScene {
    let view = ViewName::Meadow;
    let merit = |candidate: &ViewpointCandidate| {
        candidate.score + f64::from(candidate.is_well_framed(view, world))
    };
    let candidates = ViewpointCandidate::all_round(view, position, world);
    let mut best = &candidates[0];
    for candidate in &candidates {
        if merit(candidate) > merit(best) {
            best = candidate;
        }
    }
    composition::stage(view, best, hour, world)
}

/// Moves a camera straight ahead at a player's running speed, keeping its height above the ground.
pub(crate) fn run_forward(camera: Camera, seconds: f64, world: &World) -> Camera {
    let start = camera.position.xz();
    let end = start + camera.heading() * Rules::CLASSIC.run_speed * seconds;
    let rise = world.height(end).max(0.0) - world.height(start).max(0.0);
    Camera {
        position: DVec3::new(end.x, camera.position.y + rise, end.y),
        ..camera
    }
}

/// The first time on the weather's clock at which no cloud is between the camera and the sun or the
/// moon. Returns zero if the search finds none.
pub(crate) fn first_clear_sky_seconds(camera: &Camera, hour: f64) -> f64 {
    let daylight = Daylight::at(hour as f32);
    let to_light = if daylight.night > 0.5 {
        daylight.moon
    } else {
        daylight.sun
    };
    let all_clouds = clouds::generate_clouds();
    let is_clear = |&seconds: &f64| {
        let camera_in_field = clouds::field_position(camera.position.xz(), seconds);
        all_clouds.iter().all(|cloud| {
            let (base, scale) = cloud.offset_and_scale(camera_in_field);
            let centre =
                base.with_y(base.y + 0.4 * cloud.size.y * scale - camera.position.y as f32);
            let nearest_on_ray = to_light * centre.dot(to_light).max(0.0);
            centre.distance(nearest_on_ray) > 1.3 * cloud.size.x * scale + CLOUD_MARGIN_METRES
        })
    };
    (1..CLEAR_SKY_SEARCH_MINUTES)
        .map(|minutes| f64::from(minutes) * 60.0)
        .find(is_clear)
        .unwrap_or_default()
}
