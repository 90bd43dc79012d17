//! Draws the ground and the water, as instanced square patches that grow coarser with distance.
//!
//! A patch has no vertex buffer: its shader reads heights from the clipmap.

mod grid;
mod instance;
mod quadtree;
mod shading;

use std::{collections::BTreeMap, ops::Range};

use glam::Vec3Swizzles;
use korok_shaders::{TerrainShader, WaterShader, WorldShader};
use korok_shared::math::smoothstep;
use wgpu::BufferUsages;

use crate::render::{
    frame_context::FrameContext,
    gpu::{CountingPass, Gpu, InstanceBuffer, ShaderModule},
    land::Clipmap,
    occlusion::OcclusionHorizon,
    passes::reflection::mirrored_view,
    pipeline::{PASS_GROUP, PipelineFactory, PipelineSpec, RasterMode},
    view::{CAMERA_VIEW, FIRST_CASCADE_VIEW, REFLECTION_VIEW},
};
use instance::PatchInstance;
use quadtree::{PatchKind, TerrainPatch};
use shading::{PatchShading, WaterShading};

/// A lake mirrors the land fully within the first distance, and only the sky beyond the second.
const FULL_REFLECTION_METRES: f64 = 110.0;
const NO_REFLECTION_METRES: f64 = 170.0;

pub(crate) struct TerrainPass {
    ground_pipelines: BTreeMap<PatchShading, wgpu::RenderPipeline>,
    shadow_pipeline: wgpu::RenderPipeline,
    /// This and `water` have an entry for each of [`WaterShading::ALL`].
    water_pipelines: [wgpu::RenderPipeline; WaterShading::ALL.len()],
    grid_indices: wgpu::Buffer,
    instances: InstanceBuffer<PatchInstance>,
    /// For each view, the draws of the ground.
    ground_by_view: Vec<Vec<(PatchKind, Range<u32>)>>,
    water: [Range<u32>; WaterShading::ALL.len()],
    has_reflection: bool,
}

impl TerrainPass {
    pub(crate) fn new(
        factory: &PipelineFactory,
        reflection_layout: &wgpu::BindGroupLayout,
    ) -> Self {
        let gpu = factory.gpu;
        let ground_shader = ShaderModule::new(gpu);
        let shadow = PipelineSpec::new(
            &ground_shader,
            RasterMode::ShadowCaster,
            TerrainShader::SHADOW_VERTEX,
        )
        .buffer::<PatchInstance>();
        let water_shader = ShaderModule::new(gpu);
        let water = |shading: WaterShading| {
            let spec =
                PipelineSpec::new(&water_shader, RasterMode::AlphaBlended, WaterShader::VERTEX)
                    .fragment(WaterShader::FRAGMENT)
                    .pass_layout(reflection_layout)
                    .buffer::<PatchInstance>()
                    .constant(WaterShader::IS_FAR, shading == WaterShading::Far)
                    .constant(WaterShader::HAS_SURF, shading != WaterShading::Lake);
            factory.render_pipeline(&format!("water, {shading:?}"), spec)
        };
        Self {
            ground_pipelines: PatchShading::pipelines(factory, &ground_shader),
            shadow_pipeline: factory.render_pipeline("ground shadows", shadow),
            water_pipelines: WaterShading::ALL.map(water),
            grid_indices: gpu.create_static_buffer(
                "patch indices",
                BufferUsages::INDEX,
                &grid::indices(),
            ),
            instances: InstanceBuffer::new(gpu, "patch instances"),
            ground_by_view: Vec::new(),
            water: Default::default(),
            has_reflection: false,
        }
    }

    /// Chooses and culls the patches.
    ///
    /// This also gives the camera's view its occlusion horizon, and sets up the reflection's view
    /// if a lake is in sight, so it must run before any other pass prepares.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &mut FrameContext, clipmap: &Clipmap) {
        let patches = quadtree::select_patches(context, clipmap);
        context.views[CAMERA_VIEW].occlusion = occlusion_horizon(context, &patches);
        context.reflection_strength = reflection_strength(context, &patches);
        self.has_reflection = context.reflection_strength > 0.0;
        if self.has_reflection {
            context.views[REFLECTION_VIEW] = mirrored_view(&context.views[CAMERA_VIEW]);
        }

