//! A builder that describes one render pipeline of the world.

use korok_shaders::{FragmentEntry, Override, VertexEntry};

use super::raster_mode::RasterMode;
use crate::render::gpu::{ShaderModule, VertexInput};

/// What is special about one pipeline. It accepts only the entry points and overrides of `S`.
pub(crate) struct PipelineSpec<'a, S> {
    pub(super) shader: &'a ShaderModule<S>,
    pub(super) mode: RasterMode,
    pub(super) vertex: VertexEntry<S>,
    pub(super) fragment: Option<FragmentEntry<S>>,
    pub(super) buffers: Vec<Option<wgpu::VertexBufferLayout<'static>>>,
    pub(super) overrides: Vec<(Override<S>, bool)>,
    pub(super) pass_layout: Option<&'a wgpu::BindGroupLayout>,
}

impl<'a, S> PipelineSpec<'a, S> {
    /// Starts a pipeline with no fragment stage, no vertex buffers and no bind group of its own.
    pub(crate) fn new(
        shader: &'a ShaderModule<S>,
        mode: RasterMode,
        vertex: VertexEntry<S>,
    ) -> Self {
        Self {
            shader,
            mode,
            vertex,
            fragment: None,
            buffers: Vec::new(),
            overrides: Vec::new(),
            pass_layout: None,
        }
    }

    pub(crate) fn fragment(mut self, entry: FragmentEntry<S>) -> Self {
        self.fragment = Some(entry);
        self
    }

    /// Adds a vertex buffer of `T`, in the next slot.
    pub(crate) fn buffer<T: VertexInput>(mut self) -> Self {
        self.buffers.push(Some(T::buffer_layout()));
        self
    }

    /// Sets a pipeline-overridable constant.
    pub(crate) fn constant(mut self, constant: Override<S>, is_on: bool) -> Self {
        self.overrides.push((constant, is_on));
        self
    }

    /// Sets the layout of the pass's own bind group.
    pub(crate) fn pass_layout(mut self, layout: &'a wgpu::BindGroupLayout) -> Self {
        self.pass_layout = Some(layout);
        self
    }
}
