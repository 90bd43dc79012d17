//! Follows the camera with the listener, and drives the ambience there: wind, surf and wildlife.
//!
//! Wind and surf are continuous, so they are set as parameters of the mixer. Birds and crickets
//! are one-shots, scattered round the listener at random times.

use std::{f64::consts::TAU, ops::Range};

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{
    sound::{AmbienceParams, SoundEffect},
    weather,
};
use korok_shared::{
    climate::Season,
    lock,
    math::{Rng, smoothstep, yaw_to_direction},
    world::{BEACH_TOP_METRES, GROVE_MOISTURE, World},
};

use super::{Audio, landmarks, mixer::AudioListener};
use crate::frame::Frame;

/// After a longer gap between frames, the calls that were missed are not made up.
const MAX_DELTA_SECONDS: f64 = 1.0;
const SURF_RANGE_METRES: f64 = 60.0;
/// Surf that is nearer than this moves towards the centre, and so surrounds the listener.
const SURF_NEAR_FIELD_METRES: f64 = 6.0;
/// The number of directions in which the shore is searched for.
const SHORE_SEARCH_DIRECTIONS: u32 = 12;
/// The distances at which the ground's height is sampled in each of those directions.
const SHORE_SEARCH_METRES: [f64; 6] = [0.0, 5.0, 12.0, 22.0, 38.0, SURF_RANGE_METRES];

/// One kind of animal that calls from out of sight.
struct AnimalCall {
    call: SoundEffect,
    is_nocturnal: bool,
    calls_per_second: f64,
    /// How far from the listener the calls come from.
    distance_metres: Range<f64>,
}

const WILDLIFE: [AnimalCall; 5] = [
    AnimalCall {
        call: SoundEffect::Warbler,
        is_nocturnal: false,
        calls_per_second: 0.17,
        distance_metres: 15.0..60.0,
    },
    AnimalCall {
        call: SoundEffect::Finch,
        is_nocturnal: false,
        calls_per_second: 0.13,
        distance_metres: 15.0..60.0,
    },
    AnimalCall {
        call: SoundEffect::Thrush,
        is_nocturnal: false,
        calls_per_second: 0.1,
        distance_metres: 25.0..70.0,
    },
    AnimalCall {
        call: SoundEffect::Cricket,
        is_nocturnal: true,
        calls_per_second: 3.0,
        distance_metres: 5.0..30.0,
    },
    AnimalCall {
        call: SoundEffect::Owl,
        is_nocturnal: true,
        calls_per_second: 0.04,
        distance_metres: 40.0..90.0,
    },
];

/// Turns each drawn frame into the listener's pose and the sounds of its surroundings.
pub(crate) struct AmbientSounds {
    audio: Audio,
    rng: Rng,
    previous_seconds: f64,
    previous_position: DVec3,
}

impl AmbientSounds {
    pub(crate) fn new(audio: Audio) -> Self {
        Self {
            audio,
            rng: Rng::new(&[]),
            previous_seconds: 0.0,
            previous_position: DVec3::ZERO,
        }
    }

    /// Moves the listener to the frame's camera, and plays what is heard there.
    pub(crate) fn update(&mut self, frame: &Frame) {
        let position = frame.camera.position;
        let delta_seconds =
            (frame.time_seconds - self.previous_seconds).clamp(1e-3, MAX_DELTA_SECONDS);
        let speed = position.distance(self.previous_position) / delta_seconds;
        self.previous_seconds = frame.time_seconds;
        self.previous_position = position;

        self.set_mixer_params(frame, speed);
        for &flock in &frame.startled_flocks {
            self.audio.play_at(SoundEffect::Wings, flock);
        }
        if let Some(mill) = landmarks::creaking_mill(frame, delta_seconds) {
            self.audio.play_at(SoundEffect::Mill, mill);
        }
        for animal in &WILDLIFE {
            self.play_calls(animal, frame, delta_seconds);
        }
    }

