//! Draws without a window, and reads the picture back.

use anyhow::{bail, ensure};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::{Gpu, Resolution, kit};

/// A texture to draw into, whose pixels can be read.
pub(crate) struct OffscreenTarget {
    texture: wgpu::Texture,
}

impl OffscreenTarget {
    pub(crate) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub(crate) fn new(gpu: &Gpu, size: Resolution, format: TextureFormat) -> anyhow::Result<Self> {
        let is_plain =
            [Self::FORMAT, TextureFormat::Bgra8Unorm].contains(&format.remove_srgb_suffix());
        ensure!(
            is_plain,
            "Pictures cannot be saved from this kind of display."
        );
        let most = gpu.max_texture_side();
        ensure!(
            size.width.max(size.height) <= most,
            "This graphics adapter draws at most {most} pixels a side; ask for a smaller --size."
        );
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let descriptor = kit::texture([size.width, size.height, 1], format, usage);
        Ok(Self {
            texture: gpu.counted_device().create_texture(&descriptor),
        })
    }

    pub(crate) fn view(&self) -> wgpu::TextureView {
        kit::whole(&self.texture)
    }

    /// Waits for what has been drawn, and returns it as the bytes of a PNG file.
    pub(crate) fn read_png(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.texture.width(), self.texture.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()?
            .write_image_data(&self.read_rgb(gpu)?)?;
        Ok(bytes)
    }

    /// The same, as rows of sRGB red, green and blue.
    pub(crate) fn read_rgb(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        let is_reversed = self.texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let order = if is_reversed { [2, 1, 0] } else { [0, 1, 2] };
        let texels = read_back(gpu, &self.texture)?;
        Ok(texels
            .chunks(4)
            .flat_map(|it| order.map(|channel| it[channel]))
            .collect())
    }
}

/// Waits for what has been drawn into a colour texture, and returns its texels row by row.
pub(super) fn read_back(gpu: &Gpu, texture: &wgpu::Texture) -> anyhow::Result<Vec<u8>> {
    let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or_default();
    // The GPU copies rows of a round length.
    let padded = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = &gpu.buffer::<u8>(BufferUsages::MAP_READ, (padded * texture.height()) as usize);
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(padded),
        ..Default::default()
    };
    let mut encoder = gpu.create_window_encoder();
    let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait_until_idle();
    gpu.check_device()?;

    let Ok(mapped) = buffer.get_mapped_range(..) else {
        bail!("The picture could not be read back; update the driver, or try --quality low.");
    };
    Ok(mapped
        .chunks(padded as usize)
        .flat_map(|row| &row[..row_bytes as usize])
        .copied()
        .collect())
}
