//! Buffers of plain data, and the per-frame instance buffer that instanced draws read.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::{BufferUsages, util::DeviceExt};

use super::Gpu;

/// How many instances an [`InstanceBuffer`] holds before it first has to grow.
const INITIAL_INSTANCE_CAPACITY: usize = 16_384;

impl Gpu {
    /// Creates a buffer with room for `count` of `T`, to be written later.
    pub(crate) fn create_buffer<T>(
        &self,
        label: &str,
        usage: BufferUsages,
        count: usize,
    ) -> wgpu::Buffer {
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size: (count.max(1) * size_of::<T>()) as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        self.counted_device().create_buffer(&descriptor)
    }

    /// Creates a buffer that holds `items`, and never changes.
    pub(crate) fn create_static_buffer<T: Pod>(
        &self,
        label: &str,
        usage: BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: Some(label),
            contents: bytemuck::cast_slice(items),
            usage,
        };
        self.counted_device().create_buffer_init(&descriptor)
    }

    /// Writes `items` at the start of `buffer`.
    pub(crate) fn write_buffer<T: Pod>(&self, buffer: &wgpu::Buffer, items: &[T]) {
        self.queue
            .write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }
}

/// A type that a vertex shader reads from a vertex buffer, once per vertex or once per instance.
pub(crate) trait VertexInput: Pod {
    const STEP_MODE: wgpu::VertexStepMode;
    const ATTRIBUTES: &'static [wgpu::VertexAttribute];

    fn buffer_layout() -> wgpu::VertexBufferLayout<'static> {
        wgpu::VertexBufferLayout {
            array_stride: size_of::<Self>() as u64,
            step_mode: Self::STEP_MODE,
            attributes: Self::ATTRIBUTES,
        }
    }
}

/// A vertex buffer of instances that is filled afresh each frame, and grows if it must.
pub(crate) struct InstanceBuffer<T> {
    label: &'static str,
    buffer: wgpu::Buffer,
    /// The instances that have been added since the last upload.
    staged: Vec<T>,
}

impl<T: VertexInput> InstanceBuffer<T> {
    pub(crate) fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self {
            label,
            buffer: gpu.create_buffer::<T>(label, BufferUsages::VERTEX, INITIAL_INSTANCE_CAPACITY),
            staged: Vec::new(),
        }
    }

    /// Adds instances to this frame's, and returns the range to draw them by.
    pub(crate) fn add(&mut self, instances: impl IntoIterator<Item = T>) -> Range<u32> {
        let start = self.staged.len() as u32;
        self.staged.extend(instances);
        start..self.staged.len() as u32
    }

    /// Sends this frame's instances to the GPU, and starts the next frame's.
    pub(crate) fn upload(&mut self, gpu: &Gpu) {
        if size_of_val(self.staged.as_slice()) as u64 > self.buffer.size() {
            let capacity = 2 * self.staged.len();
            self.buffer = gpu.create_buffer::<T>(self.label, BufferUsages::VERTEX, capacity);
        }
        gpu.write_buffer(&self.buffer, &self.staged);
        self.staged.clear();
    }

    pub(crate) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}
