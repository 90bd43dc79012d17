//! The named views. Each is found by searching the seed's world, so none needs a lucky seed.

mod casting;
mod prospect;

use clap::ValueEnum;
use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{clouds, daylight::Daylight};
use korok_shared::{
    math::{golden_spiral, smoothstep, yaw_to_direction},
    movement::{EYE_HEIGHT, RUN_SPEED},
    world::{GROVE_MOISTURE, HEATH_MOISTURE, PropKind, TileCoord, World},
};

pub(crate) use casting::menu_backdrop;
use casting::stage;
use prospect::{BEARINGS, Prospect};

use crate::scene::{Camera, SceneContents};

/// Places of the right sort that are compared.
const SHORTLIST: usize = 260;
const SEARCH_SPACING: f64 = 55.0;
const MAX_PLACES: u32 = 60_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum ViewName {
    #[default]
    Meadow,
    Forest,
    Cliffs,
    Coast,
    Vista,
    Sunset,
    Night,
    Hunter,
    Korok,
    Cues,
}

pub(crate) struct StagedScene {
    pub camera: Camera,
    pub contents: SceneContents,
}

/// One for a score at or over `enough`, falling to a little, not to nothing, at zero.
fn some(amount: f64, enough: f64) -> f64 {
    0.08 + smoothstep(0.0, enough, amount)
}

impl ViewName {
    fn hour(self) -> f64 {
        match self {
            Self::Meadow | Self::Cliffs | Self::Hunter | Self::Korok | Self::Cues => 15.0,
            Self::Forest => 14.0,
            Self::Coast => 11.0,
            Self::Vista => 16.0,
            Self::Sunset => 17.8,
            Self::Night => 22.5,
        }
    }

    /// Of the camera above the ground, in metres.
    fn eye_height(self) -> f64 {
        match self {
            Self::Vista => 7.0,
            Self::Coast | Self::Cliffs | Self::Sunset => 2.2,
            _ => EYE_HEIGHT + 0.15,
        }
    }

    /// Whether a place is of the right sort to stand in.
    fn suits(self, height: f64, moisture: f64) -> bool {
        let is_open = moisture < GROVE_MOISTURE - 0.04;
        match self {
            Self::Forest => (5.0..34.0).contains(&height) && moisture > GROVE_MOISTURE + 0.04,
            Self::Cliffs => (22.0..90.0).contains(&height) && is_open,
            Self::Coast => (2.0..9.0).contains(&height) && is_open,
            Self::Sunset => (3.0..25.0).contains(&height) && is_open,
            Self::Vista => (70.0..150.0).contains(&height) && is_open,
            _ => (6.0..45.0).contains(&height) && is_open && moisture > HEATH_MOISTURE + 0.1,
        }
    }

    /// How good a picture is. `sunward` is the cosine of its angle to the sun or the moon.
    fn score(self, seen: &Prospect, sunward: f64) -> f64 {
        let side_lit = 1.0 - 0.6 * (sunward + 0.25).powi(2);
        let open_sky = |highest: f64| some(highest - seen.skyline, highest / 2.0);
        let depth = some(seen.middle, 0.12) * some(seen.far, 0.07);
        match self {
            Self::Forest => some(seen.trees, 1.9) * (3.0 + sunward),
            Self::Cliffs => {
                some(seen.cliffs, 0.17)
                    * some(seen.middle, 0.3)
                    * some(seen.trees, 0.03)
                    * open_sky(0.6)
                    * side_lit
            }
            Self::Coast => {
                some(seen.water, 0.16)
                    * some(seen.sand, 0.1)
                    * some(seen.trees, 0.03)
                    * depth.sqrt()
                    * side_lit
            }
            Self::Vista => {
                some(seen.far, 0.22) * some(seen.water, 0.04) * some(seen.middle, 0.2) * side_lit
            }
            Self::Sunset => {
                some(seen.water, 0.12)
                    * some(seen.trees, 0.02)
                    * open_sky(0.1)
                    * some(sunward - 0.85, 0.12)
            }
            Self::Night => {
                some(seen.trees, 0.15)
                    * some(seen.grass, 0.4)
                    * open_sky(0.4)
                    * some(sunward - 0.7, 0.25)
            }
            Self::Meadow | Self::Hunter | Self::Korok | Self::Cues => {
                some(seen.grass, 0.42) * some(seen.trees, 0.07) * depth * open_sky(0.36) * side_lit
            }
        }
    }
}

