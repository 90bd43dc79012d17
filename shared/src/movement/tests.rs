//! Tests of the step function on real terrain: scenarios and random inputs.

use glam::{DVec2, Vec3Swizzles};
use proptest::prelude::*;

use super::{glider::GLIDE_FALL_SPEED, *};
use crate::{
    math::{direction_to_yaw, golden_spiral},
    world::{Prop, PropKind, Seed, TileCoord},
};

fn test_world() -> World {
    World::new(&Seed::from(1))
}

fn body_in_clearing(world: &World, stance: Stance) -> Body {
    Body::new(world.ground_point(world.clearing(0)), stance)
}

fn forward(yaw: f64) -> Input {
    Input {
        stick: [0, 127],
        look: ViewAngles::new(yaw, 0.0),
        ..Input::default()
    }
}

fn jump() -> Input {
    Input {
        jump: true,
        ..Input::default()
    }
}

fn hold_input(body: &mut Body, input: Input, ticks: u32, world: &World) {
    for _ in 0..ticks {
        body.simulate(input, &Rules::CLASSIC, world);
    }
}

fn props_near_clearing(world: &World) -> Vec<Prop> {
    TileCoord::around(&[world.clearing(0)], 3)
        .into_iter()
        .flat_map(|tile| world.terrain().props(tile))
        .collect()
}

fn find_prop(world: &World, kind: PropKind) -> Prop {
    let props = props_near_clearing(world);
    props.into_iter().find(|prop| prop.kind == kind).unwrap()
}

fn find_position(spacing_metres: f64, condition: impl Fn(DVec2) -> bool) -> DVec2 {
    let mut positions = (0..).map(|index| golden_spiral(index, spacing_metres));
    positions.find(|&position| condition(position)).unwrap()
}

#[test]
fn running_reaches_ten_metres_a_second_in_any_direction_with_feet_on_the_ground() {
    let world = test_world();
    for (stick, direction) in [
        ([0, 127], [0.0, -1.0]),
        ([127, 0], [1.0, 0.0]),
        ([-128; 2], [-1.0, 1.0]),
    ] {
        let mut body = body_in_clearing(&world, Stance::Standing);
        let input = Input {
            stick,
            ..Input::default()
        };

        hold_input(&mut body, input, 30, &world);

        let expected = DVec2::from(direction).normalize() * 10.0;
        assert!(
            body.velocity.xz().abs_diff_eq(expected, 1e-9),
            "{stick:?}: {body:?}"
        );
        assert_eq!(body.position, world.ground_point(body.position.xz()));
    }
}

#[test]
fn a_held_jump_rises_once_and_comes_down() {
    let world = test_world();
    let start = body_in_clearing(&world, Stance::Standing);
    let mut body = start;

    hold_input(&mut body, jump(), 21, &world);
    assert!((1.3..1.5).contains(&(body.position.y - start.position.y)));

    hold_input(&mut body, jump(), 60, &world);
    assert_eq!(body.position, start.position);
    assert_eq!(body.stance, Stance::Standing);
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let world = test_world();
    let mut body = body_in_clearing(&world, Stance::Airborne);
    body.position.y += 0.05;

    body.simulate(jump(), &Rules::CLASSIC, &world);
    hold_input(&mut body, Input::default(), 6, &world);

    assert!(body.velocity.y > 0.0);
}

#[test]
fn a_jump_pressed_just_after_leaving_a_ledge_counts_and_a_later_one_does_not() {
    let world = test_world();
    for (ticks_late, should_jump) in [(4, true), (12, false)] {
        let mut body = body_in_clearing(&world, Stance::Standing);
        body.position.y += 10.0;

        hold_input(&mut body, Input::default(), ticks_late, &world);
        body.simulate(jump(), &Rules::CLASSIC, &world);

        assert_eq!(body.velocity.y > 0.0, should_jump);
    }
}

#[test]
fn the_inspector_hovers_and_flies_through_the_ground_at_forty_metres_a_second() {
    let world = test_world();
    let start = body_in_clearing(&world, Stance::Flying);
    let mut body = start;
    let fly_downward = Input {
        look: ViewAngles::new(0.0, -1.0),
        ..forward(0.0)
    };

    hold_input(&mut body, Input::default(), 60, &world);
    assert_eq!(body.position, start.position);

    hold_input(&mut body, fly_downward, 60, &world);
    assert!((body.position.distance(start.position) - 40.0).abs() < 1e-6);
    assert!(body.position.y < world.height(body.position.xz()));
}

#[test]
fn a_body_in_the_sea_floats_with_its_eyes_dry_dives_and_comes_back_up() {
    let world = test_world();
    let sea = find_position(200.0, |position| world.terrain().height(position) < -8.0);
    let mut body = Body::new(DVec3::new(sea.x, 20.0, sea.y), Stance::Airborne);
    let dive = Input {
        sink: true,
        ..Input::default()
    };

    hold_input(&mut body, Input::default(), 300, &world);
    assert_eq!(body.stance, Stance::Swimming);
    assert!((0.3..0.7).contains(&(body.position.y + EYE_HEIGHT)));

    hold_input(&mut body, dive, 60, &world);
    assert!(body.position.y < -3.5);

    hold_input(&mut body, Input::default(), 120, &world);
    assert!(body.position.y + EYE_HEIGHT > 0.3);
}

