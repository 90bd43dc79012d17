//! Tests that measure the mixer's output samples.

use std::f32::consts::PI;

use glam::{DVec3, Quat, Vec2};
use korok_assets::sound::{
    BLOCK_SECONDS, MusicTrack, SAMPLE_RATE, Sequencer, SoundEffect, amplitude_at,
};
use korok_shared::protocol::KorokId;

use super::{EffectVoice, Mixer, MixerCommand, MixerParams, Volumes};

/// A mixer with parameters that a test can change between recordings.
struct MixerRecorder {
    mixer: Mixer,
    params: MixerParams,
}

impl MixerRecorder {
    fn with_volumes(music: u8, effects: u8) -> Self {
        let params = MixerParams {
            volumes: Volumes {
                master: 100,
                music,
                effects,
            },
            ..MixerParams::default()
        };
        Self {
            mixer: Mixer::new(&params),
            params,
        }
    }

    fn play_giggle(&mut self, position: Option<DVec3>) {
        let voice = EffectVoice::new(SoundEffect::Giggle(KorokId(1)), position, 0);
        self.mixer.apply(MixerCommand::PlayEffect(voice));
    }

    fn record(&mut self, seconds: f32) -> Vec<Vec2> {
        (0..(seconds / BLOCK_SECONDS) as u32)
            .flat_map(|_| self.mixer.next_block(&self.params))
            .collect()
    }
}

/// Returns the root mean square level of each channel.
fn rms(frames: &[Vec2]) -> Vec2 {
    let sum_of_squares: Vec2 = frames.iter().map(|frame| frame * frame).sum();
    (sum_of_squares / frames.len() as f32).map(f32::sqrt)
}

/// Returns the largest fourth difference, which is a steep high-pass that detects clicks.
///
/// Music has little energy that high, while a step shows at three times its size.
fn sharpness(frames: &[Vec2]) -> f32 {
    frames
        .windows(5)
        .map(|run| run[0] - 4.0 * run[1] + 6.0 * run[2] - 4.0 * run[3] + run[4])
        .map(|difference| difference.abs().max_element())
        .fold(0.0, f32::max)
}

fn subtract(mix: &[Vec2], background: &[Vec2]) -> Vec<Vec2> {
    let pairs = mix.iter().zip(background);
    pairs.map(|(mix, background)| mix - background).collect()
}

/// Records one giggle from a position, and subtracts the breeze that is always there.
fn record_giggle(position: DVec3, listener_yaw: f32) -> Vec<Vec2> {
    let record = |has_giggle: bool| {
        let mut recorder = MixerRecorder::with_volumes(0, 100);
        recorder.params.listener.rotation = Quat::from_rotation_y(listener_yaw);
        recorder.record(0.3);
        if has_giggle {
            recorder.play_giggle(Some(position));
        }
        recorder.record(0.6)
    };
    subtract(&record(true), &record(false))
}

#[test]
fn a_korok_on_the_left_is_louder_on_the_left_until_the_listener_turns_round() {
    let levels = |yaw| rms(&record_giggle(DVec3::NEG_X * 10.0, yaw));
    let on_the_left = levels(0.0);
    let on_the_right = levels(PI);
    let ahead = levels(PI / 2.0);
    assert!(on_the_left.x > 2.5 * on_the_left.y, "{on_the_left}");
    assert!(on_the_right.y > 2.5 * on_the_right.x, "{on_the_right}");
    assert!((ahead.x / ahead.y - 1.0).abs() < 0.1, "{ahead}");
}

#[test]
fn a_korok_fades_with_distance() {
    let levels =
        [4.0, 16.0, 36.0, 50.0].map(|metres| rms(&record_giggle(DVec3::NEG_Z * metres, 0.0)).x);
    assert!(
        levels.is_sorted_by(|near, far| *near > 1.5 * far) && levels[3] < 1e-6,
        "{levels:?}"
    );
}

#[test]
fn a_korok_is_duller_from_behind() {
    let ahead = sharpness(&record_giggle(DVec3::NEG_Z * 8.0, 0.0));
    let behind = sharpness(&record_giggle(DVec3::NEG_Z * 8.0, PI));
    assert!(behind < 0.7 * ahead, "{behind} {ahead}");
}

