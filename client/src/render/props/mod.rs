//! Trees, bushes and rocks: a few meshes of each, instanced, at a level of detail by distance.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use korok_assets::{
    mesh::SolidVertex,
    plant::{LeafVertex, Plant},
    rock::rock,
    texture::{Sprite, sprite},
};
use korok_shaders::LEAF_LEVEL_DISTANCES;
use korok_shared::{
    math::smoothstep,
    world::{Prop, PropKind, ROCK_SHAPES, Species, TREE_VARIANTS as VARIANTS},
};
use wgpu::vertex_attr_array;

use super::{
    Gpu, Shot,
    kit::{Instances, SMOOTH, layers_of},
    landscape::Groves,
    mesh_bank::{Batch, MeshBank},
    pipeline::{Recipe, ShadowCasting, Style, Workshop, per_instance, per_vertex},
    views::View,
};

/// Meshes are numbered: the variants of each species, then as many bushes, then the rocks.
const PLANTS: usize = (Species::ALL.len() + 1) * VARIANTS;
const LEVELS: usize = LEAF_LEVEL_DISTANCES.len() + 1;
/// Bushes and rocks are drawn to this share of the trees' range.
const SMALL_PROP_RANGE: f32 = 0.4;
/// No prop reaches farther than this from its foot, in metres.
const LARGEST_PROP: f32 = 36.0;

/// `Prop` in `common/props.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    position: Vec3,
    scale: f32,
    turn: Vec2,
    sway: f32,
    whim: f32,
}

/// What one view sees.
#[derive(Default)]
struct Batches {
    plants: Vec<Batch>,
    rocks: Vec<Batch>,
}

pub(super) struct Props {
    bark: ShadowCasting,
    stone: ShadowCasting,
    foliage: ShadowCasting,
    sprites: wgpu::BindGroup,
    limbs: MeshBank,
    leaves: MeshBank,
    rocks: MeshBank,
    /// Of each mesh, at a scale of one.
    heights: Vec<f32>,
    instances: Instances<Instance>,
    /// For each level of each mesh. They are kept between frames only for their memory.
    buckets: Vec<Vec<Instance>>,
    batches: Vec<Batches>,
}

impl Props {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let gpu = workshop.gpu;
        let trees =
            Species::ALL.iter().flat_map(|&it| (0..VARIANTS).map(move |n| Plant::tree(it, n)));
        let plants: Vec<_> = trees.chain((0..VARIANTS).map(Plant::bush)).collect();
        let heights = plants.iter().map(|plant| plant.height).chain([2.0; ROCK_SHAPES]).collect();
        let (limbs, leaves): (Vec<_>, Vec<_>) =
            plants.into_iter().map(|it| (it.limbs, it.leaves)).unzip();

        let prop = vertex_attr_array![10 => Float32x4, 11 => Float32x4];
        let instance = per_instance::<Instance>(&prop);
        let solid = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3];
        let solids = gpu.shader("solids");
        let solid = Recipe {
            buffers: &[per_vertex::<SolidVertex>(&solid), instance.clone()],
            ..Recipe::new(&solids, Style::Solid)
        };
        let card = vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4
        ];
        let (foliage, layout) = (gpu.shader("foliage"), gpu.layout(&[layers_of(SMOOTH)]));
        let cards = Recipe {
            buffers: &[per_vertex::<LeafVertex>(&card), instance],
            own: Some(&layout),
            ..Recipe::new(&foliage, Style::Cutout)
        };
        let card_caster =
            Recipe { vertex: "shadow_vertex", fragment: Some("shadow_fragment"), ..cards.caster() };
        Self {
            bark: ShadowCasting::new(workshop, Recipe { fragment: Some("bark"), ..solid }),
            stone: ShadowCasting::new(workshop, Recipe { fragment: Some("rock"), ..solid }),
            foliage: ShadowCasting {
                seen: workshop.build(cards),
                caster: workshop.build(card_caster),
            },
            sprites: gpu.bind(&layout, &[&gpu.picture(Sprite::ALL.map(sprite).into())]),
            limbs: MeshBank::new(gpu, limbs),
            leaves: MeshBank::new(gpu, leaves),
            rocks: MeshBank::new(gpu, (0..ROCK_SHAPES).map(rock)),
            heights,
            instances: Instances::new(gpu),
            buckets: vec![Vec::new(); (PLANTS + ROCK_SHAPES) * LEVELS],
            batches: Vec::new(),
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot, groves: &Groves) {
        self.batches = shot.views.iter().map(|view| self.gather(view, shot, groves)).collect();
        self.instances.upload(gpu);
    }

    fn gather(&mut self, view: &View, shot: &Shot, groves: &Groves) -> Batches {
        let (eye, leaf_metres) = (shot.eye(), shot.leaf_metres());
        let seen = groves.iter().filter(|grove| {
            view.sees(shot.origin.to(grove.centre), grove.half_size.as_vec3() + LARGEST_PROP)
        });
        for prop in seen.flat_map(|grove| &grove.props) {
            let (mesh, position) = (mesh_of(prop), shot.origin.to(prop.position));
            let distance = position.distance(eye);
            let scale = prop.scale as f32 * presence(prop, distance, shot.preset.tree_metres);
            let height = self.heights[mesh] * scale;
            if scale > 0.01
                && view.sees(position + Vec3::Y * height / 2.0, Vec3::splat(0.9 * height))
            {
                let remoteness = distance / (leaf_metres * scale);
                let level = LEAF_LEVEL_DISTANCES.partition_point(|&it| it < remoteness);
                let stir = shot.frame.stirs.iter().find(|stir| stir.prop == prop.position);
                let (lift, wobble) = stir.map_or((0.0, 0.0), |stir| (stir.lift, stir.wobble));
                self.buckets[mesh * LEVELS + level].push(Instance {
                    position: position + Vec3::new(0.09 * wobble, lift, 0.06 * wobble),
                    scale: scale * (1.0 + 0.06 * wobble.abs()),
                    turn: Vec2::from_angle(prop.yaw as f32 + 0.16 * wobble),
                    sway: f32::from(mesh < PLANTS),
                    whim: f32::from(prop.variant) / 255.0,
                });
            }
        }

        let mut batches = Batches::default();
        // The finest level of every mesh first, as those are the nearest.
        for (level, mesh) in
            (0..LEVELS).flat_map(|it| (0..self.heights.len()).map(move |n| (it, n)))
        {
            let instances = self.instances.add(self.buckets[mesh * LEVELS + level].drain(..));
            match mesh.checked_sub(PLANTS) {
                _ if instances.is_empty() => {}
                Some(mesh) => batches.rocks.push(Batch { mesh, level, instances }),
                None => batches.plants.push(Batch { mesh, level, instances }),
            }
        }
        batches
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, view: usize) {
        let batches = &self.batches[view];
        pass.set_vertex_buffer(1, self.instances.slice());
        pass.set_pipeline(self.stone.for_view(view));
        self.rocks.draw(pass, &batches.rocks);
        pass.set_pipeline(self.bark.for_view(view));
        self.limbs.draw(pass, &batches.plants);
        pass.set_pipeline(self.foliage.for_view(view));
        pass.set_bind_group(2, &self.sprites, &[]);
        self.leaves.draw(pass, &batches.plants);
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
    let range = if is_tree { tree_metres } else { tree_metres * SMALL_PROP_RANGE };
    smoothstep(1.0, 0.8, (distance / range).into()) as f32
}
