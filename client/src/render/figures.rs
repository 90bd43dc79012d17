//! Hunters, koroks and the other skinned models.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec2, Vec3};
use korok_assets::model::{Model, SkinVertex};
use wgpu::{BufferUsages, vertex_attr_array};

use super::{
    Gpu, Shot,
    kit::{Instances, READ},
    mesh_bank::{Batch, MeshBank},
    pipeline::{Recipe, Style, Workshop, per_instance, per_vertex},
    recorder::Pass,
    views::CAMERA,
};

/// Figures whose bones would not fit in this many are left out.
const MAX_BONES: usize = 4096;
/// A figure gets the coarsest mesh whose triangles are no more than this many pixels across, or
/// texels of a shadow map.
const TRIANGLE_PIXELS: f32 = 2.4;
/// Half the size of a box that holds any figure in any pose, about its middle.
const HALF_SIZE: Vec3 = Vec3::splat(1.6);

/// `PosedModel` in `figures.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    colour: Vec3,
    glow: f32,
    gaze: Vec2,
    blink: f32,
    mouth: f32,
    first_bone: u32,
}

pub(super) struct Figures {
    body: wgpu::RenderPipeline,
    caster: wgpu::RenderPipeline,
    outline: wgpu::RenderPipeline,
    meshes: MeshBank,
    /// The first mesh of each model, whose variants follow it.
    first_meshes: Vec<usize>,
    bones: wgpu::Buffer,
    group: wgpu::BindGroup,
    instances: Instances<Instance>,
    /// For each view.
    batches: Vec<Vec<Batch>>,
}

impl Figures {
    pub(super) fn new(workshop: &Workshop) -> Self {
        let gpu = workshop.gpu;
        let (shader, layout) = (gpu.shader("figures"), gpu.layout(&[READ]));
        let skin = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Uint8x4];
        let figure = vertex_attr_array![10 => Float32x4, 11 => Float32x4, 12 => Uint32];
        let body = Recipe {
            buffers: &[
                per_vertex::<SkinVertex>(&skin),
                per_instance::<Instance>(&figure),
            ],
            own: Some(&layout),
            ..Recipe::new(&shader, Style::Solid)
        };
        let fragment = Some("outline_fragment");
        let outline = Recipe {
            style: Style::Outline,
            vertex: "outline_vertex",
            fragment,
            ..body
        };

        let (mut meshes, mut first_meshes) = (Vec::new(), Vec::new());
        for model in Model::ALL {
            first_meshes.push(meshes.len());
            meshes.extend(model.build_meshes());
        }
        let bones = gpu.buffer::<Mat4>(BufferUsages::STORAGE, MAX_BONES);
        Self {
            body: workshop.build(body),
            caster: workshop.build(body.caster()),
            outline: workshop.build(outline),
            meshes: MeshBank::new(gpu, meshes),
            first_meshes,
            group: gpu.bind(&layout, &[&bones]),
            bones,
            instances: Instances::new(gpu),
            batches: Vec::new(),
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) {
        self.batches = shot.views.iter().map(|_| Vec::new()).collect();
        let mut bones = Vec::new();
        for figure in &shot.frame.models {
            if bones.len() + figure.bone_matrices.len() > MAX_BONES {
                break;
            }
            let feet = shot.origin.to(figure.position);
            let instances = self.instances.add([Instance {
                colour: figure.colour,
                glow: figure.glow,
                gaze: figure.face.gaze,
                blink: figure.face.blink,
                mouth: figure.face.mouth,
                first_bone: bones.len() as u32,
            }]);
            let turn = Quat::from_rotation_y(figure.yaw);
            let placing =
                Mat4::from_scale_rotation_translation(Vec3::splat(figure.scale), turn, feet);
            bones.extend(figure.bone_matrices.iter().map(|&bone| placing * bone));

            let mesh = self.first_meshes[figure.model as usize]
                + figure.variant % figure.model.variant_count();
            let pixel_angle = shot.frame.camera.field_of_view / shot.size.height as f32;
            let pixel_metres = pixel_angle * feet.distance(shot.eye());
            for (index, (view, batches)) in shot.views.iter().zip(&mut self.batches).enumerate() {
                let is_hidden = index == CAMERA && figure.is_shadow_only;
                if !is_hidden && view.sees(feet + Vec3::Y * figure.scale, HALF_SIZE * figure.scale)
                {
                    let metres = if index == CAMERA {
                        pixel_metres
                    } else {
                        shot.preset.shadow_texel_metres(index - 1)
                    };
                    let level = figure
                        .model
                        .lod_for_triangle_size(TRIANGLE_PIXELS * metres / figure.scale);
                    batches.push(Batch {
                        mesh,
                        level,
                        instances: instances.clone(),
                    });
                }
            }
        }
        gpu.write(&self.bones, &bones);
        self.instances.upload(gpu);
    }

    pub(super) fn draw(&self, pass: &mut Pass, view: usize) {
        pass.set_bind_group(2, &self.group, &[]);
        pass.set_vertex_buffer(1, self.instances.slice());
        pass.set_pipeline(if view == CAMERA {
            &self.body
        } else {
            &self.caster
        });
        self.meshes.draw(pass, &self.batches[view]);
        if view == CAMERA {
            pass.set_pipeline(&self.outline);
            self.meshes.draw(pass, &self.batches[view]);
        }
    }
}