        self.ground_by_view.clear();
        for (index, view) in context.views.iter().enumerate() {
            let mut visible: Vec<_> = patches
                .iter()
                .filter(|patch| {
                    index < FIRST_CASCADE_VIEW || patch.can_cast_shadow(context.light_direction)
                })
                .filter(|patch| patch.has_ground_in(view))
                .collect();
            visible.sort_by_key(|patch| (patch.kind.shading, patch.kind.is_subdivided));
            let draws = visible.chunk_by(|a, b| a.kind == b.kind).map(|run| {
                (
                    run[0].kind,
                    self.instances.add(run.iter().map(|patch| patch.instance)),
                )
            });
            self.ground_by_view.push(draws.collect());
        }

        let camera_view = &context.views[CAMERA_VIEW];
        self.water = WaterShading::ALL.map(|shading| {
            let wet = patches
                .iter()
                .filter(|patch| patch.water_shading == shading && patch.has_water_in(camera_view));
            self.instances.add(wet.map(|patch| patch.instance))
        });
        self.instances.upload(gpu);
    }

    /// Draws the ground for the camera, into the reflection, or into the map of a shadow cascade.
    pub(crate) fn draw_ground(&self, pass: &mut CountingPass, view: usize) {
        for (kind, instances) in &self.ground_by_view[view] {
            let pipeline = if view >= FIRST_CASCADE_VIEW {
                &self.shadow_pipeline
            } else if view == REFLECTION_VIEW {
                &self.ground_pipelines[&kind.shading.made_far()]
            } else {
                &self.ground_pipelines[&kind.shading]
            };
            let indices = if kind.is_subdivided {
                grid::SUBDIVIDED_INDICES
            } else {
                grid::PLAIN_INDICES
            };
            self.bind(pass, pipeline);
            pass.draw_indexed(indices, instances.clone());
        }
    }

    pub(crate) fn has_reflection(&self) -> bool {
        self.has_reflection
    }

    pub(crate) fn draw_water(&self, pass: &mut CountingPass, reflection: &wgpu::BindGroup) {
        pass.set_bind_group(PASS_GROUP, reflection, &[]);
        for (pipeline, instances) in self.water_pipelines.iter().zip(&self.water) {
            self.bind(pass, pipeline);
            pass.draw_indexed(grid::WATER_INDICES, instances.clone());
        }
    }

    fn bind(&self, pass: &mut CountingPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.set_index_buffer(self.grid_indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

/// Builds the camera's horizon. A flying camera can be under the ground, and sees through it from
/// there, so it then has none.
fn occlusion_horizon(context: &FrameContext, patches: &[TerrainPatch]) -> Option<OcclusionHorizon> {
    let camera = context.frame.camera.position;
    let is_above_ground = camera.y > context.frame.world.terrain().height(camera.xz());
    let occluders = patches.iter().map(TerrainPatch::occluder);
    is_above_ground.then(|| OcclusionHorizon::new(context.eye(), occluders))
}

/// The reflection costs a second drawing of the land, so it fades in only as a lake comes near.
fn reflection_strength(context: &FrameContext, patches: &[TerrainPatch]) -> f32 {
    if context.frame.is_underwater {
        return 0.0;
    }
    let terrain = context.frame.world.terrain();
    let offset_of = |patch: &TerrainPatch| patch.occluder().centre.xz().as_dvec2();
    let nearest_lake = patches
        .iter()
        .take_while(|patch| offset_of(patch).length() < NO_REFLECTION_METRES)
        .filter(|patch| patch.has_water_in(&context.views[CAMERA_VIEW]))
        .map(offset_of)
        .find(|&offset| terrain.shelter(context.origin.xz + offset) > 0.0);
    nearest_lake.map_or(0.0, |offset| {
        smoothstep(
            NO_REFLECTION_METRES,
            FULL_REFLECTION_METRES,
            offset.length(),
        ) as f32
    })
}
