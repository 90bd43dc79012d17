//! Fireflies, haloes and flying leaves.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::vertex_attr_array;

use super::{
    Gpu, Shot,
    kit::Instances,
    pipeline::{Recipe, Style, Workshop, per_instance},
    recorder::Pass,
};

/// `Particle` in `motes.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    centre: Vec3,
    radius: f32,
    colour: Vec3,
    opacity: f32,
    twist: f32,
    shape: u32,
}

pub(super) struct Motes {
    pipeline: wgpu::RenderPipeline,
    instances: Instances<Instance>,
    range: Range<u32>,
}

impl Motes {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let shader = workshop.gpu.shader("motes");
        let mote = vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32, 3 => Uint32];
        let buffers = &[per_instance::<Instance>(&mote)];
        let pipeline = workshop.build(Recipe {
            buffers,
            ..Recipe::new(&shader, Style::Blended)
        });
        Self {
            pipeline,
            instances: Instances::new(workshop.gpu),
            range: 0..0,
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) {
        self.range = self
            .instances
            .add(shot.frame.particles.iter().map(|mote| Instance {
                centre: shot.origin.to(mote.position),
                radius: mote.radius,
                colour: mote.colour,
                opacity: mote.opacity,
                twist: mote.rotation,
                shape: mote.shape as u32,
            }));
        self.instances.upload(gpu);
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.draw(0..6, self.range.clone());
    }
}
