//! The set-up that every pass would otherwise repeat.

use std::ops::Range;

use bytemuck::Pod;
use korok_assets::texture::Image;
use wgpu::{BindingType, BufferUsages, TextureFormat, TextureUsages, util::DeviceExt};

use super::{Gpu, quality::Preset};

pub(super) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub(super) const UNIFORM: BindingType = buffer_binding(wgpu::BufferBindingType::Uniform);
pub(super) const READ: BindingType =
    buffer_binding(wgpu::BufferBindingType::Storage { read_only: true });
pub(super) const WRITE: BindingType =
    buffer_binding(wgpu::BufferBindingType::Storage { read_only: false });
pub(super) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(super) const PICTURE: BindingType = BindingType::Texture {
    sample_type: SMOOTH,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(super) const SMOOTH: wgpu::TextureSampleType =
    wgpu::TextureSampleType::Float { filterable: true };

const fn buffer_binding(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: None,
    }
}

pub(super) const fn layers_of(sample_type: wgpu::TextureSampleType) -> BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2Array;
    BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    }
}

impl Gpu {
    pub(super) fn shader(&self, name: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(korok_shaders::source(name).into());
        self.counted_device()
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(name),
                source,
            })
    }

    /// A layout whose bindings are numbered in order, and seen by every stage that may see them.
    pub(super) fn layout(&self, bindings: &[BindingType]) -> wgpu::BindGroupLayout {
        let entry = |(binding, &ty): (u32, &BindingType)| {
            let visibility = match ty {
                WRITE => wgpu::ShaderStages::COMPUTE,
                READ => wgpu::ShaderStages::VERTEX | wgpu::ShaderStages::COMPUTE,
                _ => wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE,
            };
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            }
        };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        };
        self.counted_device().create_bind_group_layout(&descriptor)
    }

    pub(super) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[&dyn Bindable],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, it)| wgpu::BindGroupEntry {
                binding,
                resource: it.resource(),
            })
            .collect();
        let descriptor = wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        };
        self.counted_device().create_bind_group(&descriptor)
    }

    /// Room for `count` of `T`, to be written later.
    pub(super) fn buffer<T>(&self, usage: BufferUsages, count: usize) -> wgpu::Buffer {
        self.counted_device()
            .create_buffer(&wgpu::BufferDescriptor {
                label: Some(std::any::type_name::<T>()),
                size: (count.max(1) * size_of::<T>()) as u64,
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
    }

    pub(super) fn buffer_of<T: Pod>(&self, usage: BufferUsages, items: &[T]) -> wgpu::Buffer {
        let (label, contents) = (
            Some(std::any::type_name::<T>()),
            bytemuck::cast_slice(items),
        );
        self.counted_device()
            .create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label,
                contents,
                usage,
            })
    }

    pub(super) fn write<T: Pod>(&self, buffer: &wgpu::Buffer, items: &[T]) {
        self.queue
            .write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }

    pub(super) fn sampler(
        &self,
        address_mode: wgpu::AddressMode,
        preset: &Preset,
    ) -> wgpu::Sampler {
        use wgpu::MipmapFilterMode::{Linear, Nearest};
        self.counted_device()
            .create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address_mode,
                address_mode_v: address_mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if preset.is_frugal { Nearest } else { Linear },
                ..Default::default()
            })
    }

    /// Uploads pictures of one size as the layers of a mipmapped texture.
    pub(super) fn picture(&self, layers: Vec<Image>) -> wgpu::TextureView {
        let side = layers[0].side;
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: side.ilog2() + 1,
            ..texture(
                [side, side, layers.len() as u32],
                TextureFormat::Rgba8Unorm,
                UPLOADED,
            )
        };
        let mipmaps = layers.into_iter().flat_map(Image::mipmaps);
        let pixels: Vec<_> = mipmaps.flat_map(|image| image.pixels).collect();
        let order = wgpu::util::TextureDataOrder::LayerMajor;
        let bytes = pixels.as_flattened();
        whole(&self.counted_device().create_texture_with_data(
            &self.queue,
            &descriptor,
            order,
            bytes,
        ))
    }

    /// Writes a rectangle of texels, `width` wide, with its corner and layer at `origin`.
    pub(super) fn paint<T: Pod>(
        &self,
        texture: &wgpu::Texture,
        [x, y, z]: [u32; 3],
        width: u32,
        texels: &[T],
    ) {
        let origin = wgpu::Origin3d { x, y, z };
        let bytes_per_row = Some(width * size_of::<T>() as u32);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin,
                ..texture.as_image_copy()
            },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row,
                ..Default::default()
            },
            wgpu::Extent3d {
                width,
                height: texels.len() as u32 / width,
                depth_or_array_layers: 1,
            },
        );
    }
}

/// For a texture that is filled from the CPU and sampled.
pub(super) const UPLOADED: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);
/// For a texture that is drawn into and sampled.
pub(super) const DRAWN: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::RENDER_ATTACHMENT);

pub(super) fn texture(
    [width, height, depth_or_array_layers]: [u32; 3],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(super) fn whole(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// What can go in a bind group.
pub(super) trait Bindable {
    fn resource(&self) -> wgpu::BindingResource<'_>;
}

impl Bindable for wgpu::Buffer {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Bindable for wgpu::TextureView {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

impl Bindable for wgpu::Sampler {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

/// A vertex buffer of instances that is filled afresh each frame, and grows if it must.
pub(super) struct Instances<T> {
    buffer: wgpu::Buffer,
    staged: Vec<T>,
}

impl<T: Pod> Instances<T> {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer::<T>(BufferUsages::VERTEX, 16_384);
        Self {
            buffer,
            staged: Vec::new(),
        }
    }

    /// Adds instances to this frame's, and returns the range to draw them by.
    pub(super) fn add(&mut self, items: impl IntoIterator<Item = T>) -> Range<u32> {
        let start = self.staged.len() as u32;
        self.staged.extend(items);
        start..self.staged.len() as u32
    }

    pub(super) fn upload(&mut self, gpu: &Gpu) {
        if size_of_val(&self.staged[..]) as u64 > self.buffer.size() {
            self.buffer = gpu.buffer::<T>(BufferUsages::VERTEX, 2 * self.staged.len());
        }
        gpu.write(&self.buffer, &self.staged);
        self.staged.clear();
    }

    pub(super) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}
