//! Culls the props against a view, chooses their levels of detail (LODs), and batches them.

use glam::{Vec2, Vec3, Vec4};
use korok_shaders::LEAF_LOD_DISTANCES;
use korok_shared::{
    math::smoothstep,
    world::{OUTCROP_SHAPES, Prop, PropKind, ROCK_SHAPES, Species, TREE_VARIANTS},
};

use super::vertices::PropInstance;
use crate::render::{
    frame_context::FrameContext,
    gpu::{DrawBatch, InstanceBuffer},
    land::{PlacedProp, PropTile, TileCache},
    view::{CAMERA_VIEW, FIRST_CASCADE_VIEW, REFLECTION_VIEW},
};

/// Meshes are numbered: the variants of each species, as many bushes, the rocks, and the outcrops.
const FIRST_BUSH_MESH: usize = Species::ALL.len() * TREE_VARIANTS;
const FIRST_ROCK_MESH: usize = FIRST_BUSH_MESH + TREE_VARIANTS;
const FIRST_OUTCROP_MESH: usize = FIRST_ROCK_MESH + ROCK_SHAPES;

pub(super) const COARSEST_LOD: usize = LEAF_LOD_DISTANCES.len();
/// The first LOD that has no sprigs.
pub(super) const FIRST_FAR_LOD: usize = 2;
/// Bushes and rocks are drawn to this fraction of the trees' range.
const SMALL_PROP_RANGE_FRACTION: f32 = 0.4;
const OUTCROP_RANGE_FRACTION: f32 = 0.7;
/// No prop reaches farther than this from its foot.
const MAX_PROP_RADIUS_METRES: f32 = 36.0;
/// The height by which a rock is culled, at a scale of one.
const ROCK_HEIGHT_METRES: f32 = 2.0;
/// The same for an outcrop, which reaches down the slope as well as up.
const OUTCROP_HEIGHT_METRES: f32 = 5.0;
/// What a far rock lacks is of one size, so a larger rock than this keeps its detail no farther.
const MAX_ROCK_DETAIL_SCALE: f32 = 1.0;
/// A prop that has shrunk below this scale is not drawn.
const MIN_SCALE: f32 = 0.01;

/// Turns the loaded props into the instanced draws of one view.
pub(super) struct PropCuller {
    /// The height of each mesh, at a scale of one.
    mesh_heights: Vec<f32>,
    /// This list is kept between frames only to reuse its memory.
    visible: Vec<VisibleProp>,
}

/// The draws of one view.
#[derive(Default)]
pub(super) struct PropBatches {
    pub near_plants: Vec<DrawBatch>,
    pub far_plants: Vec<DrawBatch>,
    pub near_rocks: Vec<DrawBatch>,
    pub far_rocks: Vec<DrawBatch>,
}

struct VisibleProp {
    lod: usize,
    mesh: usize,
    distance_metres: u16,
    instance: PropInstance,
}

impl PropCuller {
    pub(super) fn new(plant_heights: impl Iterator<Item = f32>) -> Self {
        Self {
            mesh_heights: plant_heights
                .chain([ROCK_HEIGHT_METRES; ROCK_SHAPES])
                .chain([OUTCROP_HEIGHT_METRES; OUTCROP_SHAPES])
                .collect(),
            visible: Vec::new(),
        }
    }

    /// Adds the props that a view may see to `instances`, and returns the batches that draw them.
    pub(super) fn cull(
        &mut self,
        context: &FrameContext,
        view: usize,
        tiles: &TileCache<PropTile>,
        instances: &mut InstanceBuffer<PropInstance>,
    ) -> PropBatches {
        self.find_visible(context, view, tiles);
        self.visible.sort_unstable_by_key(|prop| {
            // The nearest props hide the most, so they go front to back rather than mesh by mesh.
            let depth_order = if prop.lod == 0 {
                prop.distance_metres
            } else {
                0
            };
            (prop.lod, depth_order, prop.mesh, prop.distance_metres)
        });

        let mut batches = PropBatches::default();
        for run in self
            .visible
            .chunk_by(|a, b| a.lod == b.lod && a.mesh == b.mesh)
        {
            let mut batch = DrawBatch {
                mesh: run[0].mesh,
                lod: run[0].lod,
                instances: instances.add(run.iter().map(|prop| prop.instance)),
            };
            if batch.mesh >= FIRST_ROCK_MESH {
                // Rocks have a mesh pool of their own.
                batch.mesh -= FIRST_ROCK_MESH;
                if batch.lod < FIRST_FAR_LOD {
                    batches.near_rocks.push(batch);
                } else {
                    batches.far_rocks.push(batch);
                }
            } else if batch.lod < FIRST_FAR_LOD {
                batches.near_plants.push(batch);
            } else {
                batches.far_plants.push(batch);
            }
        }
        batches
    }

