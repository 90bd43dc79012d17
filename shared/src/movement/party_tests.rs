//! Tests of the ways to move that party rules add.

use glam::{DVec2, Vec3Swizzles};

use super::*;
use crate::{
    math::{direction_to_yaw, golden_spiral},
    world::{Booster, BoosterKind, Seed},
};

fn towards(direction: DVec2) -> Input {
    Input {
        stick: [0, 127],
        look: ViewAngles::new(direction_to_yaw(direction), 0.0),
        ..Input::default()
    }
}

/// Holds an input, and returns the greatest height and the greatest horizontal speed on the way.
fn hold(body: &mut Body, input: Input, ticks: u32, rules: &Rules, world: &World) -> (f64, f64) {
    let (mut height, mut speed) = (f64::MIN, 0.0_f64);
    for _ in 0..ticks {
        body.simulate(input, rules, world);
        height = height.max(body.position.y);
        speed = speed.max(body.velocity.xz().length());
    }
    (height, speed)
}

fn find_booster(kind: BoosterKind, world: &World) -> Booster {
    let positions = (0..).map(|index| world.clearing(0) + golden_spiral(index, 64.0));
    let mut boosters = positions.filter_map(|position| world.booster_on_tile(position));
    boosters.find(|booster| booster.kind == kind).unwrap()
}

fn high_glider(world: &World) -> (Body, Input) {
    let start = world.ground_point(world.clearing(0)) + DVec3::Y * 400.0;
    let mut body = Body::new(start, Stance::Airborne);
    let glide = Input {
        jump: true,
        ..towards(DVec2::X)
    };
    hold(&mut body, glide, 90, &Rules::PARTY, world);
    (body, glide)
}

#[test]
fn surfing_downhill_beats_a_run_and_a_jump_keeps_the_speed_but_not_in_a_classic_race() {
    let world = World::new(&Seed::from(1));
    let is_long_open_slope = |&top: &DVec2| {
        let downhill = -world.gradient(top).normalize();
        (0..50).all(|metres| {
            let point = world.ground_point(top + downhill * f64::from(metres));
            let fall = -world.gradient(point.xz()).dot(downhill);
            (0.12..0.5).contains(&fall) && !world.overlaps_sphere(point + DVec3::Y * 1.2, 0.9)
        })
    };
    let mut positions = (0..).map(|index| world.clearing(0) + golden_spiral(index, 12.0));
    let top = positions.find(is_long_open_slope).unwrap();
    let run = towards(-world.gradient(top));
    let surf = Input { sink: true, ..run };

    let mut classic = Body::new(world.ground_point(top), Stance::Standing);
    let mut body = classic;
    assert!(hold(&mut classic, surf, 120, &Rules::CLASSIC, &world).1 < 10.01);
    let (_, speed) = hold(&mut body, surf, 120, &Rules::PARTY, &world);
    assert!(speed > 15.0 && body.stance == Stance::Standing, "{body:?}");

    hold(
        &mut body,
        Input { jump: true, ..run },
        1,
        &Rules::PARTY,
        &world,
    );
    hold(&mut body, run, 20, &Rules::PARTY, &world);
    assert!(body.stance == Stance::Airborne && body.velocity.xz().length() > 14.0);
}

#[test]
fn a_dive_and_a_swoop_cover_more_ground_than_a_glide_and_never_gain_height() {
    let world = World::new(&Seed::from(1));
    let (start, glide) = high_glider(&world);
    for dive_ticks in [10, 40, 90] {
        let mut body = start;
        let dive = Input {
            sink: true,
            ..glide
        };
        hold(&mut body, dive, dive_ticks, &Rules::PARTY, &world);
        let lowest = body.position.y;
        let (highest, _) = hold(&mut body, glide, 300 - dive_ticks, &Rules::PARTY, &world);

        assert!(body.position.x - start.position.x > 50.0);
        assert!(highest < start.position.y);
        assert_eq!(highest > lowest + 2.0, dive_ticks == 90);
    }
}

#[test]
fn a_mushroom_and_an_updraft_lift_a_player_only_under_party_rules() {
    let world = World::new(&Seed::from(1));
    for (kind, lift_metres) in [(BoosterKind::Mushroom, 11.0), (BoosterKind::Updraft, 30.0)] {
        let booster = find_booster(kind, &world);
        let lift = |rules: &Rules| {
            let mut body = Body::new(booster.position, Stance::Standing);
            let jump = Input {
                jump: true,
                ..Input::default()
            };
            hold(&mut body, jump, 240, rules, &world).0 - booster.position.y
        };
        assert!(lift(&Rules::PARTY) > lift_metres, "{kind:?}");
        assert!(lift(&Rules::CLASSIC) < 1.6, "{kind:?}");
    }
}

#[test]
fn a_gust_lifts_its_own_glider_once_in_six_seconds() {
    let world = World::new(&Seed::from(1));
    let (start, glide) = high_glider(&world);
    let input = glide.with_gust();
    let mut body = start;
    let mut gust_ticks = Vec::new();
    let mut highest = f64::MIN;
    for tick in 0..800 {
        body.simulate(input, &Rules::PARTY, &world);
        gust_ticks.extend(body.gust_just_made(input).map(|_| tick));
        highest = highest.max(body.position.y);
    }
    assert_eq!(gust_ticks, [0, 360, 720]);
    assert!(highest > start.position.y + 3.0 && body.position.y < start.position.y);
}

#[test]
fn a_shove_carries_a_player_some_metres_whatever_they_press() {
    let world = World::new(&Seed::from(1));
    let start = world.ground_point(world.clearing(0));
    let mut body = Body::new(start, Stance::Working);
    body.shove(DVec2::X);
    hold(&mut body, towards(DVec2::NEG_X), 36, &Rules::PARTY, &world);
    assert!((6.0..9.0).contains(&(body.position.x - start.x)));
    assert!(!body.is_staggered());
}
