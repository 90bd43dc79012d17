use proptest::prelude::*;

use super::*;
use crate::{
    math::{Rng, direction_to_yaw, golden_spiral},
    world::{Prop, PropKind, Seed, TileCoord},
};

fn world() -> World {
    World::new(&Seed::from(1))
}

fn at_the_start(world: &World, stance: Stance) -> Body {
    Body::new(world.ground_point(world.clearing(0)), stance)
}

fn forward(yaw: f64) -> Input {
    Input {
        stick: [0, 127],
        look: ViewAngles::new(yaw, 0.0),
        ..Input::default()
    }
}

fn run(body: &mut Body, input: Input, steps: u32, world: &World) {
    (0..steps).for_each(|_| body.step(input, world));
}

fn props(world: &World) -> Vec<Prop> {
    let tiles = TileCoord::around(&[world.clearing(0)], 3);
    tiles
        .into_iter()
        .flat_map(|tile| world.terrain().props(tile))
        .collect()
}

#[test]
fn running_reaches_ten_metres_a_second_in_any_direction_with_feet_on_the_ground() {
    let world = world();
    for (stick, way) in [
        ([0, 127], [0.0, -1.0]),
        ([127, 0], [1.0, 0.0]),
        ([-128; 2], [-1.0, 1.0]),
    ] {
        let mut body = at_the_start(&world, Stance::Standing);
        run(
            &mut body,
            Input {
                stick,
                ..Input::default()
            },
            30,
            &world,
        );

        let expected = DVec2::from(way).normalize() * 10.0;
        assert!(
            body.velocity.xz().abs_diff_eq(expected, 1e-9),
            "{stick:?}: {body:?}"
        );
        assert_eq!(body.position, world.ground_point(body.position.xz()));
    }
}

#[test]
fn a_held_jump_rises_once_and_comes_down() {
    let world = world();
    let start = at_the_start(&world, Stance::Standing);
    let mut body = start;
    let jump = Input {
        jump: true,
        ..Input::default()
    };

    run(&mut body, jump, 21, &world);
    assert!((1.3..1.5).contains(&(body.position.y - start.position.y)));
    run(&mut body, jump, 60, &world);
    assert_eq!(
        (body.position, body.stance),
        (start.position, Stance::Standing)
    );
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let world = world();
    let mut body = at_the_start(&world, Stance::Airborne);
    body.position.y += 0.05;

    body.step(
        Input {
            jump: true,
            ..Input::default()
        },
        &world,
    );
    run(&mut body, Input::default(), 6, &world);

    assert!(body.velocity.y > 0.0);
}

#[test]
fn the_inspector_floats_and_flies_at_forty_through_the_ground() {
    let world = world();
    let start = at_the_start(&world, Stance::Flying);
    let mut body = start;

    run(&mut body, Input::default(), 60, &world);
    assert_eq!(body.position, start.position);
    run(
        &mut body,
        Input {
            look: ViewAngles::new(0.0, -1.0),
            ..forward(0.0)
        },
        60,
        &world,
    );
    assert!((body.position.distance(start.position) - 40.0).abs() < 1e-6);
    assert!(body.position.y < world.height(body.position.xz()));
}

#[test]
fn a_body_in_the_sea_floats_with_its_eyes_dry_dives_and_comes_back_up() {
    let world = world();
    let mut places = (0..).map(|index| golden_spiral(index, 200.0));
    let sea = places
        .find(|&at| world.terrain().height(at) < -8.0)
        .unwrap();
    let mut body = Body::new(DVec3::new(sea.x, 20.0, sea.y), Stance::Airborne);

    run(&mut body, Input::default(), 300, &world);

    assert_eq!(body.stance, Stance::Swimming);
    assert!((0.3..0.7).contains(&(body.position.y + EYE_HEIGHT)));
    run(
        &mut body,
        Input {
            sink: true,
            ..Input::default()
        },
        60,
        &world,
    );
    assert!(body.position.y < -3.5);
    run(&mut body, Input::default(), 120, &world);
    assert!(body.position.y + EYE_HEIGHT > 0.3);
}

#[test]
fn the_glider_slows_a_fall_for_as_long_as_jump_is_held() {
    let world = world();
    let mut body = at_the_start(&world, Stance::Airborne);
    body.position.y += 60.0;

    run(
        &mut body,
        Input {
            jump: true,
            ..forward(0.0)
        },
        120,
        &world,
    );
    assert_eq!(body.stance, Stance::Gliding);
    assert!((body.velocity.y + GLIDE_FALL_SPEED).abs() < 0.01);
    run(&mut body, forward(0.0), 30, &world);
    assert!(body.stance == Stance::Airborne && body.velocity.y < -10.0);
}

