//! The pipelines that draw props and landmarks.

use korok_assets::{
    mesh::SolidVertex,
    plant::{ImpostorVertex, LeafVertex},
};
use korok_shaders::{
    FoliageShader, FoliageShadowShader, ImpostorShader, LandmarkShader, SolidPropShader,
    WaterfallShader, WorldShader,
};

use super::vertices::PropInstance;
use crate::render::{
    gpu::ShaderModule,
    pipeline::{PipelineFactory, PipelineSpec, RasterMode},
};

pub(super) struct PropPipelines {
    pub near_rock: wgpu::RenderPipeline,
    pub far_rock: wgpu::RenderPipeline,
    pub near_bark: wgpu::RenderPipeline,
    pub far_bark: wgpu::RenderPipeline,
    pub solid_shadow: wgpu::RenderPipeline,
    pub near_leaves: wgpu::RenderPipeline,
    pub far_leaves: wgpu::RenderPipeline,
    pub impostor: wgpu::RenderPipeline,
    pub leaf_shadow: wgpu::RenderPipeline,
    pub landmark: LandmarkPipelines,
}

/// The pipelines that only landmarks need.
pub(super) struct LandmarkPipelines {
    pub near_masonry: wgpu::RenderPipeline,
    pub far_masonry: wgpu::RenderPipeline,
    pub paint: wgpu::RenderPipeline,
    pub sails: wgpu::RenderPipeline,
    pub sail_shadow: wgpu::RenderPipeline,
    pub waterfall: wgpu::RenderPipeline,
}

impl PropPipelines {
    pub(super) fn new(factory: &PipelineFactory, sprite_layout: &wgpu::BindGroupLayout) -> Self {
        let solid_shader = ShaderModule::new(factory.gpu);
        let solid = |mode, vertex| {
            PipelineSpec::new(&solid_shader, mode, vertex)
                .buffer::<SolidVertex>()
                .buffer::<PropInstance>()
        };
        let rock = |is_far: bool| {
            solid(RasterMode::Opaque, SolidPropShader::VERTEX)
                .fragment(SolidPropShader::ROCK_FRAGMENT)
                .constant(SolidPropShader::IS_FAR, is_far)
        };
        let near_bark = solid(RasterMode::Opaque, SolidPropShader::VERTEX)
            .fragment(SolidPropShader::BARK_FRAGMENT);
        let far_bark = solid(RasterMode::Opaque, SolidPropShader::FAR_VERTEX)
            .fragment(SolidPropShader::FAR_FRAGMENT)
            .constant(SolidPropShader::IS_FAR, true);
        let solid_shadow = solid(RasterMode::ShadowCaster, SolidPropShader::SHADOW_VERTEX);

        let shadow_shader = ShaderModule::new(factory.gpu);
        let leaf_shadow = PipelineSpec::new(
            &shadow_shader,
            RasterMode::ShadowCaster,
            FoliageShadowShader::VERTEX,
        )
        .fragment(FoliageShadowShader::FRAGMENT)
        .buffer::<LeafVertex>()
        .buffer::<PropInstance>();

        let foliage_shader = ShaderModule::new(factory.gpu);
        let leaves = |is_far: bool| {
            PipelineSpec::new(
                &foliage_shader,
                RasterMode::AlphaTested,
                FoliageShader::VERTEX,
            )
            .fragment(FoliageShader::FRAGMENT)
            .buffer::<LeafVertex>()
            .buffer::<PropInstance>()
            .pass_layout(sprite_layout)
            .constant(FoliageShader::IS_FAR, is_far)
        };

        let impostor_shader = ShaderModule::new(factory.gpu);
        let impostor = PipelineSpec::new(
            &impostor_shader,
            RasterMode::AlphaTested,
            ImpostorShader::VERTEX,
        )
        .fragment(ImpostorShader::FRAGMENT)
        .buffer::<ImpostorVertex>()
        .buffer::<PropInstance>()
        .pass_layout(sprite_layout)
        .constant(ImpostorShader::IS_FAR, true);

        Self {
            near_rock: factory.render_pipeline("near rocks", rock(false)),
            far_rock: factory.render_pipeline("far rocks", rock(true)),
            near_bark: factory.render_pipeline("near bark", near_bark),
            far_bark: factory.render_pipeline("far bark", far_bark),
            solid_shadow: factory.render_pipeline("limb and rock shadows", solid_shadow),
            near_leaves: factory.render_pipeline("near leaves", leaves(false)),
            far_leaves: factory.render_pipeline("far leaves", leaves(true)),
            impostor: factory.render_pipeline("impostors", impostor),
            leaf_shadow: factory.render_pipeline("leaf shadows", leaf_shadow),
            landmark: LandmarkPipelines::new(factory),
        }
    }
}

impl LandmarkPipelines {
    fn new(factory: &PipelineFactory) -> Self {
        let shader = ShaderModule::new(factory.gpu);
        let solid = |mode, vertex| {
            PipelineSpec::new(&shader, mode, vertex)
                .buffer::<SolidVertex>()
                .buffer::<PropInstance>()
        };
        let masonry = |is_far: bool| {
            solid(RasterMode::Opaque, LandmarkShader::VERTEX)
                .fragment(LandmarkShader::MASONRY_FRAGMENT)
                .constant(LandmarkShader::IS_FAR, is_far)
        };
        let paint = solid(RasterMode::Opaque, LandmarkShader::VERTEX)
            .fragment(LandmarkShader::PAINT_FRAGMENT);
        let sails = solid(RasterMode::Opaque, LandmarkShader::SAIL_VERTEX)
            .fragment(LandmarkShader::PAINT_FRAGMENT);
        let sail_shadow = solid(RasterMode::ShadowCaster, LandmarkShader::SAIL_SHADOW_VERTEX);

        let water_shader = ShaderModule::new(factory.gpu);
        let waterfall = PipelineSpec::new(
            &water_shader,
            RasterMode::AlphaBlended,
            WaterfallShader::VERTEX,
        )
        .fragment(WaterfallShader::FRAGMENT)
        .buffer::<SolidVertex>()
        .buffer::<PropInstance>();
        Self {
            near_masonry: factory.render_pipeline("near masonry", masonry(false)),
            far_masonry: factory.render_pipeline("far masonry", masonry(true)),
            paint: factory.render_pipeline("painted wood and plaster", paint),
            sails: factory.render_pipeline("sails", sails),
            sail_shadow: factory.render_pipeline("sail shadows", sail_shadow),
            waterfall: factory.render_pipeline("waterfalls", waterfall),
        }
    }
}