    fn set_mixer_params(&self, frame: &Frame, speed: f64) {
        let ambience = measure_ambience(frame, speed);
        let falling_water = landmarks::falling_water(frame);
        let mut params = lock(&self.audio.params);
        params.listener = AudioListener {
            position: frame.camera.position,
            rotation: frame.camera.rotation,
        };
        params.ambience = ambience;
        params.falling_water = falling_water;
        params.night = frame.night;
    }

    fn play_calls(&mut self, animal: &AnimalCall, frame: &Frame, delta_seconds: f64) {
        let wakefulness = if animal.is_nocturnal {
            frame.night
        } else {
            1.0 - frame.night
        };
        let liveliness = match (frame.season, animal.call) {
            (Season::Winter, SoundEffect::Cricket) => 0.0,
            (Season::Winter, _) => 0.3,
            _ => 1.0 - 0.8 * frame.weather.rain,
        };
        let expected_calls =
            animal.calls_per_second * f64::from(wakefulness) * liveliness * delta_seconds;
        // Stochastic rounding keeps the average rate, though most frames expect far less than one.
        let calls = (expected_calls + self.rng.next_f64()) as u32;
        let distances = &animal.distance_metres;
        for _ in 0..calls {
            let direction = yaw_to_direction(self.rng.angle());
            let offset = direction * self.rng.range(distances.start, distances.end);
            let ground = frame
                .world
                .ground_point(frame.camera.position.xz() + offset);
            if ground.y > BEACH_TOP_METRES {
                // Animals that keep further away also perch higher.
                let perch = ground + DVec3::Y * distances.start / 3.0;
                self.audio.play_at(animal.call, perch);
            }
        }
    }
}

/// Describes the surroundings of a camera that moves at `speed`, in metres per second.
fn measure_ambience(frame: &Frame, speed: f64) -> AmbienceParams {
    let world = &frame.world;
    let position = frame.camera.position;
    let height_above_surface = position.y - world.height(position.xz()).max(0.0);
    let rush_from_flight =
        smoothstep(2.2, 5.0, height_above_surface) * smoothstep(2.0, 20.0, speed);
    let rush_from_altitude = 0.5 * smoothstep(50.0, 200.0, position.y);
    let moisture = world.terrain().moisture(position.xz());
    let mut ambience = AmbienceParams {
        gust: weather::gust_strength(position.xz(), frame.weather_time_seconds),
        rush: rush_from_flight.max(rush_from_altitude) as f32,
        leaves: smoothstep(-0.1, 0.05, moisture - GROVE_MOISTURE) as f32,
        is_underwater: frame.is_underwater,
        ..AmbienceParams::default()
    };
    if let Some(shore) = nearest_shore(position.xz(), world) {
        let offset = DVec3::new(shore.x, 0.0, shore.y) - position;
        let nearness = smoothstep(SURF_RANGE_METRES, 0.0, offset.length());
        let direction = (offset / offset.length().max(SURF_NEAR_FIELD_METRES)).as_vec3();
        // A lake only laps.
        let roughness = 1.0 - 0.85 * world.terrain().shelter(shore);
        ambience.surf = (nearness.powi(2) * roughness) as f32;
        ambience.wave = weather::wave_run_up(shore, frame.weather_time_seconds).powi(2);
        ambience.surf_pan = (frame.camera.rotation.inverse() * direction).x;
    }
    ambience
}

/// Returns the nearest point where the ground crosses sea level, if one is within range.
fn nearest_shore(origin: DVec2, world: &World) -> Option<DVec2> {
    let offsets = (0..SHORE_SEARCH_DIRECTIONS).filter_map(|index| {
        let yaw = TAU * f64::from(index) / f64::from(SHORE_SEARCH_DIRECTIONS);
        let direction = yaw_to_direction(yaw);
        Some(direction * distance_to_shore(origin, direction, world)?)
    });
    let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()))?;
    Some(origin + nearest)
}

