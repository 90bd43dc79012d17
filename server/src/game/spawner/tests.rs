//! Where koroks spawn, and what it takes to bring each kind out.

use korok_shared::{
    math::{angle_difference, direction_to_yaw, golden_spiral},
    movement::{Body, Input, Stance, ViewAngles},
    rules::Rules,
    world::Seed,
};

use super::*;
use crate::game::hiding::Wanderer;

const LATER: Tick = Tick(10 * RESPAWN_DELAY_TICKS);

/// Returns the world, the spawner and the clearing of a race that has just begun.
fn new_race(secret: u64) -> (World, KorokSpawner, DVec2) {
    let world = World::new(&Seed::from(1));
    let start = world.clearing(0);
    let mut spawner = KorokSpawner::default();
    spawner.restart(secret, start, &Rules::CLASSIC, &world);
    (world, spawner, start)
}

/// A race whose only korok is of this kind.
fn race_with(kind: HidingKind) -> (World, KorokSpawner) {
    let (world, mut spawner, start) = new_race(1);
    let rng = &mut Rng::new(&[2]);
    let place = (0..3000)
        .find_map(|index| hiding::find_near(kind, start + golden_spiral(index, 15.0), rng, &world));
    spawner.despawn_all();
    spawner.fill_slot(SpawnSlot::Opening(0), place);
    (world, spawner)
}

fn only_korok(spawner: &KorokSpawner) -> &Korok {
    spawner.koroks().next().unwrap()
}

/// Returns where the tiles' koroks are, once a player has stood at `position` for a while.
fn stand_at(spawner: &mut KorokSpawner, position: DVec2, now: Tick, world: &World) -> Vec<DVec3> {
    for _ in 0..20 {
        spawner.spawn_around(&[position], now, &Rules::CLASSIC, world);
    }
    let slots = spawner.slots.iter();
    slots
        .filter(|(slot, _)| matches!(slot, SpawnSlot::Tile(_)))
        .filter_map(|(_, korok)| Some(korok.as_ref()?.position()))
        .collect()
}

fn hold_interact() -> Input {
    Input {
        act: true,
        ..Input::default()
    }
}

struct CatchResult {
    winner: usize,
    /// The time from when anyone first worked, or came within ten metres of a wanderer.
    seconds: f64,
}

/// Has players, each some metres from the cue, all do the right thing until one has the korok.
fn contest(kind: HidingKind, start_distances: &[f64]) -> CatchResult {
    let (world, mut spawner) = race_with(kind);
    let cue = only_korok(&spawner).position().xz();
    let mut bodies: Vec<_> = start_distances
        .iter()
        .map(|metres| {
            Body::new(
                world.ground_point(cue + DVec2::X * metres),
                Stance::Airborne,
            )
        })
        .collect();
    let mut began = None;
    for now in (0..1800).map(Tick) {
        let positions: Vec<_> = bodies.iter().map(|body| body.position).collect();
        spawner.tick(now, &positions, &world);
        for (index, body) in bodies.iter_mut().enumerate() {
            let korok = only_korok(&spawner);
            let goal = korok.reveal_position();
            let offset = (goal - body.position).xz();
            let is_chasing = kind == HidingKind::Wanderer && offset.length() < 10.0;
            if korok.worker().is_some() || is_chasing {
                began.get_or_insert(now);
            }
            let in_reach = world.interactable_near(body.position);
            let input = Input {
                stick: [0, (offset.length() * 100.0) as i8],
                look: ViewAngles::new(direction_to_yaw(offset), 0.0),
                act: in_reach.is_some_and(|prop| prop.position == goal),
                sink: true,
                ..Input::default()
            };
            body.simulate(input, &Rules::CLASSIC, &world);

            let step = PlayerStep::stationary(index as u32, *body, now);
            if spawner
                .apply_step(&step, &spawner.work_areas(), now, &world)
                .is_some()
            {
                return CatchResult {
                    winner: index,
                    seconds: now.seconds() - began.unwrap().seconds(),
                };
            }
        }
    }
    panic!("no one caught the korok of the {kind:?}");
}

#[test]
fn every_kind_takes_two_to_six_seconds() {
    for kind in HidingKind::ALL {
        let seconds = contest(kind, &[14.0]).seconds;
        assert!((1.95..=6.0).contains(&seconds), "{kind:?} took {seconds} s");
    }
}

#[test]
fn a_hidden_korok_goes_to_whoever_started_the_work_and_not_to_their_follower() {
    for kind in HidingKind::ALL {
        if kind != HidingKind::Wanderer {
            assert_eq!(contest(kind, &[15.0, 14.0]).winner, 1, "{kind:?}");
        }
    }
}

#[test]
fn lifting_the_wrong_stone_finds_nothing_and_its_cue_tells_nothing() {
    let lift = |is_right_stone: bool| {
        let (world, mut spawner) = race_with(HidingKind::Rock);
        let korok = only_korok(&spawner);
        let mut stones = world.stones_around(korok.position().xz()).into_iter();
        let stone =
            stones.find(|stone| (stone.position == korok.reveal_position()) == is_right_stone);
        let mut body = Body::new(stone.unwrap().position, Stance::Standing);
        let mut cues = Vec::new();
        for _ in 0..200 {
            body.simulate(hold_interact(), &Rules::CLASSIC, &world);
            cues.push(only_korok(&spawner).cue().unwrap());
            let step = PlayerStep::stationary(1, body, Tick(0));
            if spawner
                .apply_step(&step, &spawner.work_areas(), Tick(0), &world)
                .is_some()
            {
                return (true, cues);
            }
        }
        (false, cues)
    };
    let (is_under_right, right_cues) = lift(true);
    let (is_under_wrong, wrong_cues) = lift(false);
    assert!(is_under_right && !is_under_wrong);
    assert!(wrong_cues.starts_with(&right_cues));
}