#[test]
fn a_jump_pressed_just_after_leaving_a_ledge_counts_and_a_later_one_does_not() {
    let world = world();
    for (steps_late, jumps) in [(4, true), (12, false)] {
        let mut body = at_the_start(&world, Stance::Standing);
        body.position.y += 10.0;
        run(&mut body, Input::default(), steps_late, &world);
        body.step(
            Input {
                jump: true,
                ..Input::default()
            },
            &world,
        );
        assert_eq!(body.velocity.y > 0.0, jumps);
    }
}

#[test]
fn a_cliff_is_slow_to_climb_but_no_trap() {
    let world = world();
    let mut places = (0..).map(|index| golden_spiral(index, 40.0));
    let cliff = places
        .find(|&at| world.terrain().gradient(at).length() > 2.0)
        .unwrap();
    let mut body = Body::new(world.ground_point(cliff), Stance::Standing);

    run(
        &mut body,
        forward(direction_to_yaw(world.gradient(cliff))),
        60,
        &world,
    );

    assert!(
        (1.5..4.0).contains(&(body.position.y - world.height(cliff))),
        "{body:?}"
    );
}

#[test]
fn work_takes_two_seconds_at_a_bush_and_is_lost_on_letting_go() {
    let world = world();
    let bush = props(&world)
        .into_iter()
        .find(|prop| prop.kind == PropKind::Bush)
        .unwrap();
    let act = Input {
        act: true,
        ..Input::default()
    };
    let [mut near, mut far] = [
        bush.position,
        at_the_start(&world, Stance::Standing).position,
    ]
    .map(|at| Body::new(world.ground_point(at.xz()), Stance::Standing));

    run(&mut far, act, 120, &world);
    run(&mut near, act, 119, &world);
    assert!(far.interaction_progress() == 0.0 && near.interaction_progress() < 1.0);
    near.step(act, &world);
    assert_eq!(near.interaction_progress(), 1.0);
    near.step(Input::default(), &world);
    assert_eq!(near.interaction_progress(), 0.0);
}

#[test]
fn a_rock_can_be_stood_on() {
    let world = world();
    let rock = props(&world)
        .into_iter()
        .find(|prop| prop.kind == PropKind::Rock)
        .unwrap();
    let mut body = Body::new(rock.position + DVec3::Y * 4.0, Stance::Airborne);

    run(&mut body, Input::default(), 120, &world);

    assert_eq!(body.stance, Stance::Standing);
    assert!(body.position.y > rock.position.y + 0.6 * rock.scale);
}

#[test]
fn movement_is_pinned() {
    let world = world();
    let mut body = at_the_start(&world, Stance::Standing);
    for turn in 0..100 {
        let input = Input {
            jump: turn % 3 == 0,
            ..forward(f64::from(turn) * 0.05)
        };
        run(&mut body, input, 30, &world);
    }
    assert_eq!(
        Rng::new(&body.position.to_array().map(f64::to_bits)).next_u64(),
        5540349336678263609
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_inputs_put_a_body_underground_or_in_a_trunk(
        which in any::<prop::sample::Index>(),
        moves in prop::collection::vec((any::<[i8; 2]>(), -0.3..0.3, any::<[bool; 3]>()), 40),
    ) {
        let world = world();
        let mut trees = props(&world);
        trees.retain(|prop| matches!(prop.kind, PropKind::Tree(_)));
        let tree = which.get(&trees);
        let mut body = Body::new(world.ground_point(tree.position.xz() + 1.5), Stance::Standing);

        for ([right, ahead], stray, [jump, sink, act]) in moves {
            let yaw = direction_to_yaw((tree.position - body.position).xz()) + stray;
            let stick = [right / 4, ahead.saturating_abs()];
            for _ in 0..10 {
                body.step(Input { stick, jump, sink, act, ..forward(yaw) }, &world);
                prop_assert!(body.checked().is_ok());
                prop_assert!(body.position.y >= world.height(body.position.xz()));
                let centre = body.position + DVec3::Y * BODY_RADIUS;
                prop_assert!(tree.contact(centre, BODY_RADIUS - 0.05).is_none());
            }
        }
    }

    #[test]
    fn no_inputs_anywhere_put_a_body_underground_or_make_it_infinite(
        place in (-4000.0..4000.0, -4000.0..4000.0),
        moves in prop::collection::vec((any::<([i8; 2], i8, [bool; 3])>(), -9.0..9.0, 1..40), 40),
    ) {
        let world = world();
        let mut body = Body::new(world.ground_point(place.into()), Stance::Standing);

        for ((stick, dolly, [jump, sink, act]), angle, steps) in moves {
            for _ in 0..steps {
                let look = ViewAngles::new(angle, angle);
                body.step(Input { stick, look, jump, sink, act, dolly }, &world);
                prop_assert!(body.checked().is_ok());
                prop_assert!(body.position.y >= world.height(body.position.xz()));
            }
        }
    }
}