/// Marches along a ray, and interpolates between the first two samples that straddle sea level.
fn distance_to_shore(origin: DVec2, direction: DVec2, world: &World) -> Option<f64> {
    let heights = SHORE_SEARCH_METRES.map(|metres| world.height(origin + direction * metres));
    let index = heights
        .windows(2)
        .position(|pair| (pair[0] < 0.0) != (pair[1] < 0.0))?;
    let near = SHORE_SEARCH_METRES[index];
    let far = SHORE_SEARCH_METRES[index + 1];
    Some(near + (far - near) * heights[index] / (heights[index] - heights[index + 1]))
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        math::golden_spiral,
        world::{LandmarkKind, Seed},
    };

    use super::*;
    use crate::{
        audio::AudioRequest,
        frame::{Camera, FrameTime},
        scene::{Scene, SceneContents},
    };

    #[derive(Default)]
    struct RecordedAmbience {
        calls: Vec<SoundEffect>,
        ambience_each_second: Vec<AmbienceParams>,
    }

    /// Listens for half a minute, at one position and hour.
    fn listen(world: &World, position: DVec2, hour: f64) -> RecordedAmbience {
        let (audio, requests) = Audio::with_receiver();
        let mut sounds = AmbientSounds::new(audio.clone());
        let mut scene = Scene::new(world.clone());
        let contents = SceneContents {
            hour,
            ..SceneContents::default()
        };
        let camera = Camera::new(world.ground_point(position) + DVec3::Y, 0.0, 0.0);
        let mut heard = RecordedAmbience::default();
        for second in 1..=30 {
            let time = FrameTime {
                now_seconds: f64::from(second),
                delta_seconds: 1.0,
            };
            sounds.update(&scene.build_frame(&contents, camera, time));
            heard
                .ambience_each_second
                .push(lock(&audio.params).ambience);
            for request in requests.try_iter() {
                if let AudioRequest::Effect(call, _) = request {
                    heard.calls.push(call);
                }
            }
        }
        heard
    }

    #[test]
    fn birds_sing_by_day_and_crickets_by_night_while_gusts_come_and_go() {
        let world = World::new(&Seed::from(1));
        let day = listen(&world, world.clearing(0), 12.0);
        assert!(day.calls.contains(&SoundEffect::Warbler));
        assert!(!day.calls.contains(&SoundEffect::Cricket));

        let night = listen(&world, world.clearing(0), 0.0);
        assert!(night.calls.contains(&SoundEffect::Cricket));
        assert!(!night.calls.contains(&SoundEffect::Warbler));

        let ambience = day.ambience_each_second;
        assert!(ambience.iter().any(|params| params.gust > 0.5));
        assert!(ambience.iter().any(|params| params.gust < 0.1));
    }

    #[test]
    fn a_windmill_creaks_for_those_who_are_near() {
        let world = World::new(&Seed::from(1));
        let landmarks = world.terrain().landmarks_within(DVec2::ZERO, 2000.0);
        let mill = landmarks
            .iter()
            .find(|landmark| landmark.kind == LandmarkKind::Windmill)
            .unwrap();
        let creaks_at = |position| {
            listen(&world, position, 12.0)
                .calls
                .contains(&SoundEffect::Mill)
        };
        assert!(creaks_at(mill.focus()));
        assert!(!creaks_at(mill.focus() + 75.0));
    }

    #[test]
    fn surf_is_heard_on_a_beach_and_not_on_a_hill() {
        let world = World::new(&Seed::from(1));
        let surf_at_height = |heights: Range<f64>| {
            let position = (0..)
                .map(|index| golden_spiral(index, 20.0))
                .filter(|&position| heights.start > 1.0 || world.terrain().shelter(position) == 0.0)
                .find(|&position| heights.contains(&world.terrain().height(position)))
                .unwrap();
            listen(&world, position, 12.0).ambience_each_second[0].surf
        };
        assert!(surf_at_height(0.0..0.1) > 0.7);
        assert_eq!(surf_at_height(70.0..90.0), 0.0);
    }
}
