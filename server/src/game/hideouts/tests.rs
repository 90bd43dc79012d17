use korok_shared::{
    math::{angle_difference, direction_to_yaw, golden_spiral},
    movement::{Body, Input, Stance, ViewAngles},
    world::Seed,
};

use super::*;
use crate::game::wanderer::Wanderer;

const LATER: Tick = Tick(10 * REPLACEMENT_TICKS);

fn race(secret: u64) -> (World, Hideouts, DVec2) {
    let world = World::new(&Seed::from(1));
    let start = world.clearing(0);
    let mut hideouts = Hideouts::default();
    hideouts.restart(secret, start, &world);
    (world, hideouts, start)
}

/// Where the tiles' koroks are once a player has stood at `at` for a while.
fn stay(hideouts: &mut Hideouts, at: DVec2, now: Tick, world: &World) -> Vec<DVec3> {
    (0..20).for_each(|_| hideouts.follow(&[at], now, world));
    let on_tiles = hideouts
        .sites
        .iter()
        .filter(|(site, _)| matches!(site, Site::Tile(_)));
    on_tiles
        .filter_map(|(_, hideout)| Some(hideout.as_ref()?.cue().place))
        .collect()
}

/// A race whose only korok is of this kind.
fn race_with(kind: HidingKind) -> (World, Hideouts) {
    let (world, mut hideouts, start) = race(1);
    let dice = &mut Rng::new(&[2]);
    let spot = (0..3000)
        .find_map(|index| siting::near(kind, start + golden_spiral(index, 15.0), dice, &world));
    hideouts.clear();
    hideouts.settle(Site::Opening(0), spot);
    (world, hideouts)
}

/// Players who all do the right thing, each from some metres short of the cue. Returns who
/// catches the korok, and how many seconds after anyone first worked or came within ten metres.
fn contest(kind: HidingKind, metres_short: &[f64]) -> (usize, f64) {
    let (world, mut hideouts) = race_with(kind);
    let place = hideouts.iter().next().unwrap().cue().place;
    let at = |metres: &f64| {
        Body::new(
            world.ground_point(place.xz() + DVec2::X * metres),
            Stance::Airborne,
        )
    };
    let mut bodies: Vec<_> = metres_short.iter().map(at).collect();
    let mut began = None;
    for now in (0..1800).map(Tick) {
        hideouts.tick(
            now,
            &bodies.iter().map(|body| body.position).collect::<Vec<_>>(),
            &world,
        );
        for (index, body) in bodies.iter_mut().enumerate() {
            let hideout = hideouts.iter().next().unwrap();
            let goal = if let Spot::Stones(stones) = &hideout.spot {
                stones[0]
            } else {
                hideout.cue().place
            };
            let offset = (goal - body.position).xz();
            if hideout.cue().worker.is_some()
                || (kind == HidingKind::Wanderer && offset.length() < 10.0)
            {
                began.get_or_insert(now);
            }
            let act = world
                .interactable_near(body.position)
                .is_some_and(|it| it.position == goal);
            let stick = [0, (offset.length() * 100.0) as i8];
            let look = ViewAngles::new(direction_to_yaw(offset), 0.0);
            body.step(
                Input {
                    stick,
                    look,
                    act,
                    sink: true,
                    ..Input::default()
                },
                &world,
            );
            let visit = Visit::still(index as u32, *body, now);
            if hideouts.visit(&visit, now, &world).is_some() {
                return (index, now.seconds() - began.unwrap().seconds());
            }
        }
    }
    panic!("no one caught the korok of the {kind:?}");
}

#[test]
fn every_kind_takes_two_to_six_seconds() {
    for kind in HidingKind::ALL {
        let (_, seconds) = contest(kind, &[14.0]);
        assert!((1.95..=6.0).contains(&seconds), "{kind:?} took {seconds} s");
    }
}

#[test]
fn a_hidden_korok_goes_to_whoever_started_the_work_and_not_to_their_follower() {
    for kind in HidingKind::ALL
        .into_iter()
        .filter(|&kind| kind != HidingKind::Wanderer)
    {
        assert_eq!(contest(kind, &[15.0, 14.0]).0, 1, "{kind:?}");
    }
}

#[test]
fn lifting_the_wrong_stone_finds_nothing_and_its_cue_tells_nothing() {
    let lift = |which: usize| {
        let (world, mut hideouts) = race_with(HidingKind::Rock);
        let Spot::Stones(stones) = &hideouts.iter().next().unwrap().spot else {
            panic!()
        };
        let (mut body, mut cues) = (Body::new(stones[which], Stance::Standing), Vec::new());
        let found = (0..200).any(|_| {
            body.step(
                Input {
                    act: true,
                    ..Input::default()
                },
                &world,
            );
            let visit = Visit::still(1, body, Tick(0));
            cues.extend(hideouts.iter().map(Hideout::cue));
            hideouts.visit(&visit, Tick(0), &world).is_some()
        });
        (found, cues)
    };
    let [(under_right, right_cues), (under_wrong, wrong_cues)] = [0, 1].map(lift);
    assert!(under_right && !under_wrong);
    assert!(wrong_cues.starts_with(&right_cues));
}

