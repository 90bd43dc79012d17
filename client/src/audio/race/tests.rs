//! Tests of which sounds a race requests, with a real body moving over real terrain.

use std::sync::mpsc::Receiver;

use korok_assets::sound::Surface;
use korok_shared::{
    math::golden_spiral,
    movement::{Body, Input, Stance},
    protocol::{Cue, HidingKind, Player, PlayerRole},
    rules::Rules,
    session::Pose,
    time::{TICK_SECONDS, Tick},
    world::Seed,
};

use super::{movement::surface_under, *};
use crate::audio::AudioRequest;

const LOCAL_PLAYER: PlayerId = PlayerId(1);

/// One player, standing in a clearing.
struct SoundsFixture {
    sounds: RaceSounds,
    requests: Receiver<AudioRequest>,
    world: World,
    scoreboard: Scoreboard,
    view: View,
    body: Body,
}

impl SoundsFixture {
    fn new(phase: RacePhase) -> Self {
        let world = World::new(&Seed::from(1));
        let feet = world.ground_point(world.clearing(0));
        let (audio, requests) = Audio::with_receiver();
        lock(&audio.params).listener.position = feet;

        let mut scoreboard = Scoreboard::new(5, 15.0, world.clearing(0));
        let player = Player::new(Default::default(), 0, PlayerRole::Host);
        scoreboard.apply(&Event::Joined(LOCAL_PLAYER, player));
        scoreboard.phase = phase;
        Self {
            sounds: RaceSounds::new(audio, LOCAL_PLAYER),
            requests,
            world,
            scoreboard,
            view: View::alone(Pose::standing(feet, 0.0)),
            body: Body::new(feet, Stance::Standing),
        }
    }

    /// Holds an input, and returns the effects that were requested meanwhile, with their positions.
    fn run(&mut self, seconds: f64, input: Input) -> Vec<(SoundEffect, Option<DVec3>)> {
        let mut played = Vec::new();
        for _ in 0..(seconds / TICK_SECONDS) as u32 {
            self.body.simulate(input, &Rules::CLASSIC, &self.world);
            self.view.me.position = self.body.position;
            self.view.me.velocity = self.body.velocity;
            self.view.me.stance = self.body.stance;
            self.view.seconds += TICK_SECONDS;
            self.sounds
                .update(&self.scoreboard, &self.view, &self.world);
            let contest = korok_shared::protocol::Contest {
                scoreboard: &self.scoreboard,
                sides: &Default::default(),
            };
            self.sounds
                .update_music(contest, &Rules::CLASSIC, &self.view);
            for request in self.requests.try_iter() {
                if let AudioRequest::Effect(effect, position) = request {
                    played.push((effect, position));
                }
            }
        }
        played
    }

    /// Does the same as [`Self::run`], but leaves out the positions.
    fn effects(&mut self, seconds: f64, input: Input) -> Vec<SoundEffect> {
        let played = self.run(seconds, input);
        played.into_iter().map(|(effect, _)| effect).collect()
    }

    fn is_match_point(&self) -> bool {
        lock(&self.sounds.audio.params).is_match_point
    }
}

#[test]
fn standing_is_silent_and_running_jumping_and_gliding_are_not() {
    let mut fixture = SoundsFixture::new(RacePhase::Lobby);
    let stand = Input::default();
    let run = Input {
        stick: [0, 127],
        ..stand
    };
    let jump = Input {
        jump: true,
        ..stand
    };
    assert_eq!(fixture.effects(1.0, stand), []);

    let steps = fixture.effects(1.0, run);
    assert!((4..=6).contains(&steps.len()));
    assert!(
        steps
            .iter()
            .all(|step| matches!(step, SoundEffect::Step(_)))
    );

    fixture.effects(0.5, stand);
    assert_eq!(fixture.effects(0.1, jump), [SoundEffect::Jump]);
    assert_eq!(fixture.effects(1.0, stand), [SoundEffect::Landing]);
    assert_eq!(
        fixture.effects(1.5, jump)[..2],
        [SoundEffect::Jump, SoundEffect::Glider]
    );
}