/// The best of a view near `start`.
pub(crate) fn find(view: ViewName, start: DVec2, hour: Option<f64>, world: &World) -> StagedScene {
    let terrain = world.terrain();
    let places = (0..MAX_PLACES)
        .map(|index| start + golden_spiral(index, SEARCH_SPACING))
        .filter(|&at| {
            view.suits(terrain.height(at), terrain.moisture(at))
                && terrain.gradient(at).length() < 0.17
        });
    let mut candidates: Vec<_> = places
        .take(SHORTLIST)
        .flat_map(|at| outlooks(view, at, world))
        .collect();
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    match candidates
        .into_iter()
        .find(|it| is_well_framed(view, it, world))
    {
        Some(outlook) => stage(view, &outlook, hour, world),
        None => stand_at(start, hour, world),
    }
}

/// The best direction to look in from exactly `at`.
pub(crate) fn stand_at(at: DVec2, hour: Option<f64>, world: &World) -> StagedScene {
    let merit = |it: &Outlook| it.score + f64::from(is_well_framed(ViewName::Meadow, it, world));
    let outlooks = outlooks(ViewName::Meadow, at, world);
    let best = outlooks.iter().fold(&outlooks[0], |best, it| {
        if merit(it) > merit(best) { it } else { best }
    });
    stage(ViewName::Meadow, best, hour, world)
}

struct Outlook {
    eye: DVec3,
    yaw: f64,
    skyline: f64,
    score: f64,
}

fn outlooks(view: ViewName, at: DVec2, world: &World) -> [Outlook; BEARINGS] {
    let eye = DVec3::new(
        at.x,
        world.terrain().height(at).max(0.0) + view.eye_height(),
        at.y,
    );
    // By the view's own hour, so that another hour shows the same place.
    let light = Daylight::at(view.hour() as f32)
        .light_direction
        .xz()
        .as_dvec2()
        .normalize();
    let prospects = prospect::all_round(eye, world.terrain());
    std::array::from_fn(|index| {
        let (yaw, seen) = (prospect::bearing(index), &prospects[index]);
        Outlook {
            eye,
            yaw,
            skyline: seen.skyline,
            score: view.score(seen, yaw_to_direction(yaw).dot(light)),
        }
    })
}

/// Whether no prop is at the camera's elbow or right in front of it, and a forest has its trees.
fn is_well_framed(view: ViewName, outlook: &Outlook, world: &World) -> bool {
    let (at, ahead) = (outlook.eye.xz(), yaw_to_direction(outlook.yaw));
    let mut trees_either_side = [0, 0];
    for prop in TileCoord::around(&[at], 1)
        .into_iter()
        .flat_map(|it| world.terrain().props(it))
    {
        let (direction, distance) = (prop.position.xz() - at).normalize_and_length();
        let (is_tree, is_in_view) = (
            matches!(prop.kind, PropKind::Tree(_)),
            direction.dot(ahead) > 0.66,
        );
        let room = prop.scale
            * match view {
                ViewName::Vista if is_tree => 30.0,
                ViewName::Forest => 7.0,
                _ if is_tree => 14.0,
                _ => 7.0,
            };
        if distance < 3.5 || (is_in_view && distance < room) {
            return false;
        }
        if is_tree && is_in_view && distance < 36.0 {
            trees_either_side[usize::from(direction.perp_dot(ahead) > 0.0)] += 1;
        }
    }
    view != ViewName::Forest || trees_either_side.iter().all(|&trees| trees >= 4)
}

/// Where a camera is once it has run straight on, keeping its height above the ground.
pub(crate) fn run_on(camera: Camera, seconds: f64, world: &World) -> Camera {
    let here = camera.position.xz();
    let there = here + camera.heading() * RUN_SPEED * seconds;
    let rise = world.height(there).max(0.0) - world.height(here).max(0.0);
    Camera {
        position: DVec3::new(there.x, camera.position.y + rise, there.y),
        ..camera
    }
}

/// The first moment at which no cloud is between the camera and the sun or the moon.
pub(crate) fn clear_moment(camera: &Camera, hour: f64) -> f64 {
    let (clouds, daylight) = (clouds::generate_clouds(), Daylight::at(hour as f32));
    let source = if daylight.night > 0.5 {
        daylight.moon
    } else {
        daylight.sun
    };
    let is_clear = |&seconds: &f64| {
        clouds.iter().all(|cloud| {
            let (base, scale) =
                cloud.offset_and_scale(clouds::field_position(camera.position.xz(), seconds));
            let middle =
                base.with_y(base.y + 0.4 * cloud.size.y * scale - camera.position.y as f32);
            middle.distance(source * middle.dot(source).max(0.0))
                > 1.3 * cloud.size.x * scale + 120.0
        })
    };
    (1..200)
        .map(|minutes| f64::from(minutes) * 60.0)
        .find(is_clear)
        .unwrap_or_default()
}
