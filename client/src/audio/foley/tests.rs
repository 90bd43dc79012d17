use std::sync::mpsc::Receiver;

use glam::DVec2;
use korok_shared::{
    movement::{Body, Input},
    protocol::{Cue, Player, PlayerRole},
    time::Tick,
    world::Seed,
};

use super::*;

const ME: PlayerId = PlayerId(1);

struct Set {
    foley: RaceSounds,
    requests: Receiver<Request>,
    world: World,
    board: Scoreboard,
    view: View,
    body: Body,
}

impl Set {
    fn new(phase: RacePhase) -> Self {
        let (world, (audio, requests)) = (World::new(&Seed::from(1)), Audio::unheard());
        let feet = world.ground_point(world.clearing(0));
        lock(&audio.stage).listener.position = feet;
        let mut board = Scoreboard::new(5, 15.0, feet.xz());
        board.apply(&Event::Joined(
            ME,
            Player::new(Default::default(), 0, PlayerRole::Host),
        ));
        board.phase = phase;
        let (view, body) = (
            View::alone(Pose::standing(feet, 0.0)),
            Body::new(feet, Stance::Standing),
        );
        Self {
            foley: RaceSounds::new(audio, ME),
            requests,
            world,
            board,
            view,
            body,
        }
    }

    /// What is asked for while an input is held.
    fn during(&mut self, seconds: f64, input: Input) -> Vec<(SoundEffect, Option<DVec3>)> {
        let mut heard = Vec::new();
        for _ in 0..(seconds / TICK_SECONDS) as u32 {
            self.body.step(input, &self.world);
            let Body {
                position,
                velocity,
                stance,
                ..
            } = self.body;
            self.view.me = Pose {
                position,
                velocity,
                stance,
                ..self.view.me
            };
            self.view.seconds += TICK_SECONDS;
            self.foley.update(&self.board, &self.view, &self.world);
            heard.extend(
                self.requests
                    .try_iter()
                    .filter_map(|request| match request {
                        Request::Play(sound, place) => Some((sound, place)),
                        Request::Fanfare => None,
                    }),
            );
        }
        heard
    }

    fn sounds(&mut self, seconds: f64, input: Input) -> Vec<SoundEffect> {
        self.during(seconds, input)
            .into_iter()
            .map(|(sound, _)| sound)
            .collect()
    }
}

#[test]
fn standing_is_silent_and_running_jumping_and_gliding_are_not() {
    let (mut set, still) = (Set::new(RacePhase::Lobby), Input::default());
    assert_eq!(set.sounds(1.0, still), []);
    let steps = set.sounds(
        1.0,
        Input {
            stick: [0, 127],
            ..still
        },
    );
    assert!(
        (4..=6).contains(&steps.len()) && steps.iter().all(|it| matches!(it, SoundEffect::Step(_)))
    );

    set.sounds(0.5, still);
    assert_eq!(
        set.sounds(
            0.1,
            Input {
                jump: true,
                ..still
            }
        ),
        [SoundEffect::Jump]
    );
    assert_eq!(set.sounds(1.0, still), [SoundEffect::Landing]);
    assert_eq!(
        set.sounds(
            1.5,
            Input {
                jump: true,
                ..still
            }
        )[..2],
        [SoundEffect::Jump, SoundEffect::Glider]
    );
}

#[test]
fn every_surface_is_underfoot_somewhere_and_a_fall_into_the_sea_splashes() {
    let mut set = Set::new(RacePhase::Lobby);
    let places = (0..600).map(|index| korok_shared::math::golden_spiral(index, 90.0));
    let grounds: Vec<_> = places.map(|at: DVec2| set.world.ground_point(at)).collect();
    for surface in [
        Surface::Grass,
        Surface::Leaves,
        Surface::Sand,
        Surface::Stone,
        Surface::Water,
    ] {
        assert!(
            grounds
                .iter()
                .any(|&at| surface_under(at, &set.world) == surface),
            "{surface:?}"
        );
    }
    let sea = grounds.iter().find(|at| at.y < -4.0).unwrap();
    set.body = Body::new(sea.with_y(3.0), Stance::Airborne);
    assert_eq!(set.sounds(1.0, Input::default())[0], SoundEffect::Splash);
}

#[test]
fn a_hidden_korok_rattles_and_giggles_from_its_place_with_captions_until_it_is_out_of_earshot() {
    let mut set = Set::new(RacePhase::Lobby);
    let (id, place) = (KorokId(3), set.body.position + DVec3::X * 20.0);
    set.view.cues.push(Cue {
        id,
        kind: HidingKind::Rock,
        place,
        worker: None,
        progress: 0,
    });

    let heard = set.during(8.1, Input::default());
    assert!(heard.contains(&(SoundEffect::Rattle, Some(place))));
    assert!(heard.contains(&(SoundEffect::Giggle(id), Some(place))));
    let mut captions: Vec<_> = set
        .foley
        .audio
        .captions(9.0)
        .iter()
        .map(|it| (it.text, it.position))
        .collect();
    captions.sort_by_key(|caption| caption.0);
    assert_eq!(
        captions,
        [("Giggling", Some(place)), ("Rattling", Some(place))]
    );

    set.view.cues[0].place += DVec3::X * 35.0;
    assert_eq!(
        (
            set.during(8.1, Input::default()),
            set.foley.audio.captions(0.0)
        ),
        (vec![], vec![])
    );
}

#[test]
fn the_countdown_beats_three_times_and_the_sensor_quickens_with_warmth() {
    let mut set = Set::new(RacePhase::Countdown(Tick(180)));
    assert_eq!(set.sounds(3.2, Input::default()), [SoundEffect::Count; 3]);

    set.board.phase = RacePhase::Hunt(Tick(180));
    let beats = [SensorLevel::Cold, SensorLevel::Warm, SensorLevel::Hot].map(|warmth| {
        set.view.warmth = warmth;
        set.sounds(6.0, Input::default()).len()
    });
    assert_eq!(beats, [2, 5, 12]);
}

#[test]
fn a_rivals_catch_comes_from_where_it_was_and_one_short_starts_the_chase() {
    let mut set = Set::new(RacePhase::Hunt(Tick(0)));
    let (korok, position) = (KorokId(1), set.body.position + DVec3::X * 200.0);
    for (player, place) in [(PlayerId(2), Some(position)), (ME, None)].repeat(4) {
        assert!(!lock(&set.foley.audio.stage).is_chase);
        let caught = Event::Caught {
            player,
            korok,
            kind: HidingKind::Bush,
            hinted: false,
            position,
            tick: Tick(0),
        };
        set.board.apply(&caught);
        set.foley.on_event(&caught);
        assert_eq!(
            set.during(0.02, Input::default()),
            [(SoundEffect::Catch(korok), place)]
        );
    }
    assert!(lock(&set.foley.audio.stage).is_chase);
}
