//! Bind groups and their layouts, written as lists in the order of their binding numbers.

use wgpu::{
    BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureSampleType,
    TextureViewDimension,
};

use super::Gpu;

pub(crate) const UNIFORM: BindingType = buffer(BufferBindingType::Uniform);
pub(crate) const READ_STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true });
pub(crate) const WRITE_STORAGE: BindingType =
    buffer(BufferBindingType::Storage { read_only: false });

pub(crate) const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub(crate) const COMPARISON_SAMPLER: BindingType =
    BindingType::Sampler(SamplerBindingType::Comparison);

pub(crate) const TEXTURE: BindingType = texture(FILTERABLE, TextureViewDimension::D2);
pub(crate) const TEXTURE_ARRAY: BindingType = texture(FILTERABLE, TextureViewDimension::D2Array);
pub(crate) const UNFILTERED_TEXTURE_ARRAY: BindingType =
    texture(UNFILTERABLE, TextureViewDimension::D2Array);
pub(crate) const DEPTH_TEXTURE_ARRAY: BindingType =
    texture(TextureSampleType::Depth, TextureViewDimension::D2Array);

const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };
const UNFILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: false };

impl Gpu {
    /// Creates a layout whose bindings are numbered in order, and visible to every stage that may
    /// use them.
    pub(crate) fn create_bind_group_layout(
        &self,
        label: &str,
        bindings: &[BindingType],
    ) -> wgpu::BindGroupLayout {
        let entries: Vec<_> = (0..)
            .zip(bindings)
            .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: visibility(ty),
                ty,
                count: None,
            })
            .collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        };
        self.counted_device().create_bind_group_layout(&descriptor)
    }

    /// Creates a bind group whose resources are numbered in order.
    pub(crate) fn create_bind_group(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[&dyn Bindable],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry {
                binding,
                resource: resource.as_resource(),
            })
            .collect();
        let descriptor = wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        };
        self.counted_device().create_bind_group(&descriptor)
    }
}

/// Something that can go in a bind group.
pub(crate) trait Bindable {
    fn as_resource(&self) -> wgpu::BindingResource<'_>;
}

impl Bindable for wgpu::Buffer {
    fn as_resource(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Bindable for wgpu::TextureView {
    fn as_resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

impl Bindable for wgpu::Sampler {
    fn as_resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

fn visibility(binding: BindingType) -> ShaderStages {
    match binding {
        WRITE_STORAGE => ShaderStages::COMPUTE,
        READ_STORAGE => ShaderStages::VERTEX | ShaderStages::COMPUTE,
        _ => ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
    }
}

const fn buffer(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: None,
    }
}

const fn texture(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    }
}