#[test]
fn the_opening_has_cues_all_round_and_equally_far() {
    let (_, spawner, start) = new_race(3);
    let koroks = spawner.koroks();
    let offsets: Vec<_> = koroks.map(|korok| korok.position().xz() - start).collect();

    assert!(offsets.len() >= 4);
    for offset in &offsets {
        assert!((offset.length() - OPENING_RADIUS_METRES).abs() < 1e-6);
    }
    for yaw in (0..12).map(|step| f64::from(step) * 0.5) {
        let is_ahead =
            |offset: &DVec2| angle_difference(yaw, direction_to_yaw(*offset)).abs() < 1.0;
        assert!(offsets.iter().any(is_ahead));
    }
}

#[test]
fn koroks_despawn_when_everyone_is_far_and_the_secret_decides_where_they_return() {
    let (world, mut spawner, start) = new_race(1);
    let first = stand_at(&mut spawner, start, Tick(0), &world);
    assert!(first.len() >= 8);

    for korok in stand_at(&mut spawner, start + 3000.0, Tick(0), &world) {
        assert!(korok.xz().distance(start) > 3000.0);
    }
    assert_eq!(stand_at(&mut spawner, start, Tick(0), &world), first);

    let (_, mut other_spawner, _) = new_race(2);
    assert_ne!(stand_at(&mut other_spawner, start, Tick(0), &world), first);
}

#[test]
fn a_caught_korok_respawns_elsewhere_and_only_when_no_one_can_see() {
    let (world, mut spawner, start) = new_race(1);
    for position in stand_at(&mut spawner, start, Tick(0), &world) {
        // Whatever hid here, a wanderer in its place is the quickest to catch.
        let tile = TileCoord::containing(position.xz());
        let wanderer = Wanderer::new(position, Rng::new(&[]));
        spawner.despawn_all();
        spawner.fill_slot(SpawnSlot::Tile(tile), Some(Box::new(wanderer)));
        let step = PlayerStep::stationary(1, Body::new(position, Stance::Standing), Tick(0));
        assert!(
            spawner
                .apply_step(&step, &spawner.work_areas(), Tick(0), &world)
                .is_some()
        );
        assert!(
            spawner
                .apply_step(&step, &spawner.work_areas(), Tick(0), &world)
                .is_none()
        );

        stand_at(&mut spawner, position.xz(), LATER, &world);
        assert!(!spawner.slots.contains_key(&SpawnSlot::Tile(tile)));
        let out_of_sight = tile.centre() + DVec2::new(2.0, 1.0) * TILE_METRES;
        assert!(!stand_at(&mut spawner, out_of_sight, LATER, &world).contains(&position));
        assert!(spawner.slots.contains_key(&SpawnSlot::Tile(tile)));
    }
}

#[test]
fn no_one_runs_near_the_start_for_long_without_a_cue_in_range() {
    const METRES_PER_SECOND: f64 = 10.0;
    for secret in 0..3 {
        let (world, mut spawner, start) = new_race(secret);
        for direction in (0..6).map(|step| yaw_to_direction(f64::from(step) * 0.52)) {
            let mut seconds_without = 0;
            for second in -22..=22 {
                let position = start + direction * f64::from(second) * METRES_PER_SECOND;
                stand_at(&mut spawner, position, Tick(0), &world);
                let has_cue = spawner
                    .koroks()
                    .filter_map(Korok::cue)
                    .any(|cue| cue.place.xz().distance(position) < cue.kind.cue_range_metres());
                if has_cue || world.height(position) < 0.0 {
                    seconds_without = 0;
                } else {
                    seconds_without += 1;
                }
                assert!(seconds_without <= 20, "{seconds_without} s");
            }
        }
    }
}

#[test]
fn shaking_a_bush_beside_someone_who_then_gives_up_earns_nothing_for_that_time() {
    let (world, mut spawner) = race_with(HidingKind::Bush);
    let mut body = Body::new(only_korok(&spawner).position(), Stance::Standing);
    body.simulate(hold_interact(), &Rules::CLASSIC, &world);
    spawner.apply_step(
        &PlayerStep::stationary(1, body, Tick(0)),
        &spawner.work_areas(),
        Tick(0),
        &world,
    );

    let caught_at = (1..600).map(Tick).find(|&now| {
        spawner.tick(now, &[], &world);
        body.simulate(hold_interact(), &Rules::CLASSIC, &world);
        let step = PlayerStep::stationary(2, body, now);
        spawner
            .apply_step(&step, &spawner.work_areas(), now, &world)
            .is_some()
    });

    assert!(caught_at.unwrap().seconds() >= 2.5 + 2.0);
}

#[test]
fn the_claim_goes_to_whoever_began_first_on_their_own_screen() {
    for (second_view_time, expected_worker) in [(8, 2), (12, 1)] {
        let (world, mut spawner) = race_with(HidingKind::Trail);
        let body = Body::new(only_korok(&spawner).position(), Stance::Standing);
        let first = PlayerStep::stationary(1, body, Tick(10));
        let second = PlayerStep::stationary(2, body, Tick(second_view_time));
        spawner.apply_step(&first, &spawner.work_areas(), Tick(15), &world);
        spawner.apply_step(&second, &spawner.work_areas(), Tick(30), &world);
        assert_eq!(only_korok(&spawner).worker().unwrap().0, expected_worker);
    }
}