#[test]
fn the_glider_slows_a_fall_for_as_long_as_jump_is_held() {
    let world = test_world();
    let mut body = body_in_clearing(&world, Stance::Airborne);
    body.position.y += 60.0;
    let glide = Input {
        jump: true,
        ..forward(0.0)
    };

    hold_input(&mut body, glide, 120, &world);
    assert_eq!(body.stance, Stance::Gliding);
    assert!((body.velocity.y + GLIDE_FALL_SPEED).abs() < 0.01);

    hold_input(&mut body, forward(0.0), 30, &world);
    assert_eq!(body.stance, Stance::Airborne);
    assert!(body.velocity.y < -10.0);
}

#[test]
fn a_cliff_is_slow_to_climb_but_no_trap() {
    let world = test_world();
    let cliff = find_position(40.0, |position| {
        world.terrain().gradient(position).length() > 2.0
    });
    let mut body = Body::new(world.ground_point(cliff), Stance::Standing);
    let uphill = forward(direction_to_yaw(world.gradient(cliff)));

    hold_input(&mut body, uphill, 60, &world);

    let climbed_metres = body.position.y - world.height(cliff);
    assert!((1.5..4.0).contains(&climbed_metres), "{body:?}");
}

#[test]
fn shaking_a_bush_takes_two_seconds_within_reach_and_starts_again_after_letting_go() {
    let world = test_world();
    let bush = find_prop(&world, PropKind::Bush);
    let mut near = Body::new(world.ground_point(bush.position.xz()), Stance::Standing);
    let mut far = body_in_clearing(&world, Stance::Standing);
    let act = Input {
        act: true,
        ..Input::default()
    };

    hold_input(&mut far, act, 120, &world);
    assert_eq!(far.interaction_progress(), 0.0);

    hold_input(&mut near, act, 119, &world);
    assert!(near.interaction_progress() < 1.0);
    near.simulate(act, &Rules::CLASSIC, &world);
    assert_eq!(near.interaction_progress(), 1.0);
    near.simulate(Input::default(), &Rules::CLASSIC, &world);
    assert_eq!(near.interaction_progress(), 0.0);
}

#[test]
fn a_rock_can_be_stood_on() {
    let world = test_world();
    let rock = find_prop(&world, PropKind::Rock);
    let mut body = Body::new(rock.position + DVec3::Y * 4.0, Stance::Airborne);

    hold_input(&mut body, Input::default(), 120, &world);

    assert_eq!(body.stance, Stance::Standing);
    assert!(body.position.y > rock.position.y + 0.6 * rock.scale);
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
        tree_index in any::<prop::sample::Index>(),
        moves in prop::collection::vec((any::<[i8; 2]>(), -0.3..0.3, any::<[bool; 3]>()), 40),
    ) {
        let world = test_world();
        let mut trees = props_near_clearing(&world);
        trees.retain(|prop| matches!(prop.kind, PropKind::Tree(_)));
        let tree = tree_index.get(&trees);
        let mut body = Body::new(world.ground_point(tree.position.xz() + 1.5), Stance::Standing);

        for ([right, ahead], aim_error, [jump, sink, act]) in moves {
            let yaw = direction_to_yaw((tree.position - body.position).xz()) + aim_error;
            let stick = [right / 4, ahead.saturating_abs()];
            for _ in 0..10 {
                let input = Input { stick, jump, sink, act, ..forward(yaw) };
                body.simulate(input, &Rules::CLASSIC, &world);
                prop_assert!(body.is_valid());
                prop_assert!(body.position.y >= world.height(body.position.xz()));
                let centre = body.position + DVec3::Y * BODY_RADIUS;
                prop_assert!(tree.sphere_contact(centre, BODY_RADIUS - 0.05).is_none());
            }
        }
    }

    #[test]
    fn no_inputs_anywhere_put_a_body_underground_or_make_it_infinite(
        start in (-4000.0..4000.0, -4000.0..4000.0),
        moves in prop::collection::vec((any::<([i8; 2], i8, [bool; 3])>(), -9.0..9.0, 1..40), 40),
    ) {
        let world = test_world();
        let mut body = Body::new(world.ground_point(start.into()), Stance::Standing);

        for ((stick, dolly, [jump, sink, act]), angle, ticks) in moves {
            for _ in 0..ticks {
                let look = ViewAngles::new(angle, angle);
                let input = Input { stick, look, jump, sink, act, dolly };
                body.simulate(input, &Rules::CLASSIC, &world);
                prop_assert!(body.is_valid());
                prop_assert!(body.position.y >= world.height(body.position.xz()));
            }
        }
    }
}
