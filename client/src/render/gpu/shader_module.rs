//! Compiled shaders that remember which shader they are, so that entry points are type-checked.

use std::marker::PhantomData;

use korok_shaders::{Override, Shader};

use super::Gpu;

/// The shader `S`, compiled.
pub(crate) struct ShaderModule<S> {
    module: wgpu::ShaderModule,
    shader: PhantomData<S>,
}

impl<S: Shader> ShaderModule<S> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(S::NAME),
            source: wgpu::ShaderSource::Wgsl(S::source().into()),
        };
        Self {
            module: gpu.counted_device().create_shader_module(descriptor),
            shader: PhantomData,
        }
    }

    pub(crate) fn raw(&self) -> &wgpu::ShaderModule {
        &self.module
    }
}

/// Converts the values of pipeline-overridable constants to the form that wgpu takes.
pub(crate) fn override_values<S>(overrides: &[(Override<S>, bool)]) -> Vec<(&'static str, f64)> {
    overrides
        .iter()
        .map(|(constant, is_on)| (constant.name(), f64::from(*is_on)))
        .collect()
}
