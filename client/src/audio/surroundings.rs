//! The sounds of the place where the camera is: wind, surf, birds and crickets.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{
    sound::{AmbienceParams, SoundEffect},
    weather,
};
use korok_shared::{
    lock,
    math::{Rng, smoothstep, yaw_to_direction},
    world::{BEACH_TOP_METRES, GROVE_MOISTURE, World},
};

use super::{Audio, voice::Listener};
use crate::scene::Frame;

/// The shore is looked for in this many directions, at these distances in metres.
const SHORE_BEARINGS: u32 = 12;
const SHORE_PROBES: [f64; 6] = [0.0, 5.0, 12.0, 22.0, 38.0, 60.0];
/// Who calls: whether by night, how often in a second, and from how near and how far in metres.
const WILDLIFE: [(SoundEffect, bool, f64, (f64, f64)); 5] = [
    (SoundEffect::Warbler, false, 0.17, (15.0, 60.0)),
    (SoundEffect::Finch, false, 0.13, (15.0, 60.0)),
    (SoundEffect::Thrush, false, 0.1, (25.0, 70.0)),
    (SoundEffect::Cricket, true, 3.0, (5.0, 30.0)),
    (SoundEffect::Owl, true, 0.04, (40.0, 90.0)),
];
/// After a longer gap between frames, the calls that were missed are not made up.
const MAX_ELAPSED_SECONDS: f64 = 1.0;

pub(crate) struct AmbientSounds {
    audio: Audio,
    dice: Rng,
    /// The time of the last frame, and where the camera was.
    before: (f64, DVec3),
}

impl AmbientSounds {
    pub(crate) fn new(audio: Audio) -> Self {
        Self {
            audio,
            dice: Rng::new(&[]),
            before: (0.0, DVec3::ZERO),
        }
    }

    /// Puts the listener where the frame's camera is.
    pub(crate) fn update(&mut self, frame: &Frame) {
        let world = &frame.world;
        let listener = Listener {
            position: frame.camera.position,
            rotation: frame.camera.rotation,
        };
        let (then, there) =
            std::mem::replace(&mut self.before, (frame.time_seconds, listener.position));
        let elapsed = (frame.time_seconds - then).clamp(1e-3, MAX_ELAPSED_SECONDS);
        let elements = elements(frame, world, listener.position.distance(there) / elapsed);
        {
            let mut stage = lock(&self.audio.stage);
            (stage.listener, stage.elements, stage.night) = (listener, elements, frame.night);
        }
        for (sound, is_nocturnal, rate, (near, far)) in WILDLIFE {
            let awake = f64::from(if is_nocturnal {
                frame.night
            } else {
                1.0 - frame.night
            });
            for _ in 0..(rate * awake * elapsed + self.dice.next_f64()) as u32 {
                let offset = yaw_to_direction(self.dice.angle()) * self.dice.range(near, far);
                let ground = world.ground_point(listener.position.xz() + offset);
                if ground.y > BEACH_TOP_METRES {
                    self.audio
                        .play_from(sound, Some(ground + DVec3::Y * near / 3.0));
                }
            }
        }
    }
}

fn elements(frame: &Frame, world: &World, speed: f64) -> AmbienceParams {
    let (ears, here) = (frame.camera.position, frame.camera.position.xz());
    let aloft = smoothstep(2.2, 5.0, ears.y - world.height(here).max(0.0));
    let exposure = 0.5 * smoothstep(50.0, 200.0, ears.y);
    let mut elements = AmbienceParams {
        gust: weather::gust_strength(here, frame.weather_time_seconds),
        rush: (aloft * smoothstep(2.0, 20.0, speed)).max(exposure) as f32,
        leaves: smoothstep(-0.1, 0.05, world.terrain().moisture(here) - GROVE_MOISTURE) as f32,
        is_underwater: frame.is_underwater,
        ..AmbienceParams::default()
    };
    if let Some(shore) = nearest_shore(here, world) {
        let offset = DVec3::new(shore.x, 0.0, shore.y) - ears;
        let nearness = smoothstep(SHORE_PROBES[SHORE_PROBES.len() - 1], 0.0, offset.length());
        let way = (offset / offset.length().max(6.0)).as_vec3();
        elements.surf = nearness.powi(2) as f32;
        elements.wave = weather::wave_run_up(shore, frame.weather_time_seconds).powi(2);
        elements.surf_pan = (frame.camera.rotation.inverse() * way).x;
    }
    elements
}

