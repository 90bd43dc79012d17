//! Draws trees, bushes and rocks: a few meshes of each, instanced, with levels of detail.
//! Landmarks are drawn with them.

mod batches;
mod culler;
mod instance;
mod landmarks;
mod pipelines;
mod vertices;

use crate::render::{
    assets::PropAssets,
    frame_context::FrameContext,
    gpu::{CountingPass, Gpu, InstanceBuffer, MeshPool, bindings},
    land::LandStreamer,
    pipeline::{PASS_GROUP, PipelineFactory},
    view::CAMERA_VIEW,
};
use batches::{BatchList, PropBatches};
use culler::PropCuller;
use landmarks::LandmarkDraws;
use pipelines::PropPipelines;
use vertices::PropInstance;

pub(crate) struct PropPass {
    pipelines: PropPipelines,
    sprite_group: wgpu::BindGroup,
    impostor_group: wgpu::BindGroup,
    limbs: MeshPool,
    crowns: MeshPool,
    impostors: MeshPool,
    rocks: MeshPool,
    culler: PropCuller,
    instances: InstanceBuffer<PropInstance>,
    batches_by_view: Vec<PropBatches>,
    landmarks_by_view: Vec<LandmarkDraws>,
}

impl PropPass {
    pub(crate) fn new(factory: &PipelineFactory, assets: PropAssets) -> Self {
        let gpu = factory.gpu;
        let culler = PropCuller::new(&assets.plants);
        let (limbs, crowns, cards, pictures): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = assets
            .plants
            .into_iter()
            .map(|plant| {
                (
                    plant.limbs,
                    plant.crown.0,
                    plant.impostor.card,
                    plant.impostor.pictures,
                )
            })
            .collect();

        let layout = gpu.create_bind_group_layout("crown textures", &[bindings::TEXTURE_ARRAY]);
        let texture_group = |label: &str, layers| {
            gpu.create_bind_group(
                label,
                &layout,
                &[&gpu.create_mipmapped_texture(label, layers)],
            )
        };
        Self {
            pipelines: PropPipelines::new(factory, &layout),
            sprite_group: texture_group("leaf sprites", assets.sprites),
            impostor_group: texture_group("impostor pictures", pictures),
            limbs: MeshPool::new(gpu, "limb", limbs),
            crowns: MeshPool::new(gpu, "leaf", crowns),
            impostors: MeshPool::new(gpu, "impostor", cards),
            rocks: MeshPool::new(gpu, "rock", assets.rocks),
            culler,
            instances: InstanceBuffer::new(gpu, "prop instances"),
            batches_by_view: Vec::new(),
            landmarks_by_view: Vec::new(),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext, land: &LandStreamer) {
        self.batches_by_view.clear();
        self.landmarks_by_view.clear();
        let instances = &mut self.instances;
        for view in 0..context.views.len() {
            let batches = self.culler.cull(context, view, &land.prop_tiles, instances);
            self.batches_by_view.push(batches);
            let landmarks = LandmarkDraws::cull(context, view, &land.landmarks, instances);
            self.landmarks_by_view.push(landmarks);
        }
        self.instances.upload(gpu);
    }

    /// Draws for the camera, or into the reflection, where every prop counts as far.
    pub(crate) fn draw_opaque(&self, pass: &mut CountingPass, view: usize) {
        let pipelines = &self.pipelines;
        let PropBatches {
            near,
            far,
            impostors,
        } = &self.batches_by_view[view];
        self.bind(pass);
        draw(pass, &pipelines.near_leaves, &self.crowns, &near.crowns);
        draw(pass, &pipelines.near_bark, &self.limbs, &near.limbs);
        draw(pass, &pipelines.near_rock, &self.rocks, &near.rocks);
        self.landmarks_by_view[view].draw_opaque(pass, pipelines);
        draw(pass, &pipelines.far_leaves, &self.crowns, &far.crowns);
        pass.set_bind_group(PASS_GROUP, &self.impostor_group, &[]);
        draw(pass, &pipelines.impostor, &self.impostors, impostors);
        draw(pass, &pipelines.far_bark, &self.limbs, &far.limbs);
        draw(pass, &pipelines.far_rock, &self.rocks, &far.rocks);
    }

    pub(crate) fn draw_waterfalls(&self, pass: &mut CountingPass) {
        self.bind(pass);
        self.landmarks_by_view[CAMERA_VIEW].draw_water(pass, &self.pipelines);
    }

    pub(crate) fn draw_shadows(&self, pass: &mut CountingPass, view: usize) {
        let pipelines = &self.pipelines;
        let PropBatches { near, far, .. } = &self.batches_by_view[view];
        self.bind(pass);
        for batches in [near, far] {
            draw(pass, &pipelines.solid_shadow, &self.rocks, &batches.rocks);
            draw(pass, &pipelines.leaf_shadow, &self.crowns, &batches.crowns);
            draw(pass, &pipelines.solid_shadow, &self.limbs, &batches.limbs);
        }
        self.landmarks_by_view[view].draw_shadows(pass, pipelines);
    }

    fn bind(&self, pass: &mut CountingPass) {
        pass.set_bind_group(PASS_GROUP, &self.sprite_group, &[]);
        pass.set_vertex_buffer(1, self.instances.slice());
    }
}

fn draw(
    pass: &mut CountingPass,
    pipeline: &wgpu::RenderPipeline,
    meshes: &MeshPool,
    batches: &BatchList,
) {
    pass.set_pipeline(pipeline);
    meshes.draw(pass, &batches.0);
}
