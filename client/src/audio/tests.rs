//! These listen to the mixer's samples.

use std::f32::consts::PI;

use glam::{Quat, Vec2};
use korok_assets::sound::{BLOCK_SECONDS, MusicTrack, SAMPLE_RATE, Sequencer, amplitude_at};
use korok_shared::protocol::KorokId;

use super::{limiter::CEILING, mixer::Mixer, *};

const GIGGLE: SoundEffect = SoundEffect::Giggle(KorokId(1));

struct Studio {
    mixer: Mixer,
    stage: Stage,
}

impl Studio {
    fn new(music: u8, effects: u8) -> Self {
        let stage = Stage {
            volumes: Volumes {
                master: 100,
                music,
                effects,
            },
            ..Stage::default()
        };
        Self {
            mixer: Mixer::new(&stage),
            stage,
        }
    }

    fn record(&mut self, seconds: f32) -> Vec<Vec2> {
        (0..(seconds / BLOCK_SECONDS) as u32)
            .flat_map(|_| self.mixer.next_block(&self.stage))
            .collect()
    }
}

/// Of each ear.
fn loudness(samples: &[Vec2]) -> Vec2 {
    (samples.iter().map(|it| it * it).sum::<Vec2>() / samples.len() as f32).map(f32::sqrt)
}

/// The largest fourth difference. Music has little up there, and a step shows at three times its
/// size.
fn sharpness(samples: &[Vec2]) -> f32 {
    let difference = |it: &[Vec2]| it[0] - 4.0 * it[1] + 6.0 * it[2] - 4.0 * it[3] + it[4];
    samples
        .windows(5)
        .map(|it| difference(it).abs().max_element())
        .fold(0.0, f32::max)
}

/// One giggle from a place, less the breeze that is always there.
fn giggle_from(place: DVec3, yaw: f32) -> Vec<Vec2> {
    let [with, without] = [true, false].map(|giggles| {
        let mut studio = Studio::new(0, 100);
        studio.stage.listener.rotation = Quat::from_rotation_y(yaw);
        studio.record(0.3);
        giggles.then(|| {
            studio
                .mixer
                .take(Request::Play(GIGGLE, Some(place)).order(0))
        });
        studio.record(0.6)
    });
    with.iter()
        .zip(without)
        .map(|(with, without)| with - without)
        .collect()
}

#[test]
fn a_korok_on_the_left_is_louder_on_the_left_until_the_listener_turns_round() {
    let left = DVec3::NEG_X * 10.0;
    let [facing, turned, towards] =
        [0.0, PI, PI / 2.0].map(|yaw| loudness(&giggle_from(left, yaw)));
    assert!(facing.x > 2.5 * facing.y, "{facing}");
    assert!(turned.y > 2.5 * turned.x, "{turned}");
    assert!((towards.x / towards.y - 1.0).abs() < 0.1, "{towards}");
}

#[test]
fn a_korok_fades_with_distance_and_is_duller_from_behind() {
    let levels = [4.0, 16.0, 36.0, 50.0].map(|it| loudness(&giggle_from(DVec3::NEG_Z * it, 0.0)).x);
    assert!(
        levels.is_sorted_by(|near, far| *near > 1.5 * far) && levels[3] < 1e-6,
        "{levels:?}"
    );

    let [ahead, behind] = [0.0, PI].map(|yaw| sharpness(&giggle_from(DVec3::NEG_Z * 8.0, yaw)));
    assert!(behind < 0.7 * ahead, "{behind} {ahead}");
}

#[test]
fn nothing_clips_with_everything_playing_at_once() {
    let mut rehearsal = WorstCaseMix::default();
    let mut peak: f32 = 0.0;
    for _ in 0..8 {
        rehearsal.play_every_effect();
        for ears in rehearsal.mix(1.0) {
            assert!(ears.abs().max_element() <= CEILING + 1e-4);
            peak = peak.max(ears.abs().max_element());
        }
    }
    assert!(
        peak > 0.99 * CEILING,
        "at {peak}, the limiter had nothing to do"
    );
}

#[test]
fn the_music_has_no_click_at_its_loop_or_at_any_change() {
    let mut studio = Studio::new(100, 0);
    let ordinary = studio.record(Sequencer::new(MusicTrack::Theme).duration_seconds() - 1.0);
    let limit = 2.0 * sharpness(&ordinary);
    let cut = [&ordinary[400_000..400_100], &ordinary[900_000..900_100]].concat();
    assert!(sharpness(&cut) > limit, "this test could not hear a splice");

    type Change = fn(&mut Studio);
    let changes: [(&str, Change); 8] = [
        ("the loop", |_| {}),
        ("night", |it| it.stage.night = 1.0),
        ("day", |it| it.stage.night = 0.0),
        ("the fanfare", |it| it.mixer.take(Order::Fanfare)),
        ("a dive", |it| it.stage.elements.is_underwater = true),
        ("surfacing", |it| it.stage.elements.is_underwater = false),
        ("muting", |it| it.stage.volumes.master = 0),
        ("unmuting", |it| it.stage.volumes.master = 100),
    ];
    for (name, change) in changes {
        let before = studio.record(0.5);
        change(&mut studio);
        let across = [before, studio.record(7.0)].concat();
        assert!(
            sharpness(&across) < limit,
            "{name}: {} against {limit}",
            sharpness(&across)
        );
    }
}

/// The shaker is as sharp as a click, so this listens to what the chase adds: at first, nothing.
#[test]
fn the_chase_swells_in_over_the_same_theme() {
    let [calm, chase] = [false, true].map(|is_chase| {
        let mut studio = Studio::new(100, 0);
        studio.record(3.3);
        studio.stage.is_chase = is_chase;
        studio.record(4.0)
    });
    let added: Vec<_> = chase
        .iter()
        .zip(&calm)
        .map(|(chase, calm)| chase - calm)
        .collect();
    let tenth = SAMPLE_RATE as usize / 10;
    assert!(loudness(&added[..tenth]).x < 0.002 && loudness(&added[20 * tenth..]).x > 0.02);
}

#[test]
fn each_volume_silences_its_own_sounds() {
    let levels = |master, music, effects| {
        [(music, 0), (0, effects)].map(|(music, effects)| {
            let mut studio = Studio::new(music, effects);
            studio.stage.volumes.master = master;
            studio.mixer.take(Request::Play(GIGGLE, None).order(0));
            loudness(&studio.record(1.0)).x
        })
    };
    let [music, effects] = levels(100, 100, 100);
    assert!(music > 0.01 && effects > 0.01);
    assert!(
        levels(100, 0, 0)
            .iter()
            .chain(&levels(0, 100, 100))
            .all(|level| *level < 1e-9)
    );
    let [quiet_music, same_effects] = levels(100, 50, 100);
    assert!((quiet_music / music - 0.25).abs() < 0.01 && same_effects == effects);
}

#[test]
fn under_water_the_treble_goes_and_the_bass_stays() {
    let [air, water] = [false, true].map(|is_underwater| {
        let mut studio = Studio::new(100, 0);
        studio.stage.elements.is_underwater = is_underwater;
        // The bell's e6, over a chord of C.
        let heard: Vec<_> = studio.record(2.1)[77_000..]
            .iter()
            .map(|ears| ears.x)
            .collect();
        [130.8, 1318.5].map(|hertz| amplitude_at(hertz, &heard))
    });
    assert!(
        water[0] > 0.9 * air[0] && water[1] < 0.15 * air[1],
        "{air:?} {water:?}"
    );
}