    fn find_visible(
        &mut self,
        context: &FrameContext,
        view_index: usize,
        tiles: &TileCache<PropTile>,
    ) {
        let view = &context.views[view_index];
        let eye = context.eye();
        let leaf_detail_metres = context.leaf_detail_metres();
        let finest_lod = match view_index {
            CAMERA_VIEW => 0,
            REFLECTION_VIEW => COARSEST_LOD,
            // Each cascade is coarser than the last, and none shows twigs.
            cascade_view => (cascade_view - FIRST_CASCADE_VIEW + 1).min(COARSEST_LOD),
        };
        let visible_tiles = tiles.iter().filter(|tile| {
            let half_size = tile.half_size.as_vec3() + MAX_PROP_RADIUS_METRES;
            view.may_see_box(context.origin.relative(tile.centre), half_size)
        });

        self.visible.clear();
        let extra_props: Vec<_> = context
            .frame
            .extra_props
            .iter()
            .copied()
            .map(PlacedProp::new)
            .collect();
        for placed in visible_tiles
            .flat_map(|tile| &tile.props)
            .chain(&extra_props)
        {
            let prop = &placed.prop;
            let mesh = mesh_index(prop);
            let position = context.origin.relative(prop.position);
            let distance = position.distance(eye);
            let scale = prop.scale as f32
                * distance_scale(prop, distance, context.preset.tree_range_metres);
            let height = self.mesh_heights[mesh] * scale;
            let middle = position + Vec3::Y * height / 2.0;
            if scale < MIN_SCALE || !view.may_see_box(middle, Vec3::splat(0.9 * height)) {
                continue;
            }
            let detail_scale = if mesh >= FIRST_ROCK_MESH {
                scale.min(MAX_ROCK_DETAIL_SCALE)
            } else {
                scale
            };
            let lod_distance = distance / (leaf_detail_metres * detail_scale);
            let lod = LEAF_LOD_DISTANCES.partition_point(|&limit| limit < lod_distance);
            self.visible.push(VisibleProp {
                lod: lod.max(finest_lod),
                mesh,
                distance_metres: distance as u16,
                instance: build_instance(context, placed, position, scale),
            });
        }
    }
}

/// Builds a prop's instance, lifted and shaken if the frame has an offset for it.
fn build_instance(
    context: &FrameContext,
    placed: &PlacedProp,
    mut position: Vec3,
    mut scale: f32,
) -> PropInstance {
    let prop = &placed.prop;
    let mut rotation = placed.rotation;
    let offsets = &context.frame.prop_offsets;
    if let Some(offset) = offsets
        .iter()
        .find(|offset| offset.prop_position == prop.position)
    {
        let wobble = offset.wobble;
        position += Vec3::new(0.09 * wobble, offset.lift_metres, 0.06 * wobble);
        scale *= 1.0 + 0.06 * wobble.abs();
        rotation = rotation.rotate(Vec2::from_angle(0.16 * wobble));
    }
    let sway = match prop.kind {
        PropKind::Tree(_) | PropKind::Bush => 1.0,
        PropKind::Rock | PropKind::Stone => 0.0,
    };
    let random = f32::from(prop.variant) / 255.0;
    PropInstance {
        position_and_scale: position.extend(scale),
        rotation_sway_random: Vec4::new(rotation.x, rotation.y, sway, random),
    }
}

fn mesh_index(prop: &Prop) -> usize {
    let variant = usize::from(prop.variant);
    match prop.kind {
        PropKind::Tree(species) => species as usize * TREE_VARIANTS + variant % TREE_VARIANTS,
        PropKind::Bush => FIRST_BUSH_MESH + variant % TREE_VARIANTS,
        PropKind::Rock | PropKind::Stone => match prop.outcrop_shape() {
            Some(shape) => FIRST_OUTCROP_MESH + shape,
            None => FIRST_ROCK_MESH + variant % ROCK_SHAPES,
        },
    }
}

/// Returns a scale that falls from 1 to 0 at the end of a prop's range, so that far props grow out
/// of the ground instead of popping in.
fn distance_scale(prop: &Prop, distance_metres: f32, tree_range_metres: f32) -> f32 {
    let range_metres = match prop.kind {
        PropKind::Tree(_) => tree_range_metres,
        _ if prop.outcrop_shape().is_some() => tree_range_metres * OUTCROP_RANGE_FRACTION,
        _ => tree_range_metres * SMALL_PROP_RANGE_FRACTION,
    };
    smoothstep(1.0, 0.8, (distance_metres / range_metres).into()) as f32
}
