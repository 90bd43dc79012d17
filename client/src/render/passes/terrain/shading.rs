//! Chooses the cheapest shader that can paint a patch (shader level of detail), and builds them all.

use std::collections::BTreeMap;

use korok_shaders::{PATCH_CELLS, TURF_LINE_METRES, TerrainShader, WorldShader};
use korok_shared::{
    climate::Season,
    world::{BEACH_TOP_METRES, CLIFF_SLOPE},
};

use super::instance::PatchInstance;
use crate::render::{
    frame_context::FrameContext,
    gpu::ShaderModule,
    land::PatchBounds,
    options::GrassMode,
    pipeline::{PipelineFactory, PipelineSpec, RasterMode},
};

/// `ground_cover` in `common/ground_cover.wgsl` frays the edge of rock by up to this much slope.
const ROCK_FRAY_SLOPE: f32 = 0.32;
/// It frays the edge of sand by up to this height. A coarse patch misses dips in proportion.
const SAND_FRAY_METRES: f32 = 0.9;
/// No turf grows lower than this, however its edge is frayed.
const HIGHEST_BED_METRES: f32 = -0.1;
/// Water this deep hides nine tenths of its bed from a line of sight that is this flat, so such a
/// bed is shaded as if it were far.
const VEILED_BED_DEPTH_METRES: f32 = 2.0;
const GRAZING_RUN_PER_RISE: f32 = 6.0;
/// The grass hides most of the ground within this share of its range.
const THICK_GRASS_SHARE: f32 = 0.5;

/// What a patch's shader must be able to paint. Patches are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PatchShading {
    /// Nothing but turf, under thick grass.
    Turf,
    Painted {
        is_far: bool,
        may_have_rock: bool,
        may_have_sand: bool,
    },
    /// Nothing but sand, under water.
    Bed { is_far: bool },
}

/// What the shader of a patch's water must be able to paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WaterShading {
    Lake,
    Near,
    Far,
}

impl WaterShading {
    pub(super) const ALL: [Self; 3] = [Self::Lake, Self::Near, Self::Far];

    pub(super) fn choose(context: &FrameContext, land: &PatchLand) -> Self {
        if land.nearest_metres(context) > context.ground_detail_metres() {
            Self::Far
        } else if land.bounds.may_have_surf {
            Self::Near
        } else {
            Self::Lake
        }
    }
}

/// What is known of the land on a patch.
pub(super) struct PatchLand {
    pub bounds: PatchBounds,
    /// The steepest slope in the level of the clipmap that shades the patch.
    pub shaded_slope: f32,
    pub cell_metres: f32,
    /// The horizontal distance from the camera to the nearest part.
    pub distance_metres: f32,
}

impl PatchLand {
    /// Returns the distance from the eye to the nearest part of the land or its water.
    fn nearest_metres(&self, context: &FrameContext) -> f32 {
        let height_above = context.eye().y - self.bounds.max_height.max(0.0);
        self.distance_metres.hypot(height_above.max(0.0))
    }
}

impl PatchShading {
    pub(super) fn choose(context: &FrameContext, land: &PatchLand) -> Self {
        let PatchBounds {
            min_height,
            max_height,
            ..
        } = land.bounds;
        let may_have_rock = land.shaded_slope > CLIFF_SLOPE as f32 - ROCK_FRAY_SLOPE
            || max_height > TURF_LINE_METRES;
        let may_have_sand =
            min_height < BEACH_TOP_METRES as f32 + SAND_FRAY_METRES * land.cell_metres;
        let nearest_metres = land.nearest_metres(context);

        let has_grass =
            context.preset.grass != GrassMode::Off && context.frame.season != Season::Winter;
        let is_under_grass = nearest_metres + (PATCH_CELLS as f32)
            < THICK_GRASS_SHARE * context.preset.grass_range_metres;
        if has_grass && is_under_grass && land.bounds.is_meadow && !may_have_rock && !may_have_sand
        {
            return Self::Turf;
        }
        let is_far = nearest_metres > context.ground_detail_metres();
        if max_height < HIGHEST_BED_METRES && !may_have_rock {
            let is_veiled = !context.frame.is_underwater
                && max_height < -VEILED_BED_DEPTH_METRES
                && land.distance_metres > GRAZING_RUN_PER_RISE * (context.eye().y - max_height);
            return Self::Bed {
                is_far: is_far || is_veiled,
            };
        }
        Self::Painted {
            is_far,
            may_have_rock,
            may_have_sand,
        }
    }

    /// The same shading as it is done from afar. That is enough for a reflection.
    pub(super) fn made_far(self) -> Self {
        match self {
            Self::Turf => self,
            Self::Bed { .. } => Self::Bed { is_far: true },
            Self::Painted {
                may_have_rock,
                may_have_sand,
                ..
            } => Self::Painted {
                is_far: true,
                may_have_rock,
                may_have_sand,
            },
        }
    }

    /// Builds the pipeline of every shading.
    pub(super) fn pipelines(
        factory: &PipelineFactory,
        shader: &ShaderModule<TerrainShader>,
    ) -> BTreeMap<Self, wgpu::RenderPipeline> {
        let spec = |vertex, fragment| {
            PipelineSpec::new(shader, RasterMode::Opaque, vertex)
                .fragment(fragment)
                .buffer::<PatchInstance>()
        };
        let mut specs = vec![(
            Self::Turf,
            spec(TerrainShader::TURF_VERTEX, TerrainShader::TURF_FRAGMENT),
        )];
        for is_far in [false, true] {
            let bed = spec(TerrainShader::BED_VERTEX, TerrainShader::BED_FRAGMENT)
                .constant(TerrainShader::IS_FAR, is_far);
            specs.push((Self::Bed { is_far }, bed));
        }
        for bits in 0..8 {
            let [is_far, may_have_rock, may_have_sand] = [4, 2, 1].map(|bit| bits & bit != 0);
            let painted = spec(TerrainShader::VERTEX, TerrainShader::FRAGMENT)
                .constant(TerrainShader::IS_FAR, is_far)
                .constant(TerrainShader::HAS_ROCK, may_have_rock)
                .constant(TerrainShader::HAS_SAND, may_have_sand);
            specs.push((
                Self::Painted {
                    is_far,
                    may_have_rock,
                    may_have_sand,
                },
                painted,
            ));
        }
        specs
            .into_iter()
            .map(|(shading, spec)| {
                (
                    shading,
                    factory.render_pipeline(&format!("ground, {shading:?}"), spec),
                )
            })
            .collect()
    }
}
