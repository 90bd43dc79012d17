//! Textures and samplers: creating them, and writing texels.

use bytemuck::Pod;
use korok_assets::texture::Image;
use wgpu::{TextureFormat, TextureUsages, util::DeviceExt};

use super::Gpu;

pub(crate) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The usage of a texture that is filled from the CPU and sampled.
pub(crate) const UPLOAD_AND_SAMPLE: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);
/// The usage of a texture that is drawn into and sampled.
pub(crate) const RENDER_AND_SAMPLE: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::RENDER_ATTACHMENT);

/// Describes a 2D texture, or an array of them, with one mip level and one sample.
pub(crate) fn descriptor(
    label: &str,
    [width, height, layers]: [u32; 3],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

impl Gpu {
    /// Creates a texture, and returns a view of all of it, under the same label.
    pub(crate) fn create_texture(&self, descriptor: &wgpu::TextureDescriptor) -> wgpu::TextureView {
        let texture = self.counted_device().create_texture(descriptor);
        full_view(&texture, descriptor.label)
    }

    /// Uploads images of one size as the layers of a mipmapped texture.
    pub(crate) fn create_mipmapped_texture(
        &self,
        label: &str,
        layers: Vec<Image>,
    ) -> wgpu::TextureView {
        let side = layers[0].side;
        let size = [side, side, layers.len() as u32];
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: side.ilog2() + 1,
            ..descriptor(label, size, TextureFormat::Rgba8Unorm, UPLOAD_AND_SAMPLE)
        };
        let mipmaps = layers.into_iter().flat_map(Image::mipmaps);
        let pixels: Vec<_> = mipmaps.flat_map(|image| image.pixels).collect();
        let texture = self.counted_device().create_texture_with_data(
            &self.queue,
            &descriptor,
            wgpu::util::TextureDataOrder::LayerMajor,
            pixels.as_flattened(),
        );
        full_view(&texture, descriptor.label)
    }

    /// Creates a sampler that filters bilinearly within a mip level.
    pub(crate) fn create_linear_sampler(
        &self,
        label: &str,
        address_mode: wgpu::AddressMode,
        mipmap_filter: wgpu::MipmapFilterMode,
    ) -> wgpu::Sampler {
        let descriptor = wgpu::SamplerDescriptor {
            label: Some(label),
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter,
            ..Default::default()
        };
        self.counted_device().create_sampler(&descriptor)
    }

    /// Writes a rectangle of texels, `width` wide, with its corner and its layer at `origin`.
    pub(crate) fn write_texels<T: Pod>(
        &self,
        texture: &wgpu::Texture,
        origin: wgpu::Origin3d,
        width: u32,
        texels: &[T],
    ) {
        let destination = wgpu::TexelCopyTextureInfo {
            origin,
            ..texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(width * size_of::<T>() as u32),
            ..Default::default()
        };
        let size = wgpu::Extent3d {
            width,
            height: texels.len() as u32 / width,
            depth_or_array_layers: 1,
        };
        self.queue
            .write_texture(destination, bytemuck::cast_slice(texels), layout, size);
    }
}

fn full_view(texture: &wgpu::Texture, label: wgpu::Label) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        label,
        ..Default::default()
    })
}
