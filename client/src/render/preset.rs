//! The numbers behind each quality preset.

use korok_shaders::CLIPMAP_LEVELS;

use super::options::{GraphicsOptions, GrassMode, QualityLevel};

/// The ranges and sizes that the passes work to.
#[derive(Clone, Copy)]
pub(crate) struct PresetParams {
    /// Texels along the side of each level of the land's clipmap.
    pub clipmap_texels: u32,
    /// How many of its own cells away each level of terrain reaches. It must be at least 40, or
    /// levels two apart could touch.
    pub lod_range_cells: f32,
    pub tree_range_metres: f32,
    /// A tree this near has all its sprigs.
    pub leaf_detail_metres: f32,
    pub grass: GrassMode,
    pub grass_range_metres: f32,
    /// How many blades stand within grass range, before thinning and culling.
    pub blades: u32,
    /// At a distance d, at most `grass_thinning / (d * d)` blades are drawn on a square metre.
    pub grass_thinning: f32,
    /// Blades nearer than this are curved, and the rest are one triangle.
    pub curved_grass_range_metres: f32,
    /// Texels along the side of each cascade's shadow map.
    pub shadow_map_texels: u32,
    pub cascade_radii_metres: &'static [f32],
    /// The width and height of the picture that lakes mirror.
    pub reflection_texels: [u32; 2],
    /// The size of the sky's backdrop, as a percentage of the picture's.
    pub sky_scale_percent: u8,
    /// Samples per pixel. With only one, post-processing smooths the edges instead.
    pub msaa_samples: u32,
    /// Whether to take fewer samples of every texture, for a CPU that does a GPU's work.
    pub reduced_sampling: bool,
}

const LOW: PresetParams = PresetParams {
    clipmap_texels: 256,
    lod_range_cells: 40.0,
    tree_range_metres: 480.0,
    leaf_detail_metres: 11.0,
    grass: GrassMode::Culled,
    grass_range_metres: 42.0,
    blades: 2_700_000,
    grass_thinning: 2400.0,
    curved_grass_range_metres: 3.5,
    shadow_map_texels: 768,
    cascade_radii_metres: &[20.0, 110.0],
    reflection_texels: [256, 128],
    sky_scale_percent: 56,
    msaa_samples: 1,
    reduced_sampling: true,
};

const MEDIUM: PresetParams = PresetParams {
    lod_range_cells: 64.0,
    tree_range_metres: 900.0,
    leaf_detail_metres: 24.0,
    grass_range_metres: 60.0,
    grass_thinning: 9000.0,
    curved_grass_range_metres: 9.0,
    shadow_map_texels: 1280,
    cascade_radii_metres: &[15.0, 55.0, 220.0],
    reflection_texels: [448, 224],
    reduced_sampling: false,
    ..LOW
};

const HIGH: PresetParams = PresetParams {
    clipmap_texels: 512,
    lod_range_cells: 104.0,
    tree_range_metres: 1600.0,
    leaf_detail_metres: 50.0,
    grass: GrassMode::Culled,
    grass_range_metres: 90.0,
    blades: 9_000_000,
    grass_thinning: 32_000.0,
    curved_grass_range_metres: 20.0,
    shadow_map_texels: 2048,
    cascade_radii_metres: &[14.0, 45.0, 150.0, 520.0],
    reflection_texels: [960, 540],
    sky_scale_percent: 100,
    msaa_samples: 4,
    reduced_sampling: false,
};

const ULTRA: PresetParams = PresetParams {
    lod_range_cells: 160.0,
    tree_range_metres: 2300.0,
    leaf_detail_metres: 85.0,
    grass_range_metres: 140.0,
    blades: 28_000_000,
    grass_thinning: 90_000.0,
    curved_grass_range_metres: 36.0,
    shadow_map_texels: 4096,
    cascade_radii_metres: &[18.0, 65.0, 230.0, 800.0],
    ..HIGH
};

impl PresetParams {
    /// Returns the preset for `quality`, with the grass that `options` asks for.
    pub(crate) fn new(quality: QualityLevel, options: &GraphicsOptions) -> Self {
        let preset = match quality {
            QualityLevel::Low => LOW,
            QualityLevel::Medium => MEDIUM,
            QualityLevel::High => HIGH,
            QualityLevel::Ultra => ULTRA,
        };
        let blades = options.blades.unwrap_or(preset.blades);
        let grass = if blades == 0 {
            GrassMode::Off
        } else {
            options.grass
        };
        Self {
            blades,
            grass,
            ..preset
        }
    }

    /// Returns the width of one texel of a cascade's shadow map.
    pub(crate) fn shadow_texel_metres(&self, cascade: usize) -> f32 {
        2.0 * self.cascade_radii_metres[cascade] / self.shadow_map_texels as f32
    }

    /// Returns how far landmarks are drawn. Players steer by them, so that is far at every preset.
    pub(crate) fn landmark_range_metres(&self) -> f32 {
        self.tree_range_metres.clamp(640.0, 1600.0)
    }

    /// Returns how far ferns, reeds and the like are drawn.
    pub(crate) fn undergrowth_range_metres(&self) -> f32 {
        0.85 * self.grass_range_metres
    }

    /// Returns how far the land is drawn.
    pub(crate) fn horizon_metres(&self) -> f32 {
        self.lod_range_cells * (1 << (CLIPMAP_LEVELS - 1)) as f32
    }

    /// Returns the filter between mip levels. Trilinear filtering doubles a texture's samples.
    pub(crate) fn mipmap_filter(&self) -> wgpu::MipmapFilterMode {
        if self.reduced_sampling {
            wgpu::MipmapFilterMode::Nearest
        } else {
            wgpu::MipmapFilterMode::Linear
        }
    }
}
