//! The surface of a waterfall's stream, fall and pool.
//!
//! In place of a colour, each vertex has its distance across the flow from -1 to 1, the seconds that
//! the water has taken to reach it, and how white the water is there.

use std::f64::consts::TAU;

use glam::{DVec3, FloatExt, Vec3};
use korok_shared::{math::smoothstep, world::Cascade};

use crate::{
    mesh::{Mesh, SolidVertex, quad_indices},
    polyhedron::FaceCorner,
};

const COLUMNS: u32 = 6;
const STREAM_ROWS: u32 = 8;
const FALL_ROWS: u32 = 12;
const STREAM_SECONDS: f64 = 4.0;
const FALL_SECONDS: f64 = 1.7;
const POOL_RINGS: u32 = 7;
const POOL_SIDES: u32 = 20;
/// The speed at which ripples cross the pool, in metres per second.
const RIPPLE_SPEED: f64 = 1.1;

/// Builds the pool first, since the fall is blended over it. With no cascade, the mesh is empty.
pub(super) fn build_mesh(cascade: Option<&Cascade>) -> Mesh<SolidVertex> {
    let mut mesh = Mesh::new();
    if let Some(cascade) = cascade {
        add_pool(&mut mesh, cascade);
        add_stream_and_fall(&mut mesh, cascade);
    }
    mesh.end_level();
    mesh
}

fn vertex(position: DVec3, normal: DVec3, across: f64, seconds: f64, foam: f64) -> SolidVertex {
    let flow = Vec3::new(across as f32, seconds as f32, foam as f32);
    FaceCorner { position, normal }.to_vertex(flow)
}

/// The rings spread from the point of the plunge, and the last is the pool's edge.
fn add_pool(mesh: &mut Mesh<SolidVertex>, cascade: &Cascade) {
    let mut vertices = Vec::new();
    for ring in 0..=POOL_RINGS {
        for side in 0..POOL_SIDES {
            let angle = TAU * f64::from(side) / f64::from(POOL_SIDES);
            let outward = DVec3::new(angle.cos(), 0.0, angle.sin());
            let edge = cascade.pool + outward * (cascade.pool_radius + 0.3);
            let position = cascade
                .plunge
                .lerp(edge, f64::from(ring) / f64::from(POOL_RINGS));
            let distance = position.distance(cascade.plunge);
            let foam = 0.12 + 0.88 * smoothstep(5.5, 0.8, distance);
            let across = 0.6 * (2.0 * angle).sin();
            vertices.push(vertex(
                position,
                DVec3::Y,
                across,
                distance / RIPPLE_SPEED,
                foam,
            ));
        }
    }
    mesh.add_tube(vertices, POOL_SIDES);
}

fn add_stream_and_fall(mesh: &mut Mesh<SolidVertex>, cascade: &Cascade) {
    let throw = (cascade.plunge - cascade.lip).with_y(0.0);
    let forward = throw.normalize();
    let sideways = forward.cross(DVec3::Y);
    let drop = cascade.lip.y - cascade.plunge.y + 0.2;
    let mut vertices = Vec::new();
    for row in 0..=STREAM_ROWS + FALL_ROWS {
        let run = f64::from(row.min(STREAM_ROWS)) / f64::from(STREAM_ROWS);
        let fall = f64::from(row.saturating_sub(STREAM_ROWS)) / f64::from(FALL_ROWS);
        let middle = cascade.spring.lerp(cascade.lip, run)
            + sideways * 0.5 * (run * TAU).sin()
            + throw * fall
            - DVec3::Y * drop * fall * fall;
        let half_width = cascade.width / 2.0 * (0.35.lerp(1.0, run * run) + 0.45 * fall);
        let normal = (DVec3::Y + forward * 4.0 * fall).normalize();
        let seconds = STREAM_SECONDS * run + FALL_SECONDS * fall;
        let foam = 0.2 + 0.2 * run * run + 0.45 * fall;
        for column in 0..=COLUMNS {
            let across = 2.0 * f64::from(column) / f64::from(COLUMNS) - 1.0;
            // The sheet bellies out as it falls, so that it has some body when seen from the side.
            let belly = forward * 2.2 * fall * (0.5 - across * across);
            let position = middle + sideways * half_width * across + belly;
            vertices.push(vertex(position, normal, across, seconds, foam));
        }
    }
    let cells = (0..STREAM_ROWS + FALL_ROWS)
        .flat_map(|row| (0..COLUMNS).map(move |column| row * (COLUMNS + 1) + column));
    let quad =
        |first: u32| quad_indices([first, first + 1, first + COLUMNS + 2, first + COLUMNS + 1]);
    mesh.add(vertices, cells.flat_map(quad));
}
