//! Scatters the undergrowth of one tile: a jittered grid, and a choice by the ground at each point.
//!
//! Undergrowth is not solid and hides no korok, so only the client knows where it is.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use korok_assets::undergrowth::Undergrowth;
use korok_shared::{
    math::{Rng, smoothstep},
    world::{
        CLIFF_SLOPE, GROVE_MOISTURE, Prop, PropKind, Species, TILE_METRES, Terrain, TileCoord,
    },
};
use serde::{Deserialize, Serialize};

use super::{block::grid_points, wear::WearMap};

const GRID_POINTS_PER_SIDE: usize = 36;
/// Nothing grows this near to a bush or a stone, which may be a korok's hiding place.
const HIDING_PLACE_CLEARANCE_METRES: f64 = 2.6;
/// Scree lies up to this far below a cliff.
const SCREE_RUN_METRES: f64 = 5.0;
/// Lily pads float this high, just over the ripples of a lake.
const LILY_HEIGHT_METRES: f64 = 0.045;

#[derive(Serialize, Deserialize)]
pub(crate) struct UndergrowthTile {
    pub centre: DVec2,
    pub items: Vec<PlacedUndergrowth>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PlacedUndergrowth {
    pub kind: Undergrowth,
    pub position: DVec3,
    pub scale: f32,
    /// The cosine and sine of the yaw.
    pub rotation: Vec2,
    /// The slope that the mesh is sheared by, so that all of it meets the ground.
    pub gradient: Vec2,
}

impl UndergrowthTile {
    pub(super) fn generate(terrain: &Terrain, coord: TileCoord) -> Self {
        let centre = coord.centre();
        let props = terrain.props(coord);
        let wear = WearMap::new(terrain, centre, TILE_METRES / 2.0, 1.0);
        let mut rng = Rng::new(&[centre.x.to_bits(), centre.y.to_bits()]);
        let mut items = Vec::from_iter(props.iter().filter_map(|prop| roots_of(prop, terrain)));
        for (x, z) in grid_points(GRID_POINTS_PER_SIDE) {
            let in_grid = DVec2::new(x as f64 + rng.next_f64(), z as f64 + rng.next_f64());
            let position = centre + (in_grid / GRID_POINTS_PER_SIDE as f64 - 0.5) * TILE_METRES;
            let is_by_hiding_place = |prop: &Prop| {
                matches!(prop.kind, PropKind::Bush | PropKind::Stone)
                    && prop.position.xz().distance(position) < HIDING_PLACE_CLEARANCE_METRES
            };
            if let Some(item) = grow_at(position, terrain, &mut rng)
                && wear.at(position) < 0.02
                && !props.iter().any(is_by_hiding_place)
            {
                items.push(item);
            }
        }
        Self { centre, items }
    }
}

/// A birch has none, because its bark is not the roots' colour.
fn roots_of(prop: &Prop, terrain: &Terrain) -> Option<PlacedUndergrowth> {
    let has_roots = matches!(prop.kind, PropKind::Tree(species) if species != Species::Birch);
    has_roots.then(|| PlacedUndergrowth {
        kind: Undergrowth::Roots,
        position: prop.position.with_y(terrain.height(prop.position.xz())),
        scale: prop.scale as f32,
        rotation: Vec2::from_angle(prop.yaw as f32),
        gradient: terrain.gradient(prop.position.xz()).as_vec2(),
    })
}

fn grow_at(position: DVec2, terrain: &Terrain, rng: &mut Rng) -> Option<PlacedUndergrowth> {
    let mut height = terrain.height(position);
    let mut gradient = DVec2::new(
        terrain.height(position + DVec2::X),
        terrain.height(position + DVec2::Y),
    ) - height;
    // Crossed waves, bent by each other, gather plants into beds with gaps between them.
    let waves = (0.31 * position.x + 1.7 * (0.13 * position.y).sin()).sin()
        + (0.27 * position.y + 1.9 * (0.11 * position.x).sin()).sin();
    let bed = smoothstep(-0.4, 0.9, waves);
    let chances = if height < 0.35 {
        chances_in_water(-height, terrain.shelter(position), bed)
    } else {
        chances_on_land(position, height, gradient, bed, terrain)
    };

    let mut roll = rng.next_f64();
    let (kind, _) = chances.into_iter().find(|(_, chance)| {
        roll -= chance;
        roll < 0.0
    })?;
    let mut scale = rng.range(0.7, 1.3);
    if kind == Undergrowth::Lilies {
        height = LILY_HEIGHT_METRES;
        gradient = DVec2::ZERO;
    } else if kind == Undergrowth::Waterweed {
        scale *= (-0.36 * height).min(1.3);
    }
    Some(PlacedUndergrowth {
        kind,
        position: DVec3::new(position.x, height, position.y),
        scale: scale as f32,
        rotation: Vec2::from_angle(rng.angle() as f32),
        gradient: gradient.as_vec2(),
    })
}

fn chances_in_water(depth: f64, shelter: f64, bed: f64) -> Vec<(Undergrowth, f64)> {
    let between = |shallowest: f64, deepest: f64| f64::from((shallowest..deepest).contains(&depth));
    let lake = smoothstep(0.5, 0.9, shelter);
    vec![
        (Undergrowth::Reeds, 0.75 * lake * bed * between(-0.2, 0.4)),
        (Undergrowth::Lilies, 0.3 * lake * bed * between(0.4, 1.8)),
        (Undergrowth::Waterweed, 0.42 * bed * between(1.2, 16.0)),
        (Undergrowth::Scree, 0.06 * between(1.2, 16.0)),
        (Undergrowth::Log, 0.008 * lake * between(1.2, 16.0)),
    ]
}

fn chances_on_land(
    position: DVec2,
    height: f64,
    gradient: DVec2,
    bed: f64,
    terrain: &Terrain,
) -> Vec<(Undergrowth, f64)> {
    let slope = gradient.length();
    if slope > 0.25 && height > 8.0 {
        let uphill = position + gradient / slope * SCREE_RUN_METRES;
        if slope > CLIFF_SLOPE {
            return vec![(
                Undergrowth::Scree,
                0.5 * smoothstep(1.4, CLIFF_SLOPE, slope),
            )];
        }
        if terrain.gradient(uphill).length() > CLIFF_SLOPE {
            return vec![(Undergrowth::Scree, 0.25 + 0.45 * bed)];
        }
    }
    let grove = smoothstep(-0.02, 0.06, terrain.moisture(position) - GROVE_MOISTURE)
        * smoothstep(2.0, 4.0, height)
        * smoothstep(120.0, 90.0, height);
    vec![
        (Undergrowth::Fern, grove * (0.03 + 0.4 * bed)),
        (Undergrowth::Litter, grove * 0.3 * (1.0 - bed)),
        (Undergrowth::Mushrooms, grove * 0.05),
        (Undergrowth::Log, grove * 0.014),
    ]
}
