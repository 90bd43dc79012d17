//! Draws without a window, and reads the picture back.

use anyhow::{bail, ensure};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::{Gpu, Size, kit};

/// A texture to draw into, and the buffer that its pixels come back through.
pub(crate) struct Capture {
    texture: wgpu::Texture,
    readback: wgpu::Buffer,
    /// The GPU copies rows of a round length.
    padded_row_bytes: u32,
}

impl Capture {
    pub(crate) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub(crate) fn new(gpu: &Gpu, size: Size, format: TextureFormat) -> anyhow::Result<Self> {
        let is_plain =
            [Self::FORMAT, TextureFormat::Bgra8Unorm].contains(&format.remove_srgb_suffix());
        ensure!(is_plain, "Pictures cannot be saved from this kind of display.");
        let most = gpu.device.limits().max_texture_dimension_2d;
        ensure!(
            size.width.max(size.height) <= most,
            "This graphics adapter draws at most {most} pixels a side; ask for a smaller --size."
        );
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let descriptor = kit::texture([size.width, size.height, 1], format, usage);
        let padded_row_bytes =
            (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = (padded_row_bytes * size.height) as usize;
        Ok(Self {
            texture: gpu.device.create_texture(&descriptor),
            readback: gpu.buffer::<u8>(BufferUsages::MAP_READ, bytes),
            padded_row_bytes,
        })
    }

    pub(crate) fn view(&self) -> wgpu::TextureView {
        kit::whole(&self.texture)
    }

    /// Waits for what has been drawn, and returns it as the bytes of a PNG file.
    pub(crate) fn png(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.texture.width(), self.texture.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&self.pixels(gpu)?)?;
        Ok(bytes)
    }

    /// The same, as rows of sRGB red, green and blue.
    pub(crate) fn pixels(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let bytes_per_row = Some(self.padded_row_bytes);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            destination,
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        self.readback.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        gpu.check()?;

        let Ok(mapped) = self.readback.get_mapped_range(..) else {
            bail!("The picture could not be read back; update the driver, or try --quality low.");
        };
        let width = self.texture.width() as usize;
        let is_reversed = self.texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let order = if is_reversed { [2, 1, 0] } else { [0, 1, 2] };
        let rows = mapped.chunks(self.padded_row_bytes as usize);
        let pixels = rows
            .flat_map(|row| row.chunks(4).take(width))
            .flat_map(|it| order.map(|channel| it[channel]))
            .collect();
        drop(mapped);
        self.readback.unmap();
        Ok(pixels)
    }
}
