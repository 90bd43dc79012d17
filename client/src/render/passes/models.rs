//! Draws hunters, koroks and the other skinned models, with inverted-hull outlines.
//!
//! Skinning is done on the GPU. The bone matrices of every model share one storage buffer.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec3, Vec4};
use korok_assets::{
    mesh::Mesh,
    model::{ModelId, SkinVertex},
};
use korok_shaders::ModelShader;
use wgpu::{BufferUsages, VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::{
    frame_context::FrameContext,
    gpu::{
        CountingPass, DrawBatch, Gpu, InstanceBuffer, MeshPool, ShaderModule, VertexInput, bindings,
    },
    pipeline::{PASS_GROUP, PipelineFactory, PipelineSpec, RasterMode},
    view::{CAMERA_VIEW, FIRST_CASCADE_VIEW, REFLECTION_VIEW},
};

/// The farthest models are left out, if their bones would not fit in this many.
const MAX_BONES: usize = 4096;
/// A model gets the coarsest mesh whose triangles are no more than this many pixels across, or
/// texels of a shadow map.
const MAX_TRIANGLE_PIXELS: f32 = 2.4;
/// A model casts a shadow within this many times the distance at which trees have all their leaves.
const SHADOW_RANGE_SCALE: f32 = 3.0;
/// Half the size of a box that holds any model in any pose, about its middle.
const BOUNDS_HALF_SIZE: Vec3 = Vec3::splat(1.6);

pub(crate) struct ModelPass {
    body_pipeline: wgpu::RenderPipeline,
    shadow_pipeline: wgpu::RenderPipeline,
    outline_pipeline: wgpu::RenderPipeline,
    meshes: MeshPool,
    /// The index of the first mesh of each model, whose variants follow it.
    first_meshes: Vec<usize>,
    bones: wgpu::Buffer,
    bone_group: wgpu::BindGroup,
    instances: InstanceBuffer<ModelInstance>,
    batches_by_view: Vec<Vec<DrawBatch>>,
}

/// `ModelInstance` in `models.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ModelInstance {
    colour_and_glow: Vec4,
    /// The gaze's x and y, the blink and the mouth.
    expression: Vec4,
    first_bone: u32,
}

impl VertexInput for ModelInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![10 => Float32x4, 11 => Float32x4, 12 => Uint32];
}

impl VertexInput for SkinVertex {
    const STEP_MODE: VertexStepMode = VertexStepMode::Vertex;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Uint8x4];
}

