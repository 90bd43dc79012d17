//! Finds the props that a view sees, and sorts them into batches by mesh and level of detail.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use korok_shaders::LEAF_LOD_DISTANCES;
use korok_shared::{
    math::smoothstep,
    world::{Prop, PropKind, ROCK_SHAPES, Species, TREE_VARIANTS as VARIANTS},
};

use crate::render::{Shot, kit::Instances, landscape::Groves, mesh_bank::Batch, views::CAMERA};

/// Meshes are numbered: the variants of each species, then as many bushes, then the rocks.
const PLANTS: usize = (Species::ALL.len() + 1) * VARIANTS;
pub(super) const COARSEST: usize = LEAF_LOD_DISTANCES.len();
/// The first level that has no sprigs.
const FAR: usize = 2;
/// Bushes and rocks are drawn to this share of the trees' range.
const SMALL_PROP_RANGE: f32 = 0.4;
/// No prop reaches farther than this from its foot, in metres.
const LARGEST_PROP: f32 = 36.0;

/// `Prop` in `common/props.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    position: Vec3,
    scale: f32,
    turn: Vec2,
    sway: f32,
    whim: f32,
}

/// What one view sees.
#[derive(Default)]
pub(super) struct Batches {
    pub near_plants: Vec<Batch>,
    pub far_plants: Vec<Batch>,
    pub rocks: Vec<Batch>,
}

struct Sighting {
    level: usize,
    mesh: usize,
    metres: u16,
    instance: Instance,
}

pub(super) struct Census {
    /// Of each mesh, at a scale of one.
    heights: Vec<f32>,
    /// Kept between frames only for its memory.
    sightings: Vec<Sighting>,
}

impl Census {
    pub(super) fn new(plant_heights: impl Iterator<Item = f32>) -> Self {
        Self {
            heights: plant_heights.chain([2.0; ROCK_SHAPES]).collect(),
            sightings: Vec::new(),
        }
    }

    pub(super) fn take(
        &mut self,
        view: usize,
        shot: &Shot,
        groves: &Groves,
        instances: &mut Instances<Instance>,
    ) -> Batches {
        self.sight(view, shot, groves);
        // The nearest hide the most, so they go one by one in order of distance.
        self.sightings.sort_unstable_by_key(|it| {
            (
                it.level,
                if it.level == 0 { it.metres } else { 0 },
                it.mesh,
                it.metres,
            )
        });
        let mut batches = Batches::default();
        for alike in self
            .sightings
            .chunk_by(|a, b| (a.level, a.mesh) == (b.level, b.mesh))
        {
            let (level, mesh) = (alike[0].level, alike[0].mesh);
            let instances = instances.add(alike.iter().map(|it| it.instance));
            match mesh.checked_sub(PLANTS) {
                Some(mesh) => batches.rocks.push(Batch {
                    mesh,
                    level,
                    instances,
                }),
                None if level < FAR => batches.near_plants.push(Batch {
                    mesh,
                    level,
                    instances,
                }),
                None => batches.far_plants.push(Batch {
                    mesh,
                    level,
                    instances,
                }),
            }
        }
        batches
    }

    fn sight(&mut self, index: usize, shot: &Shot, groves: &Groves) {
        let (view, eye, leaf_metres) = (&shot.views[index], shot.eye(), shot.leaf_metres());
        let seen = groves.iter().filter(|grove| {
            view.sees(
                shot.origin.to(grove.centre),
                grove.half_size.as_vec3() + LARGEST_PROP,
            )
        });
        self.sightings.clear();
        for (prop, turn) in seen.flat_map(|grove| &grove.props) {
            let (mesh, position) = (mesh_of(prop), shot.origin.to(prop.position));
            let distance = position.distance(eye);
            let scale = prop.scale as f32 * presence(prop, distance, shot.preset.tree_metres);
            let height = self.heights[mesh] * scale;
            if scale < 0.01
                || !view.sees(position + Vec3::Y * height / 2.0, Vec3::splat(0.9 * height))
            {
                continue;
            }
            let remoteness = distance / (leaf_metres * scale);
            // Each cascade is coarser than the last, and none shows twigs.
            let finest = (index - CAMERA).min(COARSEST);
            let level = LEAF_LOD_DISTANCES
                .partition_point(|&it| it < remoteness)
                .max(finest);
            let (sway, whim) = (f32::from(mesh < PLANTS), f32::from(prop.variant) / 255.0);
            let mut instance = Instance {
                position,
                scale,
                turn: *turn,
                sway,
                whim,
            };
            if let Some(stir) = shot
                .frame
                .prop_offsets
                .iter()
                .find(|stir| stir.prop_position == prop.position)
            {
                instance.position +=
                    Vec3::new(0.09 * stir.wobble, stir.lift_metres, 0.06 * stir.wobble);
                instance.scale *= 1.0 + 0.06 * stir.wobble.abs();
                instance.turn = turn.rotate(Vec2::from_angle(0.16 * stir.wobble));
            }
            self.sightings.push(Sighting {
                level,
                mesh,
                metres: distance as u16,
                instance,
            });
        }
    }
}

fn mesh_of(prop: &Prop) -> usize {
    let variant = usize::from(prop.variant);
    match prop.kind {
        PropKind::Tree(species) => species as usize * VARIANTS + variant % VARIANTS,
        PropKind::Bush => Species::ALL.len() * VARIANTS + variant % VARIANTS,
        PropKind::Rock | PropKind::Stone => PLANTS + variant % ROCK_SHAPES,
    }
}

/// From 1 down to 0 at the end of a prop's range: far props grow out of the ground, not appear.
fn presence(prop: &Prop, distance: f32, tree_metres: f32) -> f32 {
    let is_tree = matches!(prop.kind, PropKind::Tree(_));
    let range = if is_tree {
        tree_metres
    } else {
        tree_metres * SMALL_PROP_RANGE
    };
    smoothstep(1.0, 0.8, (distance / range).into()) as f32
}
