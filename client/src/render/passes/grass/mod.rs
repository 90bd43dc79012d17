//! GPU-driven grass and flowers.
//!
//! Two compute passes decide which of the field's millions of blades are worth drawing, and write
//! the arguments of indirect draws, so the CPU never sees a blade.

mod baseline;
mod culled;
mod field;
mod indirect;
mod selection;
mod tufts;

use wgpu::BufferUsages;

pub(crate) use indirect::GrassDraws;

use crate::render::{
    frame_context::FrameContext,
    gpu::{CountingPass, Gpu},
    land::Clipmap,
    options::GrassMode,
    pipeline::PipelineFactory,
};
use baseline::BaselineGrass;
use culled::CulledGrass;
use field::GrassField;

pub(crate) struct GrassPass {
    field: GrassField,
    field_uniform: wgpu::Buffer,
    /// This buffer holds one [`GrassDraws`].
    indirect_buffer: wgpu::Buffer,
    method: GrassMethod,
}

enum GrassMethod {
    Culled(Box<CulledGrass>),
    Baseline(BaselineGrass),
    Off,
}

impl GrassPass {
    pub(crate) fn new(factory: &PipelineFactory) -> Self {
        let PipelineFactory { gpu, preset, .. } = *factory;
        let cell_metres = match preset.grass {
            GrassMode::All => baseline::cell_metres(GrassField::full_density(preset)),
            GrassMode::Culled | GrassMode::Off => culled::CELL_METRES,
        };
        let field = GrassField::new(preset, cell_metres);
        let field_uniform =
            gpu.create_buffer::<GrassField>("grass field", BufferUsages::UNIFORM, 1);
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        let indirect_buffer = gpu.create_buffer::<GrassDraws>("grass draws", usage, 1);
        let method = match preset.grass {
            GrassMode::Culled => {
                let culled = CulledGrass::new(factory, &field, &field_uniform, &indirect_buffer);
                GrassMethod::Culled(Box::new(culled))
            }
            GrassMode::All => {
                GrassMethod::Baseline(BaselineGrass::new(factory, &field, &field_uniform))
            }
            GrassMode::Off => GrassMethod::Off,
        };
        Self {
            field,
            field_uniform,
            indirect_buffer,
            method,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext, clipmap: &Clipmap) {
        self.field.update(context);
        let mut draws = GrassDraws::EMPTY;
        match &self.method {
            GrassMethod::Culled(culled) => {
                self.field.tuft_count =
                    culled.selection.prepare(gpu, context, &self.field, clipmap);
            }
            GrassMethod::Baseline(baseline) => draws = baseline.draws,
            GrassMethod::Off => {}
        }
        gpu.write_buffer(&self.field_uniform, &[self.field]);
        gpu.write_buffer(&self.indirect_buffer, &[draws]);
    }

    /// Dispatches the compute shaders that list this frame's blades.
    pub(crate) fn place(&self, pass: &mut wgpu::ComputePass) {
        if let GrassMethod::Culled(culled) = &self.method {
            culled.place(pass, self.field.tuft_count);
        }
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass) {
        match &self.method {
            GrassMethod::Culled(culled) => culled.draw(pass, &self.indirect_buffer),
            GrassMethod::Baseline(baseline) => baseline.draw(pass, &self.indirect_buffer),
            GrassMethod::Off => {}
        }
    }

    /// Returns the buffer from which a profiler can copy the frame's [`GrassDraws`].
    pub(crate) fn indirect_buffer(&self) -> &wgpu::Buffer {
        &self.indirect_buffer
    }
}
