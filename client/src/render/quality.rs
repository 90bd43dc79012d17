//! The graphics options, and the numbers behind each preset.

use std::str::FromStr;

use clap::{Args, ValueEnum, value_parser};
use korok_shaders::CLIPMAP_LEVELS;

const MAX_SIDE: u32 = 8192;

/// The graphics options of the command line.
#[derive(Args, Clone, Copy, Default)]
#[command(about = None, long_about = None, next_help_heading = "Graphics options")]
pub(crate) struct GraphicsOptions {
    /// The preset; if not given, one that suits the adapter (for shot and bench, medium)
    #[arg(long, ignore_case = true)]
    pub quality: Option<Quality>,
    /// The size of the window or picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Resolution,
    /// How many blades stand within grass range; the preset's number if not given
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=200_000_000))]
    pub blades: Option<u32>,
    /// How grass is drawn
    #[arg(long, ignore_case = true, default_value = "culled")]
    pub grass: GrassMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Quality {
    Low,
    Medium,
    High,
    Ultra,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum GrassMode {
    /// Placed, thinned and culled on the GPU
    #[default]
    Culled,
    /// Every blade, every frame: a baseline to compare with
    All,
    /// None
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Resolution {
    pub width: u32,
    pub height: u32,
}

impl Resolution {
    pub(super) fn of(view: &wgpu::TextureView) -> Self {
        Self {
            width: view.texture().width(),
            height: view.texture().height(),
        }
    }

    pub(crate) fn scaled(self, percent: u8) -> Self {
        let side = |pixels: u32| (pixels * u32::from(percent)).div_ceil(100);
        Self {
            width: side(self.width),
            height: side(self.height),
        }
    }

    pub(crate) fn aspect_ratio(self) -> f32 {
        self.width as f32 / self.height as f32
    }
}

impl Default for Resolution {
    fn default() -> Self {
        Self {
            width: 1280,
            height: 720,
        }
    }
}

impl FromStr for Resolution {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|it| (1..=MAX_SIDE).contains(it))
        };
        let size = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| {
                Some(Self {
                    width: side(width)?,
                    height: side(height)?,
                })
            });
        size.ok_or(format!(
            "give a width and a height from 1 to {MAX_SIDE}, such as 1280x720"
        ))
    }
}

/// What can be lowered from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DynamicQuality {
    /// The world is drawn at this percentage of the picture's size, and stretched.
    pub render_scale_percent: u8,
    /// Of the blades that the preset would draw, up to one.
    pub grass_share: f32,
}

impl DynamicQuality {
    pub(crate) const FULL: Self = Self {
        render_scale_percent: 100,
        grass_share: 1.0,
    };
}

/// What the passes are told. Distances are in metres.
#[derive(Clone, Copy)]
pub(super) struct Preset {
    /// Along the side of each of the land's maps.
    pub map_texels: u32,
    /// How many of its own cells away each level of terrain reaches. At least 40, or levels two
    /// apart could touch.
    pub patch_range: f32,
    pub tree_metres: f32,
    /// A tree this near has all its sprigs.
    pub leaf_metres: f32,
    pub grass: GrassMode,
    pub grass_metres: f32,
    pub blades: u32,
    /// At a distance d, at most this over d squared are drawn on each square metre.
    pub grass_thinning: f32,
    pub curved_grass_metres: f32,
    pub shadow_texels: u32,
    pub cascade_radii: &'static [f32],
    /// Of multisampling. With one, edges are smoothed afterwards instead.
    pub samples: u32,
    /// Whether to make do with fewer samples of every texture, for a CPU that does a GPU's work.
    pub is_frugal: bool,
}

const LOW: Preset = Preset {
    map_texels: 256,
    patch_range: 40.0,
    tree_metres: 480.0,
    leaf_metres: 11.0,
    grass: GrassMode::Culled,
    grass_metres: 42.0,
    blades: 2_700_000,
    grass_thinning: 2400.0,
    curved_grass_metres: 3.5,
    shadow_texels: 768,
    cascade_radii: &[20.0, 110.0],
    samples: 1,
    is_frugal: true,
};
const MEDIUM: Preset = Preset {
    patch_range: 64.0,
    tree_metres: 900.0,
    leaf_metres: 24.0,
    grass_metres: 60.0,
    grass_thinning: 9000.0,
    curved_grass_metres: 9.0,
    shadow_texels: 1280,
    cascade_radii: &[15.0, 55.0, 220.0],
    is_frugal: false,
    ..LOW
};
const HIGH: Preset = Preset {
    map_texels: 512,
    patch_range: 104.0,
    tree_metres: 1600.0,
    leaf_metres: 50.0,
    grass: GrassMode::Culled,
    grass_metres: 90.0,
    blades: 9_000_000,
    grass_thinning: 32_000.0,
    curved_grass_metres: 20.0,
    shadow_texels: 2048,
    cascade_radii: &[14.0, 45.0, 150.0, 520.0],
    samples: 4,
    is_frugal: false,
};
const ULTRA: Preset = Preset {
    patch_range: 160.0,
    tree_metres: 2300.0,
    leaf_metres: 85.0,
    grass_metres: 140.0,
    blades: 28_000_000,
    grass_thinning: 90_000.0,
    curved_grass_metres: 36.0,
    shadow_texels: 4096,
    cascade_radii: &[18.0, 65.0, 230.0, 800.0],
    ..HIGH
};

impl Preset {
    pub(super) fn new(quality: Quality, graphics: &GraphicsOptions) -> Self {
        let preset = match quality {
            Quality::Low => LOW,
            Quality::Medium => MEDIUM,
            Quality::High => HIGH,
            Quality::Ultra => ULTRA,
        };
        let blades = graphics.blades.unwrap_or(preset.blades);
        let grass = if blades == 0 {
            GrassMode::Off
        } else {
            graphics.grass
        };
        Self {
            blades,
            grass,
            ..preset
        }
    }

    pub(super) fn shadow_texel_metres(&self, cascade: usize) -> f32 {
        2.0 * self.cascade_radii[cascade] / self.shadow_texels as f32
    }

    /// How far the land is drawn.
    pub(super) fn horizon_metres(&self) -> f32 {
        self.patch_range * (1 << (CLIPMAP_LEVELS - 1)) as f32
    }
}
