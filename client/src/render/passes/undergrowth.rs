//! Draws the undergrowth near the camera: instanced meshes that are lit at their vertices.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use korok_assets::{mesh::SolidVertex, undergrowth::Undergrowth};
use korok_shaders::UndergrowthShader;
use korok_shared::{climate::Season, math::smoothstep, world::TILE_METRES};
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::{
    frame_context::FrameContext,
    gpu::{CountingPass, DrawBatch, Gpu, InstanceBuffer, MeshPool, ShaderModule, VertexInput},
    land::{PlacedUndergrowth, TileCache, UndergrowthTile},
    pipeline::{PipelineFactory, PipelineSpec, RasterMode},
    view::CAMERA_VIEW,
};

/// The fine mesh is drawn within this fraction of the undergrowth's range.
const FINE_RANGE_FRACTION: f32 = 0.33;
/// Half the size of a box that holds any kind, at a scale of one.
const BOUNDS_HALF_SIZE: Vec3 = Vec3::splat(2.2);

pub(crate) struct UndergrowthPass {
    pipeline: wgpu::RenderPipeline,
    meshes: MeshPool,
    instances: InstanceBuffer<UndergrowthInstance>,
    batches: Vec<DrawBatch>,
}

/// `UndergrowthInstance` in `undergrowth.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct UndergrowthInstance {
    position_and_scale: Vec4,
    rotation_and_gradient: Vec4,
}

impl VertexInput for UndergrowthInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![10 => Float32x4, 11 => Float32x4];
}

impl UndergrowthPass {
    pub(crate) fn new(factory: &PipelineFactory) -> Self {
        let gpu = factory.gpu;
        let shader = ShaderModule::new(gpu);
        let spec = PipelineSpec::new(&shader, RasterMode::DoubleSided, UndergrowthShader::VERTEX)
            .fragment(UndergrowthShader::FRAGMENT)
            .buffer::<SolidVertex>()
            .buffer::<UndergrowthInstance>();
        let meshes = Undergrowth::ALL.iter().map(|kind| kind.build_mesh());
        Self {
            pipeline: factory.render_pipeline("undergrowth", spec),
            meshes: MeshPool::new(gpu, "undergrowth", meshes),
            instances: InstanceBuffer::new(gpu, "undergrowth instances"),
            batches: Vec::new(),
        }
    }

    pub(crate) fn prepare(
        &mut self,
        gpu: &Gpu,
        context: &FrameContext,
        tiles: &TileCache<UndergrowthTile>,
    ) {
        let reach_metres = f64::from(context.preset.undergrowth_range_metres()) + TILE_METRES / 2.0;
        let near_tiles = tiles
            .iter()
            .filter(|tile| (tile.centre - context.origin.xz).abs().max_element() < reach_metres);
        let mut visible = Vec::new();
        for item in near_tiles.flat_map(|tile| &tile.items) {
            if let Some((lod, instance)) = cull(item, context) {
                visible.push(((lod, item.kind as usize), instance));
            }
        }
        visible.sort_by_key(|&(lod_and_mesh, _)| lod_and_mesh);

        self.batches.clear();
        for run in visible.chunk_by(|a, b| a.0 == b.0) {
            let ((lod, mesh), _) = run[0];
            let instances = self
                .instances
                .add(run.iter().map(|&(_, instance)| instance));
            self.batches.push(DrawBatch {
                mesh,
                lod,
                instances,
            });
        }
        self.instances.upload(gpu);
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(1, self.instances.slice());
        self.meshes.draw(pass, &self.batches);
    }
}

/// Returns an item's level of detail and its instance, unless it cannot be seen.
fn cull(item: &PlacedUndergrowth, context: &FrameContext) -> Option<(usize, UndergrowthInstance)> {
    let position = context.origin.relative(item.position);
    let share_of_range =
        position.distance(context.eye()) / context.preset.undergrowth_range_metres();
    // It grows out of the ground at the end of its range, instead of popping in.
    let scale = item.scale * smoothstep(1.0, 0.7, share_of_range.into()) as f32;
    let is_out_of_season = context.frame.season == Season::Winter
        && matches!(
            item.kind,
            Undergrowth::Litter | Undergrowth::Lilies | Undergrowth::Mushrooms
        );
    if scale <= 0.0
        || is_out_of_season
        || !context.views[CAMERA_VIEW].may_see_box(position, BOUNDS_HALF_SIZE * scale)
    {
        return None;
    }
    let instance = UndergrowthInstance {
        position_and_scale: position.extend(scale),
        rotation_and_gradient: Vec4::from((item.rotation, item.gradient)),
    };
    Some(((share_of_range > FINE_RANGE_FRACTION).into(), instance))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::{assert_instance_layout, rust_layout};

    #[test]
    fn an_undergrowth_instance_has_the_shaders_layout() {
        let layout = rust_layout!(UndergrowthInstance {
            position_and_scale,
            rotation_and_gradient
        });
        assert_instance_layout::<UndergrowthShader, UndergrowthInstance>(
            "UndergrowthInstance",
            &layout,
        );
    }
}
