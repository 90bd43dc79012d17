//! Reads a colour texture back from the GPU.
//!
//! A browser cannot wait for the GPU, so reading is started at one time and finished at another.

use std::sync::{Arc, OnceLock};

use anyhow::bail;
use wgpu::BufferUsages;

use super::Gpu;

/// A copy of a texture that is on its way.
pub(super) struct TextureReadback {
    buffer: wgpu::Buffer,
    row_bytes: usize,
    padded_row_bytes: usize,
    /// This is set when the GPU has finished, to whether it succeeded.
    is_mapped: Arc<OnceLock<bool>>,
}

impl Gpu {
    /// Waits for what has been drawn into a texture, and returns its bytes row by row.
    pub(crate) fn read_texture(&self, texture: &wgpu::Texture) -> anyhow::Result<Vec<u8>> {
        self.start_readback(texture).bytes(self)
    }

    /// Asks for a texture's bytes, and waits for them if the system allows that.
    pub(super) fn start_readback(&self, texture: &wgpu::Texture) -> TextureReadback {
        let texel_bytes = texture.format().block_copy_size(None).unwrap_or_default();
        let row_bytes = texture.width() * texel_bytes;
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let total_bytes = (padded_row_bytes * texture.height()) as usize;
        let buffer =
            self.create_buffer::<u8>("texture readback", BufferUsages::MAP_READ, total_bytes);

        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(padded_row_bytes),
                ..Default::default()
            },
        };
        let mut encoder = self.create_encoder("texture readback");
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);

        let is_mapped = Arc::new(OnceLock::new());
        let on_mapped = is_mapped.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            on_mapped.get_or_init(|| result.is_ok());
        });
        self.wait_until_idle();
        TextureReadback {
            buffer,
            row_bytes: row_bytes as usize,
            padded_row_bytes: padded_row_bytes as usize,
            is_mapped,
        }
    }
}

impl TextureReadback {
    pub(super) fn is_finished(&self) -> bool {
        self.is_mapped.get().is_some()
    }

    /// Returns the bytes row by row. This fails if the copy has not finished.
    pub(super) fn bytes(&self, gpu: &Gpu) -> anyhow::Result<Vec<u8>> {
        gpu.check_device()?;
        if self.is_mapped.get() == Some(&true)
            && let Ok(mapped) = self.buffer.get_mapped_range(..)
        {
            let rows = mapped.chunks(self.padded_row_bytes);
            return Ok(rows
                .flat_map(|row| &row[..self.row_bytes])
                .copied()
                .collect());
        }
        bail!("The picture could not be read back; update the driver, or try --quality low.")
    }
}
