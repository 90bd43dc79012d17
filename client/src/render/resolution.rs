//! The size of a window or a picture, and its `WxH` form on the command line.

use std::str::FromStr;

const MAX_SIDE_PIXELS: u32 = 8192;

/// A size in pixels.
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

    /// Scales both sides, rounding up.
    pub(crate) fn scaled(self, percent: u8) -> Self {
        let scale = |pixels: u32| (pixels * u32::from(percent)).div_ceil(100);
        Self {
            width: scale(self.width),
            height: scale(self.height),
        }
    }

    pub(crate) fn aspect_ratio(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    fn parse(text: &str) -> Option<Self> {
        let parse_side = |text: &str| {
            let pixels = text.trim().parse().ok()?;
            (1..=MAX_SIDE_PIXELS).contains(&pixels).then_some(pixels)
        };
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some(Self {
            width: parse_side(width)?,
            height: parse_side(height)?,
        })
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
        Self::parse(text).ok_or_else(|| {
            format!("give a width and a height from 1 to {MAX_SIDE_PIXELS}, such as 1280x720")
        })
    }
}
