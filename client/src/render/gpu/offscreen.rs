//! A render target for drawing without a window, and reading the picture back.

use anyhow::ensure;
use wgpu::{TextureFormat, TextureUsages};

use super::{Gpu, readback::TextureReadback, textures};
use crate::render::resolution::Resolution;

/// A texture to draw into, whose pixels can be read.
pub(crate) struct OffscreenTarget {
    view: wgpu::TextureView,
}

/// A picture that is being read back from the GPU.
pub(crate) struct PendingPicture {
    readback: TextureReadback,
    size: Resolution,
    is_bgra: bool,
}

impl OffscreenTarget {
    /// The format to use when there is no window whose format must be matched.
    pub(crate) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub(crate) fn new(gpu: &Gpu, size: Resolution, format: TextureFormat) -> anyhow::Result<Self> {
        let is_readable = matches!(
            format.remove_srgb_suffix(),
            TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm
        );
        ensure!(
            is_readable,
            "Pictures cannot be saved from this kind of display."
        );
        let limit = gpu.max_texture_side();
        ensure!(
            size.width.max(size.height) <= limit,
            "This graphics adapter draws at most {limit} pixels a side; ask for a smaller --size."
        );
        let size = [size.width, size.height, 1];
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let view = gpu.create_texture(&textures::descriptor(
            "offscreen target",
            size,
            format,
            usage,
        ));
        Ok(Self { view })
    }

    pub(crate) fn view(&self) -> wgpu::TextureView {
        self.view.clone()
    }

    /// Waits for what has been drawn, and returns it as the bytes of a PNG file.
    pub(crate) fn read_png(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        self.start_reading(gpu).png(gpu)
    }

    /// Waits for what has been drawn, and returns it as rows of sRGB red, green and blue.
    pub(crate) fn read_rgb(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        self.start_reading(gpu).rgb(gpu)
    }

    pub(crate) fn start_reading(&self, gpu: &Gpu) -> PendingPicture {
        let texture = self.view.texture();
        PendingPicture {
            readback: gpu.start_readback(texture),
            size: Resolution::of(&self.view),
            is_bgra: texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm,
        }
    }
}

impl PendingPicture {
    pub(crate) fn is_finished(&self) -> bool {
        self.readback.is_finished()
    }

    /// Returns a finished picture as the bytes of a PNG file.
    pub(crate) fn png(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&self.rgb(gpu)?)?;
        Ok(bytes)
    }

    fn rgb(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        let channels = if self.is_bgra { [2, 1, 0] } else { [0, 1, 2] };
        let bytes = self.readback.bytes(gpu)?;
        Ok(bytes
            .chunks(4)
            .flat_map(|texel| channels.map(|channel| texel[channel]))
            .collect())
    }
}