#[test]
fn every_surface_is_underfoot_somewhere_and_a_fall_into_the_sea_splashes() {
    let mut fixture = SoundsFixture::new(RacePhase::Lobby);
    let ground_points: Vec<_> = (0..600)
        .map(|index| fixture.world.ground_point(golden_spiral(index, 90.0)))
        .collect();
    for surface in [
        Surface::Grass,
        Surface::Leaves,
        Surface::Sand,
        Surface::Stone,
        Surface::Water,
    ] {
        let is_found = ground_points
            .iter()
            .any(|&point| surface_under(point, &fixture.world) == surface);
        assert!(is_found, "{surface:?}");
    }

    let sea_bed = ground_points.iter().find(|point| point.y < -4.0).unwrap();
    fixture.body = Body::new(sea_bed.with_y(3.0), Stance::Airborne);
    assert_eq!(
        fixture.effects(1.0, Input::default())[0],
        SoundEffect::Splash
    );
}

#[test]
fn a_hidden_korok_rattles_and_giggles_with_captions_until_it_is_out_of_range() {
    let mut fixture = SoundsFixture::new(RacePhase::Lobby);
    let korok = KorokId(3);
    let position = fixture.body.position + DVec3::X * 20.0;
    fixture.view.cues.push(Cue {
        id: korok,
        kind: HidingKind::Rock,
        place: position,
        worker: None,
        progress: 0,
    });

    let played = fixture.run(8.1, Input::default());
    assert!(played.contains(&(SoundEffect::Rattle, Some(position))));
    assert!(played.contains(&(SoundEffect::Giggle(korok), Some(position))));
    let mut captions = fixture.sounds.audio.captions(9.0);
    captions.sort_by_key(|caption| caption.text);
    let shown: Vec<_> = captions
        .iter()
        .map(|caption| (caption.text, caption.position))
        .collect();
    assert_eq!(
        shown,
        [("Giggling", Some(position)), ("Rattling", Some(position))]
    );

    fixture.view.cues[0].place += DVec3::X * 35.0;
    assert_eq!(fixture.run(8.1, Input::default()), []);
    assert_eq!(fixture.sounds.audio.captions(0.0), []);
}

#[test]
fn the_countdown_beats_three_times_and_the_sensor_quickens_as_it_gets_warmer() {
    let mut fixture = SoundsFixture::new(RacePhase::Countdown(Tick(180)));
    assert_eq!(
        fixture.effects(3.2, Input::default()),
        [SoundEffect::Count; 3]
    );

    fixture.scoreboard.phase = RacePhase::Hunt(Tick(180));
    for (level, pulses) in [
        (SensorLevel::Cold, 2),
        (SensorLevel::Warm, 5),
        (SensorLevel::Hot, 12),
    ] {
        fixture.view.warmth = level;
        assert_eq!(fixture.effects(6.0, Input::default()).len(), pulses);
    }
}

#[test]
fn an_opponents_catch_is_positional_and_being_one_short_starts_the_chase_music() {
    let mut fixture = SoundsFixture::new(RacePhase::Hunt(Tick(0)));
    let korok = KorokId(1);
    let position = fixture.body.position + DVec3::X * 200.0;
    for (player, heard_from) in [(PlayerId(2), Some(position)), (LOCAL_PLAYER, None)].repeat(4) {
        assert!(!fixture.is_match_point());
        let caught = Event::Caught {
            player,
            korok,
            kind: HidingKind::Bush,
            hinted: false,
            position,
            tick: Tick(0),
        };
        fixture.scoreboard.apply(&caught);
        fixture.sounds.play_event(&caught);
        assert_eq!(
            fixture.run(0.02, Input::default()),
            [(SoundEffect::Catch(korok), heard_from)]
        );
    }
    assert!(fixture.is_match_point());
}
