//! The graphics options that a player chooses, and those that change from frame to frame.

use clap::{Args, ValueEnum, value_parser};

use super::resolution::Resolution;

/// The graphics options of the command line.
#[derive(Args, Clone, Copy, Default)]
#[command(about = None, long_about = None, next_help_heading = "Graphics options")]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "the comments are the text of --help"
)]
pub(crate) struct GraphicsOptions {
    /// The preset; if not given, one that suits the adapter (for shot and bench, medium)
    #[arg(long, ignore_case = true)]
    pub quality: Option<QualityLevel>,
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

/// The name of a quality preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum QualityLevel {
    Low,
    Medium,
    High,
    Ultra,
}

/// The method by which grass is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "the comments are the text of --help"
)]
pub(crate) enum GrassMode {
    /// Placed, thinned and culled on the GPU
    #[default]
    Culled,
    /// Every blade, every frame: a baseline to compare with
    All,
    /// None
    Off,
}

/// The settings that can be lowered from one frame to the next, with no new renderer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DynamicQuality {
    /// The world is drawn at this percentage of the picture's size, and scaled up (dynamic
    /// resolution).
    pub render_scale_percent: u8,
    /// The fraction of the preset's blades of grass to draw, up to one.
    pub grass_share: f32,
}

impl DynamicQuality {
    /// The preset's own quality, with nothing lowered.
    pub(crate) const FULL: Self = Self {
        render_scale_percent: 100,
        grass_share: 1.0,
    };
}
