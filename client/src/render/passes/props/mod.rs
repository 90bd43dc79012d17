//! Draws trees, bushes and rocks: a few meshes of each, instanced, with levels of detail.
//! Landmarks are drawn with them.

mod culler;
mod landmarks;
mod pipelines;
mod vertices;

use crate::render::{
    assets::PropAssets,
    frame_context::FrameContext,
    gpu::{CountingPass, DrawBatch, Gpu, InstanceBuffer, MeshPool, bindings},
    land::LandStreamer,
    pipeline::{PASS_GROUP, PipelineFactory},
    view::{CAMERA_VIEW, REFLECTION_VIEW},
};
use culler::{COARSEST_LOD, PropBatches, PropCuller};
use landmarks::LandmarkDraws;
use pipelines::PropPipelines;
use vertices::PropInstance;

pub(crate) struct PropPass {
    pipelines: PropPipelines,
    sprite_group: wgpu::BindGroup,
    limbs: MeshPool,
    leaves: MeshPool,
    rocks: MeshPool,
    culler: PropCuller,
    instances: InstanceBuffer<PropInstance>,
    batches_by_view: Vec<PropBatches>,
    landmarks_by_view: Vec<LandmarkDraws>,
}

impl PropPass {
    pub(crate) fn new(factory: &PipelineFactory, assets: PropAssets) -> Self {
        let gpu = factory.gpu;
        let plants = assets.plants;
        let culler = PropCuller::new(plants.iter().map(|plant| plant.height));
        let (limbs, leaves): (Vec<_>, Vec<_>) = plants
            .into_iter()
            .map(|plant| (plant.limbs, plant.leaves))
            .unzip();

        let layout = gpu.create_bind_group_layout("leaf sprites", &[bindings::TEXTURE_ARRAY]);
        let sprites = gpu.create_mipmapped_texture("leaf sprites", assets.sprites);
        Self {
            pipelines: PropPipelines::new(factory, &layout),
            sprite_group: gpu.create_bind_group("leaf sprites", &layout, &[&sprites]),
            limbs: MeshPool::new(gpu, "limb", limbs),
            leaves: MeshPool::new(gpu, "leaf", leaves),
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

    /// Draws the landmarks, and the near props.
    pub(crate) fn draw_near(&self, pass: &mut CountingPass) {
        let pipelines = &self.pipelines;
        let plants = &self.batches_by_view[CAMERA_VIEW].near_plants;
        self.draw(pass, &pipelines.near_leaves, &self.leaves, plants);
        self.draw(pass, &pipelines.near_bark, &self.limbs, plants);
        let rocks = &self.batches_by_view[CAMERA_VIEW].near_rocks;
        self.draw(pass, &pipelines.near_rock, &self.rocks, rocks);
        self.landmarks_by_view[CAMERA_VIEW].draw_opaque(pass, pipelines);
    }

    pub(crate) fn draw_waterfalls(&self, pass: &mut CountingPass) {
        pass.set_vertex_buffer(1, self.instances.slice());
        self.landmarks_by_view[CAMERA_VIEW].draw_water(pass, &self.pipelines);
    }

    /// Draws the props that have the shaders for far things.
    pub(crate) fn draw_far(&self, pass: &mut CountingPass, view: usize) {
        let pipelines = &self.pipelines;
        let batches = &self.batches_by_view[view];
        self.draw(pass, &pipelines.far_rock, &self.rocks, &batches.far_rocks);
        self.draw(pass, &pipelines.far_bark, &self.limbs, &batches.far_plants);
        self.draw(
            pass,
            &pipelines.far_leaves,
            &self.leaves,
            &batches.far_plants,
        );
    }

    /// In the reflection every prop has its coarsest mesh, and so counts as far.
    pub(crate) fn draw_reflection(&self, pass: &mut CountingPass) {
        self.draw_far(pass, REFLECTION_VIEW);
        self.landmarks_by_view[REFLECTION_VIEW].draw_opaque(pass, &self.pipelines);
    }

    pub(crate) fn draw_shadows(&self, pass: &mut CountingPass, view: usize) {
        let pipelines = &self.pipelines;
        let batches = &self.batches_by_view[view];
        for rocks in [&batches.near_rocks, &batches.far_rocks] {
            self.draw(pass, &pipelines.solid_shadow, &self.rocks, rocks);
        }
        for plants in [&batches.near_plants, &batches.far_plants] {
            // Only a crown's large cards cast shadows, and the coarsest level has no others.
            let mut crowns = plants.clone();
            for batch in &mut crowns {
                batch.lod = COARSEST_LOD;
            }
            self.draw(pass, &pipelines.solid_shadow, &self.limbs, plants);
            self.draw(pass, &pipelines.leaf_shadow, &self.leaves, &crowns);
        }
        self.landmarks_by_view[view].draw_shadows(pass, pipelines);
    }

    fn draw(
        &self,
        pass: &mut CountingPass,
        pipeline: &wgpu::RenderPipeline,
        meshes: &MeshPool,
        batches: &[DrawBatch],
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(PASS_GROUP, &self.sprite_group, &[]);
        pass.set_vertex_buffer(1, self.instances.slice());
        meshes.draw(pass, batches);
    }
}