impl ModelPass {
    pub(crate) fn new(factory: &PipelineFactory, models: Vec<Vec<Mesh<SkinVertex>>>) -> Self {
        let gpu = factory.gpu;
        let shader = ShaderModule::new(gpu);
        let layout = gpu.create_bind_group_layout("bones", &[bindings::READ_STORAGE]);
        let skinned = |mode, vertex| {
            PipelineSpec::new(&shader, mode, vertex)
                .buffer::<SkinVertex>()
                .buffer::<ModelInstance>()
                .pass_layout(&layout)
        };
        let body = skinned(RasterMode::Opaque, ModelShader::VERTEX).fragment(ModelShader::FRAGMENT);
        let shadow = skinned(RasterMode::ShadowCaster, ModelShader::SHADOW_VERTEX);
        let outline = skinned(RasterMode::BackFaces, ModelShader::OUTLINE_VERTEX)
            .fragment(ModelShader::OUTLINE_FRAGMENT);

        let mut meshes = Vec::new();
        let mut first_meshes = Vec::new();
        for variants in models {
            first_meshes.push(meshes.len());
            meshes.extend(variants);
        }
        let bones = gpu.create_buffer::<Mat4>("bones", BufferUsages::STORAGE, MAX_BONES);
        Self {
            body_pipeline: factory.render_pipeline("models", body),
            shadow_pipeline: factory.render_pipeline("model shadows", shadow),
            outline_pipeline: factory.render_pipeline("model outlines", outline),
            meshes: MeshPool::new(gpu, "model", meshes),
            first_meshes,
            bone_group: gpu.create_bind_group("bones", &layout, &[&bones]),
            bones,
            instances: InstanceBuffer::new(gpu, "model instances"),
            batches_by_view: Vec::new(),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext) {
        self.batches_by_view = vec![Vec::new(); context.views.len()];
        let mut bones = Vec::new();
        let mut nearest_first: Vec<_> = context.frame.models.iter().collect();
        let eye = context.frame.camera.position;
        nearest_first.sort_by_key(|posed| posed.position.distance_squared(eye).to_bits());
        for posed in nearest_first {
            if bones.len() + posed.bone_matrices.len() > MAX_BONES {
                break;
            }
            let face = posed.face;
            let instances = self.instances.add([ModelInstance {
                colour_and_glow: posed.colour.extend(posed.glow),
                expression: Vec4::new(face.gaze.x, face.gaze.y, face.blink, face.mouth),
                first_bone: bones.len() as u32,
            }]);

            let feet = context.origin.relative(posed.position);
            let scale = Vec3::splat(posed.scale);
            let rotation = Quat::from_rotation_y(posed.yaw);
            let model_matrix = Mat4::from_scale_rotation_translation(scale, rotation, feet);
            bones.extend(posed.bone_matrices.iter().map(|&bone| model_matrix * bone));

            let variant = posed.variant % posed.model.variant_count();
            let mesh = self.first_meshes[posed.model as usize] + variant;
            for (view, batches) in self.batches_by_view.iter_mut().enumerate() {
                if view == REFLECTION_VIEW || (view == CAMERA_VIEW && posed.is_shadow_only) {
                    continue;
                }
                if let Some(lod) = lod_in_view(context, view, posed.model, feet, posed.scale) {
                    let instances = instances.clone();
                    batches.push(DrawBatch {
                        mesh,
                        lod,
                        instances,
                    });
                }
            }
        }
        gpu.write_buffer(&self.bones, &bones);
        self.instances.upload(gpu);
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass) {
        self.draw_with(pass, &self.body_pipeline, CAMERA_VIEW);
        self.draw_with(pass, &self.outline_pipeline, CAMERA_VIEW);
    }

    pub(crate) fn draw_shadows(&self, pass: &mut CountingPass, view: usize) {
        self.draw_with(pass, &self.shadow_pipeline, view);
    }

    fn draw_with(&self, pass: &mut CountingPass, pipeline: &wgpu::RenderPipeline, view: usize) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(PASS_GROUP, &self.bone_group, &[]);
        pass.set_vertex_buffer(1, self.instances.slice());
        self.meshes.draw(pass, &self.batches_by_view[view]);
    }
}

/// Chooses a model's level of detail in a view, or returns `None` if the view cannot see it.
fn lod_in_view(
    context: &FrameContext,
    view: usize,
    model: ModelId,
    feet: Vec3,
    scale: f32,
) -> Option<usize> {
    let middle = feet + Vec3::Y * scale;
    if !context.views[view].may_see_box(middle, BOUNDS_HALF_SIZE * scale) {
        return None;
    }
    let distance_metres = feet.distance(context.eye());
    if view != CAMERA_VIEW && distance_metres > SHADOW_RANGE_SCALE * context.leaf_detail_metres() {
        return None;
    }
    let pixel_metres = if view == CAMERA_VIEW {
        let pixel_angle = context.frame.camera.field_of_view / context.resolution.height as f32;
        pixel_angle * distance_metres
    } else {
        context
            .preset
            .shadow_texel_metres(view - FIRST_CASCADE_VIEW)
    };
    let triangle_size = MAX_TRIANGLE_PIXELS * pixel_metres / scale;
    Some(model.lod_for_triangle_size(triangle_size))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::{
        assert_instance_layout, assert_vertex_attributes, rust_layout,
    };

    #[test]
    fn a_models_vertices_and_instance_have_the_shaders_layout() {
        assert_vertex_attributes::<ModelShader, SkinVertex>("SkinVertex");
        let layout = rust_layout!(ModelInstance {
            colour_and_glow,
            expression,
            first_bone
        });
        assert_instance_layout::<ModelShader, ModelInstance>("ModelInstance", &layout);
    }
}
