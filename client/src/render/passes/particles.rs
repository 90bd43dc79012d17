//! Draws particles, such as fireflies, haloes and flying leaves, as instanced quads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use korok_shaders::ParticleShader;
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::{
    frame_context::FrameContext,
    gpu::{CountingPass, Gpu, InstanceBuffer, ShaderModule, VertexInput},
    pipeline::{PipelineFactory, PipelineSpec, RasterMode},
};

pub(crate) struct ParticlePass {
    pipeline: wgpu::RenderPipeline,
    instances: InstanceBuffer<ParticleInstance>,
    instance_range: Range<u32>,
}

/// `ParticleInstance` in `particles.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ParticleInstance {
    centre_and_glow: Vec4,
    colour_and_opacity: Vec4,
    across: Vec3,
    along: Vec3,
    shape: u32,
}

impl VertexInput for ParticleInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] = &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x3, 3 => Float32x3, 4 => Uint32
    ];
}

impl ParticlePass {
    pub(crate) fn new(factory: &PipelineFactory) -> Self {
        let shader = ShaderModule::new(factory.gpu);
        let spec = PipelineSpec::new(&shader, RasterMode::AlphaBlended, ParticleShader::VERTEX)
            .fragment(ParticleShader::FRAGMENT)
            .buffer::<ParticleInstance>();
        Self {
            pipeline: factory.render_pipeline("particles", spec),
            instances: InstanceBuffer::new(factory.gpu, "particle instances"),
            instance_range: 0..0,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext) {
        let instances = context.frame.particles.iter().map(|particle| {
            let centre = context.origin.relative(particle.position);
            let [across, along] = particle.half_axes(context.frame.camera.position);
            ParticleInstance {
                centre_and_glow: centre.extend(particle.is_luminous.into()),
                colour_and_opacity: particle.colour.extend(particle.opacity),
                across,
                along,
                shape: particle.shape as u32,
            }
        });
        self.instance_range = self.instances.add(instances);
        self.instances.upload(gpu);
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.draw_quads(self.instance_range.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::{assert_instance_layout, rust_layout};

    #[test]
    fn a_particle_instance_has_the_shaders_layout() {
        let layout = rust_layout!(ParticleInstance {
            centre_and_glow,
            colour_and_opacity,
            across,
            along,
            shape
        });
        assert_instance_layout::<ParticleShader, ParticleInstance>("ParticleInstance", &layout);
    }
}
