//! Culls the props against a view, chooses their levels of detail (LODs), and batches them.

use glam::{Vec3, Vec3Swizzles};
use korok_assets::plant::{Impostor, SortedCrown};
use korok_shaders::LEAF_LOD_DISTANCES;
use korok_shared::{
    math::smoothstep,
    world::{OUTCROP_SHAPES, Prop, PropKind, ROCK_SHAPES, Species, TREE_VARIANTS},
};

use super::{batches::PropBatches, instance::build_instance, vertices::PropInstance};
use crate::render::{
    assets::PlantAssets,
    frame_context::FrameContext,
    gpu::InstanceBuffer,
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

/// An impostor's pictures are taken from the side, so it is not used on a steeper line of sight
/// than this, in rise over length.
const MAX_IMPOSTOR_PITCH: f32 = 0.35;

/// Turns the loaded props into the instanced draws of one view.
pub(super) struct PropCuller {
    /// The height of each mesh, at a scale of one.
    mesh_heights: Vec<f32>,
    /// The longer side of each plant's impostor, at a scale of one.
    impostor_sides: Vec<f32>,
    /// This list is kept between frames only to reuse its memory.
    visible: Vec<VisibleProp>,
}

struct VisibleProp {
    lod: usize,
    mesh: usize,
    crown: CrownDraw,
    distance_metres: u16,
    instance: PropInstance,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CrownDraw {
    /// Rocks have no crown.
    None,
    /// The leaf cards are drawn, in this level of the [`SortedCrown`].
    Cards(usize),
    Impostor,
}

impl PropCuller {
    pub(super) fn new(plants: &[PlantAssets]) -> Self {
        Self {
            mesh_heights: plants
                .iter()
                .map(|plant| plant.height_metres)
                .chain([ROCK_HEIGHT_METRES; ROCK_SHAPES])
                .chain([OUTCROP_HEIGHT_METRES; OUTCROP_SHAPES])
                .collect(),
            impostor_sides: Vec::from_iter(plants.iter().map(|plant| plant.impostor.side_metres)),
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
            (
                prop.lod,
                depth_order,
                prop.mesh,
                prop.crown,
                prop.distance_metres,
            )
        });

        let mut batches = PropBatches::default();
        let indices = instances.add(self.visible.iter().map(|prop| prop.instance));
        for (index, prop) in indices.zip(&self.visible) {
            let surfaces = if prop.lod < FIRST_FAR_LOD {
                &mut batches.near
            } else {
                &mut batches.far
            };
            match prop.crown {
                CrownDraw::None => {
                    // Rocks have a mesh pool of their own.
                    surfaces
                        .rocks
                        .push(prop.mesh - FIRST_ROCK_MESH, prop.lod, index);
                    continue;
                }
                CrownDraw::Cards(level) => surfaces.crowns.push(prop.mesh, level, index),
                CrownDraw::Impostor => batches.impostors.push(prop.mesh, 0, index),
            }
            surfaces.limbs.push(prop.mesh, prop.lod, index);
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
        let max_impostor_angle = Impostor::PICTURE_TEXELS as f32 * context.pixel_angle(view_index);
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
            let lod = lod.max(finest_lod);
            let to_eye = eye - middle;
            let crown = match self.impostor_sides.get(mesh) {
                None => CrownDraw::None,
                // Only a crown's large cards cast shadows, and the coarsest level has no others.
                Some(_) if view_index >= FIRST_CASCADE_VIEW => CrownDraw::Cards(COARSEST_LOD),
                Some(side_metres)
                    if lod >= FIRST_FAR_LOD
                        && side_metres * scale < max_impostor_angle * distance
                        && to_eye.y.abs() < MAX_IMPOSTOR_PITCH * distance =>
                {
                    CrownDraw::Impostor
                }
                Some(_) => {
                    CrownDraw::Cards(SortedCrown::level(lod, placed.rotation.rotate(to_eye.xz())))
                }
            };
            self.visible.push(VisibleProp {
                lod,
                mesh,
                crown,
                distance_metres: distance as u16,
                instance: build_instance(context, placed, position, scale),
            });
        }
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