/// The nearest place where the ground crosses sea level, if one is in earshot.
fn nearest_shore(here: DVec2, world: &World) -> Option<DVec2> {
    let crossing = |bearing: u32| {
        let way = yaw_to_direction(TAU * f64::from(bearing) / f64::from(SHORE_BEARINGS));
        let probes = SHORE_PROBES.map(|metres| (metres, world.height(here + way * metres)));
        let pair = probes
            .windows(2)
            .find(|pair| (pair[0].1 < 0.0) != (pair[1].1 < 0.0))?;
        let ((near, from), (far, to)) = (pair[0], pair[1]);
        Some(way * (near + (far - near) * from / (from - to)))
    };
    let nearest = (0..SHORE_BEARINGS)
        .filter_map(crossing)
        .min_by_key(|it| it.length().to_bits());
    nearest.map(|offset| here + offset)
}

#[cfg(test)]
mod tests {
    use korok_shared::{math::golden_spiral, world::Seed};

    use super::*;
    use crate::{
        audio::Request,
        scene::{Camera, FrameTime, Scene, SceneContents},
    };

    /// The calls heard in half a minute at a place and an hour, and the elements each second.
    fn visit(world: &World, at: DVec2, hour: f64) -> (Vec<SoundEffect>, Vec<AmbienceParams>) {
        let (audio, requests) = Audio::unheard();
        let (mut surroundings, mut scene) =
            (AmbientSounds::new(audio.clone()), Scene::new(world.clone()));
        let (cast, camera) = (
            SceneContents {
                hour,
                ..SceneContents::default()
            },
            Camera::new(world.ground_point(at) + DVec3::Y, 0.0, 0.0),
        );
        let (mut calls, mut elements) = (Vec::new(), Vec::new());
        for now in (1..=30).map(f64::from) {
            surroundings.update(&scene.build_frame(
                &cast,
                camera,
                FrameTime {
                    now_seconds: now,
                    delta_seconds: 1.0,
                },
            ));
            elements.push(lock(&audio.stage).elements);
            for request in requests.try_iter() {
                let Request::Play(sound, _) = request else {
                    continue;
                };
                calls.push(sound);
            }
        }
        (calls, elements)
    }

    #[test]
    fn birds_sing_by_day_and_crickets_by_night_while_gusts_come_and_go() {
        let world = World::new(&Seed::from(1));
        let (day, elements) = visit(&world, world.clearing(0), 12.0);
        let (night, _) = visit(&world, world.clearing(0), 0.0);
        assert!(day.contains(&SoundEffect::Warbler) && !day.contains(&SoundEffect::Cricket));
        assert!(night.contains(&SoundEffect::Cricket) && !night.contains(&SoundEffect::Warbler));
        assert!(elements.iter().any(|it| it.gust > 0.5) && elements.iter().any(|it| it.gust < 0.1));
    }

    #[test]
    fn surf_is_heard_on_a_beach_and_not_on_a_hill() {
        let world = World::new(&Seed::from(1));
        let surf_at = |heights: std::ops::Range<f64>| {
            let mut places = (0..).map(|index| golden_spiral(index, 20.0));
            let at = places
                .find(|&at| heights.contains(&world.terrain().height(at)))
                .unwrap();
            visit(&world, at, 12.0).1[0].surf
        };
        assert!(surf_at(0.0..0.1) > 0.7);
        assert_eq!(surf_at(70.0..90.0), 0.0);
    }
}
