use std::collections::HashSet;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::*;
use crate::{
    math::{Rng, direction_to_yaw, yaw_to_direction},
    movement::{BODY_RADIUS, Body, Input, Stance, ViewAngles},
    rules::Rules,
    world::{RegionCoord, Seed, TileCoord, World},
};

/// The landmark of each kind that is nearest to the origin.
fn one_of_each_kind(world: &World) -> [Landmark; 6] {
    let landmarks = world.terrain().landmarks_within(DVec2::ZERO, 2500.0);
    LandmarkKind::ALL.map(|kind| {
        let found = landmarks.iter().find(|landmark| landmark.kind == kind);
        *found.unwrap_or_else(|| panic!("no {kind:?} in {}", world.seed()))
    })
}

fn run_towards(direction: DVec2) -> Input {
    Input {
        stick: [0, 127],
        look: ViewAngles::new(direction_to_yaw(direction), 0.0),
        ..Input::default()
    }
}

#[test]
fn every_start_has_three_landmarks_within_300_metres() {
    for seed in 0..25 {
        let world = World::new(&Seed::from(seed));
        for race in [0, 1, 7] {
            let near = world
                .terrain()
                .landmarks_within(world.clearing(race), 300.0);
            assert!(near.len() >= 3, "seed {seed}, race {race}");
        }
    }
}

#[test]
fn every_seed_has_every_kind_under_names_of_its_own() {
    let mut names = HashSet::new();
    for seed in 0..8 {
        let world = World::new(&Seed::from(seed));
        names.extend(one_of_each_kind(&world).map(|landmark| landmark.name()));
    }
    assert!(names.len() > 45, "{names:?}");
}

#[test]
fn landmarks_are_pinned() {
    let world = World::new(&Seed::from(1));
    let mut keys = Vec::new();
    for landmark in one_of_each_kind(&world) {
        for solid in landmark.structure(world.terrain()).solids {
            keys.push(solid.signed_distance(DVec3::ONE).to_bits());
        }
    }
    assert_eq!(Rng::new(&keys).next_u64(), 12154859053653945373);
}

#[test]
fn nothing_that_is_drawn_stands_far_out_from_what_is_solid() {
    let world = World::new(&Seed::from(2));
    for landmark in one_of_each_kind(&world) {
        let structure = landmark.structure(world.terrain());
        for trim in structure.solids.iter().filter(|solid| !solid.is_collider) {
            let centre = landmark.position + trim.centre;
            assert!(
                structure.overlaps_sphere(centre, 0.7),
                "{landmark:?}: {trim:?}"
            );
        }
    }
}

#[test]
fn no_prop_stands_on_a_landmark_or_a_path() {
    let world = World::new(&Seed::from(3));
    let terrain = world.terrain();
    let mut paths_seen = 0;
    for landmark in one_of_each_kind(&world) {
        let paths = terrain.paths_in(RegionCoord::containing(landmark.focus()));
        paths_seen += paths.len();
        for tile in TileCoord::around(&[landmark.focus()], 3) {
            for position in terrain.props(tile).iter().map(|prop| prop.position.xz()) {
                assert!(landmark.distance_to_footprint(position) > 0.0);
                assert!(paths.iter().all(|path| path.distance(position) > 1.2));
            }
        }
    }
    assert!(paths_seen > 6);
}

#[test]
fn a_player_runs_straight_through_the_arch_and_into_the_hollow_tree() {
    for seed in 0..6 {
        let world = World::new(&Seed::from(seed));
        for landmark in one_of_each_kind(&world) {
            let front = yaw_to_direction(landmark.yaw);
            let (from, to) = match landmark.kind {
                LandmarkKind::Arch => (front.perp() * 12.0, front.perp() * -12.0),
                LandmarkKind::GiantTree => (front * 16.0, DVec2::ZERO),
                _ => continue,
            };
            let mut body = Body::new(
                world.ground_point(landmark.focus() + from),
                Stance::Standing,
            );
            let arrives = (0..300).any(|_| {
                body.simulate(run_towards(to - from), &Rules::CLASSIC, &world);
                body.position.xz().distance(landmark.focus() + to) < 1.5
            });
            assert!(arrives, "{landmark:?} of seed {seed}");
        }
    }
}

#[test]
fn a_stair_is_run_up_and_down_without_leaving_the_ground() {
    let world = World::new(&Seed::from(4));
    let tower = one_of_each_kind(&world)[1];
    let structure = tower.structure(world.terrain());
    let foot = tower.position + structure.way_up[0];
    for (from, to) in [(foot, structure.lookout()), (structure.lookout(), foot)] {
        let mut body = Body::new(from, Stance::Standing);
        let arrives = (0..900).any(|_| {
            let waypoint = structure.next_waypoint(body.position, to);
            body.simulate(
                run_towards(waypoint - body.position.xz()),
                &Rules::CLASSIC,
                &world,
            );
            assert_eq!(
                body.stance,
                Stance::Standing,
                "at {}",
                body.position - tower.position
            );
            body.position.distance(to) < 1.0
        });
        assert!(arrives);
    }
}

#[test]
fn no_run_or_fall_ends_inside_a_landmark() {
    let world = World::new(&Seed::from(5));
    let mut rng = Rng::new(&[]);
    for landmark in one_of_each_kind(&world) {
        let structure = landmark.structure(world.terrain());
        for _ in 0..30 {
            let offset = yaw_to_direction(rng.angle()) * rng.range(0.0, 20.0);
            let start = world.ground_point(landmark.focus() + offset) + DVec3::Y * 70.0;
            let mut body = Body::new(start, Stance::Airborne);
            for tick in 0..500 {
                let input = Input {
                    jump: tick % 50 == 49,
                    ..run_towards(landmark.focus() - body.position.xz())
                };
                body.simulate(input, &Rules::CLASSIC, &world);
                let chest = body.position + DVec3::Y * 2.0 * BODY_RADIUS;
                assert!(
                    !structure.overlaps_sphere(chest, 0.0),
                    "{landmark:?} at {chest}"
                );
            }
        }
    }
}