#[test]
fn the_opening_has_cues_all_round_and_equally_far() {
    let (_, hideouts, start) = race(3);
    let offsets: Vec<_> = hideouts
        .iter()
        .map(|it| it.cue().place.xz() - start)
        .collect();

    assert!(
        offsets.len() >= 4
            && offsets
                .iter()
                .all(|it| (it.length() - OPENING.1).abs() < 1e-6)
    );
    for yaw in (0..12).map(|step| f64::from(step) * 0.5) {
        assert!(
            offsets
                .iter()
                .any(|&it| angle_difference(yaw, direction_to_yaw(it)).abs() < 1.0)
        );
    }
}

#[test]
fn koroks_go_when_everyone_is_far_and_the_secret_decides_where_they_return() {
    let (world, mut hideouts, start) = race(1);
    let first = stay(&mut hideouts, start, Tick(0), &world);
    assert!(first.len() >= 8);

    let elsewhere = stay(&mut hideouts, start + 3000.0, Tick(0), &world);
    assert!(
        elsewhere
            .iter()
            .all(|korok| korok.xz().distance(start) > 3000.0)
    );
    assert_eq!(stay(&mut hideouts, start, Tick(0), &world), first);
    assert_ne!(stay(&mut race(2).1, start, Tick(0), &world), first);
}

#[test]
fn an_emptied_place_stays_empty_and_its_replacement_waits_until_no_one_can_see() {
    let (world, mut hideouts, start) = race(1);
    for place in stay(&mut hideouts, start, Tick(0), &world) {
        // Whatever hid here, a wanderer in its place is the quickest to catch.
        let tile = TileCoord::containing(place.xz());
        hideouts.clear();
        hideouts.settle(
            Site::Tile(tile),
            Some(Spot::Open(Wanderer::new(place, Rng::new(&[])))),
        );
        let visit = Visit::still(1, Body::new(place, Stance::Standing), Tick(0));
        assert!(hideouts.visit(&visit, Tick(0), &world).is_some());
        assert!(hideouts.visit(&visit, Tick(0), &world).is_none());

        stay(&mut hideouts, place.xz(), LATER, &world);
        assert!(!hideouts.sites.contains_key(&Site::Tile(tile)));
        let out_of_sight = tile.centre() + DVec2::new(2.0, 1.0) * TILE_METRES;
        assert!(!stay(&mut hideouts, out_of_sight, LATER, &world).contains(&place));
        assert!(hideouts.sites.contains_key(&Site::Tile(tile)));
    }
}

#[test]
fn no_one_runs_across_the_hunting_ground_for_long_without_a_cue_in_range() {
    const METRES_PER_SECOND: f64 = 10.0;
    for secret in 0..3 {
        let (world, mut hideouts, start) = race(secret);
        for bearing in (0..6).map(|step| yaw_to_direction(f64::from(step) * 0.52)) {
            let mut seconds_without = 0;
            for second in -22..=22 {
                let at = start + bearing * f64::from(second) * METRES_PER_SECOND;
                stay(&mut hideouts, at, Tick(0), &world);
                let in_range = hideouts
                    .iter()
                    .map(Hideout::cue)
                    .any(|it| it.place.xz().distance(at) < it.kind.cue_range_metres());
                seconds_without = if in_range || world.height(at) < 0.0 {
                    0
                } else {
                    seconds_without + 1
                };
                assert!(seconds_without <= 20, "{seconds_without} s");
            }
        }
    }
}

#[test]
fn shaking_a_bush_beside_someone_who_then_gives_up_earns_nothing_for_that_time() {
    let (world, mut hideouts) = race_with(HidingKind::Bush);
    let mut body = Body::new(
        hideouts.iter().next().unwrap().cue().place,
        Stance::Standing,
    );
    body.step(
        Input {
            act: true,
            ..Input::default()
        },
        &world,
    );
    hideouts.visit(&Visit::still(1, body, Tick(0)), Tick(0), &world);

    let freed = (1..600).map(Tick).find(|&now| {
        hideouts.tick(now, &[], &world);
        body.step(
            Input {
                act: true,
                ..Input::default()
            },
            &world,
        );
        hideouts
            .visit(&Visit::still(2, body, now), now, &world)
            .is_some()
    });

    assert!(freed.unwrap().seconds() >= 2.5 + 2.0);
}

#[test]
fn the_claim_goes_to_whoever_began_first_on_their_own_screen() {
    for (late_comers_moment, worker) in [(8, 2), (12, 1)] {
        let (world, mut hideouts) = race_with(HidingKind::Trail);
        let body = Body::new(
            hideouts.iter().next().unwrap().cue().place,
            Stance::Standing,
        );
        hideouts.visit(&Visit::still(1, body, Tick(10)), Tick(15), &world);
        hideouts.visit(
            &Visit::still(2, body, Tick(late_comers_moment)),
            Tick(30),
            &world,
        );
        assert_eq!(
            hideouts.iter().next().unwrap().cue().worker.unwrap().0,
            worker
        );
    }
}
