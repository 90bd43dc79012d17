//! Trees, bushes and rocks: a few meshes of each, instanced, at a level of detail by distance.

mod census;

use korok_assets::{
    mesh::SolidVertex,
    plant::{LeafVertex, Plant},
    rock::rock_mesh,
    texture::{Sprite, sprite_texture},
};
use korok_shared::world::{ROCK_SHAPES, Species, TREE_VARIANTS as VARIANTS};
use wgpu::{RenderPipeline, vertex_attr_array};

use super::{
    Gpu, Shot,
    kit::{Instances, SMOOTH, layers_of},
    landscape::Groves,
    mesh_bank::{Batch, MeshBank},
    pipeline::{Recipe, Style, Workshop, per_instance, per_vertex},
    recorder::Pass,
    views::CAMERA,
};
use census::{Batches, COARSEST, Census, Instance};

pub(super) struct Props {
    stone: RenderPipeline,
    bark: RenderPipeline,
    far_bark: RenderPipeline,
    solid_caster: RenderPipeline,
    leaf_depth: RenderPipeline,
    near_leaves: RenderPipeline,
    far_leaves: RenderPipeline,
    leaf_caster: RenderPipeline,
    sprites: wgpu::BindGroup,
    limbs: MeshBank,
    leaves: MeshBank,
    rocks: MeshBank,
    census: Census,
    instances: Instances<Instance>,
    /// For each view.
    batches: Vec<Batches>,
}

impl Props {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let gpu = workshop.gpu;
        let trees = Species::ALL
            .iter()
            .flat_map(|&it| (0..VARIANTS).map(move |n| Plant::tree(it, n)));
        let plants: Vec<_> = trees.chain((0..VARIANTS).map(Plant::bush)).collect();
        let census = Census::new(plants.iter().map(|plant| plant.height));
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
        let [shader, depth_shader] = &["foliage", "foliage_depth"].map(|name| gpu.shader(name));
        let layout = gpu.layout(&[layers_of(SMOOTH)]);
        let depth = Recipe {
            buffers: &[per_vertex::<LeafVertex>(&card), instance],
            own: Some(&layout),
            ..Recipe::new(depth_shader, Style::Silhouette)
        };
        let near = Recipe {
            shader,
            style: Style::Filling,
            ..depth
        };
        let far = Recipe {
            style: Style::Cutout,
            switches: &[("IS_FAR", true)],
            ..near
        };
        let build = |fragment: &str, recipe: Recipe| {
            workshop.build(Recipe {
                fragment: Some(fragment),
                ..recipe
            })
        };
        Self {
            stone: build("rock", solid),
            bark: build("bark", solid),
            far_bark: build(
                "far_fragment",
                Recipe {
                    vertex: "far_vertex",
                    ..solid
                },
            ),
            solid_caster: workshop.build(solid.caster()),
            leaf_depth: workshop.build(depth),
            near_leaves: build("near_fragment", near),
            far_leaves: build("far_fragment", far),
            leaf_caster: build("shadow_fragment", depth.caster()),
            sprites: gpu.bind(
                &layout,
                &[&gpu.picture(Sprite::ALL.map(sprite_texture).into())],
            ),
            limbs: MeshBank::new(gpu, limbs),
            leaves: MeshBank::new(gpu, leaves),
            rocks: MeshBank::new(gpu, (0..ROCK_SHAPES).map(rock_mesh)),
            census,
            instances: Instances::new(gpu),
            batches: Vec::new(),
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot, groves: &Groves) {
        let take = |view: usize| self.census.take(view, shot, groves, &mut self.instances);
        self.batches = (0..shot.views.len()).map(take).collect();
        self.instances.upload(gpu);
    }

    /// What stands in front of most of the ground.
    pub(super) fn draw_near(&self, pass: &mut Pass) {
        let plants = &self.batches[CAMERA].near_plants;
        self.draw(pass, &self.leaf_depth, &self.leaves, plants);
        self.draw(pass, &self.bark, &self.limbs, plants);
        self.draw(pass, &self.near_leaves, &self.leaves, plants);
    }

    /// What the ground may hide.
    pub(super) fn draw_far(&self, pass: &mut Pass) {
        let Batches {
            far_plants, rocks, ..
        } = &self.batches[CAMERA];
        self.draw(pass, &self.stone, &self.rocks, rocks);
        self.draw(pass, &self.far_bark, &self.limbs, far_plants);
        self.draw(pass, &self.far_leaves, &self.leaves, far_plants);
    }

    pub(super) fn cast_shadows(&self, pass: &mut Pass, view: usize) {
        let Batches {
            near_plants,
            far_plants,
            rocks,
        } = &self.batches[view];
        self.draw(pass, &self.solid_caster, &self.rocks, rocks);
        for plants in [near_plants, far_plants] {
            let masses: Vec<_> = plants
                .iter()
                .map(|it| Batch {
                    level: COARSEST,
                    ..it.clone()
                })
                .collect();
            self.draw(pass, &self.solid_caster, &self.limbs, plants);
            self.draw(pass, &self.leaf_caster, &self.leaves, &masses);
        }
    }

    fn draw(&self, pass: &mut Pass, pipeline: &RenderPipeline, bank: &MeshBank, batches: &[Batch]) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(2, &self.sprites, &[]);
        pass.set_vertex_buffer(1, self.instances.slice());
        bank.draw(pass, batches);
    }
}