#[test]
fn the_music_has_no_click_at_its_loop_or_at_any_change() {
    let mut recorder = MixerRecorder::with_volumes(100, 0);
    let ordinary = recorder.record(Sequencer::new(MusicTrack::Theme).duration_seconds() - 1.0);
    let limit = 2.0 * sharpness(&ordinary);
    let splice = [&ordinary[400_000..400_100], &ordinary[900_000..900_100]].concat();
    assert!(
        sharpness(&splice) > limit,
        "this test could not hear a splice"
    );

    type MixerChange = fn(&mut Mixer, &mut MixerParams);
    let changes: [(&str, MixerChange); 8] = [
        ("the loop", |_, _| {}),
        ("night", |_, params| params.night = 1.0),
        ("day", |_, params| params.night = 0.0),
        ("the fanfare", |mixer, _| {
            mixer.apply(MixerCommand::PlayFanfare);
        }),
        ("a dive", |_, params| params.ambience.is_underwater = true),
        ("surfacing", |_, params| {
            params.ambience.is_underwater = false;
        }),
        ("muting", |_, params| params.volumes.master = 0),
        ("unmuting", |_, params| params.volumes.master = 100),
    ];
    for (name, change) in changes {
        let before = recorder.record(0.5);
        change(&mut recorder.mixer, &mut recorder.params);
        let after = recorder.record(7.0);
        let sharpest = sharpness(&[before, after].concat());
        assert!(sharpest < limit, "{name}: {sharpest} against {limit}");
    }
}

/// The shaker is as sharp as a click, so this measures what the chase layer adds to the theme,
/// which at first must be almost nothing.
#[test]
fn the_chase_layer_fades_in_over_the_same_theme() {
    let record = |is_match_point| {
        let mut recorder = MixerRecorder::with_volumes(100, 0);
        recorder.record(3.3);
        recorder.params.is_match_point = is_match_point;
        recorder.record(4.0)
    };
    let added = subtract(&record(true), &record(false));
    let tenth_of_a_second = SAMPLE_RATE as usize / 10;
    assert!(rms(&added[..tenth_of_a_second]).x < 0.002);
    assert!(rms(&added[20 * tenth_of_a_second..]).x > 0.02);
}

#[test]
fn each_volume_silences_its_own_sounds() {
    // This records each bus alone, and returns the levels of the music and of the effects.
    let bus_levels = |master, music, effects| {
        [(music, 0), (0, effects)].map(|(music, effects)| {
            let mut recorder = MixerRecorder::with_volumes(music, effects);
            recorder.params.volumes.master = master;
            recorder.play_giggle(None);
            rms(&recorder.record(1.0)).x
        })
    };
    let [music, effects] = bus_levels(100, 100, 100);
    assert!(music > 0.01 && effects > 0.01);
    for muted in [bus_levels(100, 0, 0), bus_levels(0, 100, 100)] {
        assert!(muted.iter().all(|level| *level < 1e-9));
    }
    let [quiet_music, same_effects] = bus_levels(100, 50, 100);
    assert!((quiet_music / music - 0.25).abs() < 0.01);
    assert_eq!(same_effects, effects);
}

#[test]
fn under_water_the_treble_goes_and_the_bass_stays() {
    let bass_and_treble = |is_underwater| {
        let mut recorder = MixerRecorder::with_volumes(100, 0);
        recorder.params.ambience.is_underwater = is_underwater;
        // At this point in the theme, the bell plays e6 over a chord of C.
        let frames = recorder.record(2.1);
        let left: Vec<_> = frames[77_000..].iter().map(|frame| frame.x).collect();
        [130.8, 1318.5].map(|hertz| amplitude_at(hertz, &left))
    };
    let [air_bass, air_treble] = bass_and_treble(false);
    let [water_bass, water_treble] = bass_and_treble(true);
    assert!(water_bass > 0.9 * air_bass, "{air_bass} {water_bass}");
    assert!(
        water_treble < 0.15 * air_treble,
        "{air_treble} {water_treble}"
    );
}
