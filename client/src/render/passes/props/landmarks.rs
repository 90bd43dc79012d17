//! Culls and draws the landmarks. They share the props' instance buffer, and most of their pipelines.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use korok_assets::{landmark::Finish, plant::SortedCrown};
use korok_shaders::LEAF_LOD_DISTANCES;
use korok_shared::math::smoothstep;

use super::{
    culler::{COARSEST_LOD, FIRST_FAR_LOD},
    pipelines::{LandmarkPipelines, PropPipelines},
    vertices::PropInstance,
};
use crate::render::{
    frame_context::FrameContext,
    gpu::{CountingPass, DrawBatch, InstanceBuffer, MeshPool},
    land::{LandmarkCache, LoadedLandmark},
    view::{CAMERA_VIEW, FIRST_CASCADE_VIEW, REFLECTION_VIEW},
};

/// A landmark has its fine mesh within this many times the distance at which trees have all their
/// leaves.
const NEAR_MESH_RANGE_SCALE: f32 = 6.0;
/// How freely a landmark's leaves sway, as a share of a tree's. Its limbs keep still.
const LEAF_SWAY: f32 = 0.12;

/// The landmarks that one view may see, nearest first.
pub(super) struct LandmarkDraws(Vec<LandmarkDraw>);

struct LandmarkDraw {
    solids: MeshPool,
    leaves: MeshPool,
    leaf_lod: usize,
    /// Whether all of it is beyond the shadows, and so can have the shaders for far things.
    is_far: bool,
    /// The x and z of the way to the eye.
    to_eye: Vec2,
    /// The index of the solids' instance. The sails' and the leaves' follow it.
    first_instance: u32,
    distance_metres: f32,
}

impl LandmarkDraws {
    /// Adds the landmarks that a view may see to `instances`.
    pub(super) fn cull(
        context: &FrameContext,
        view: usize,
        cache: &LandmarkCache,
        instances: &mut InstanceBuffer<PropInstance>,
    ) -> Self {
        let mut draws = Vec::new();
        for (far, near) in cache.iter() {
            let position = context.origin.relative(far.landmark.position);
            let distance_metres = position.distance(context.eye());
            let share_of_range = distance_metres / context.preset.landmark_range_metres();
            // At the end of its range a landmark grows out of the ground, as a tree does.
            let scale = smoothstep(1.0, 0.85, share_of_range.into()) as f32;
            let [low, high] = far.bounds;
            let centre = position + low.midpoint(high);
            if scale <= 0.0 || !context.views[view].may_see_box(centre, (high - low) / 2.0) {
                continue;
            }

            let lod_distance = distance_metres / context.leaf_detail_metres();
            // Only the finest cascade can show a stair's treads.
            let is_near = lod_distance < NEAR_MESH_RANGE_SCALE
                && matches!(view, CAMERA_VIEW | FIRST_CASCADE_VIEW);
            let meshes = near.filter(|_| is_near).unwrap_or(far);
            let leaf_lod_distance = lod_distance / far.leaf_scale;
            draws.push(LandmarkDraw {
                solids: meshes.solids.clone(),
                leaves: meshes.leaves.clone(),
                leaf_lod: LEAF_LOD_DISTANCES.partition_point(|&limit| limit < leaf_lod_distance),
                is_far: view == REFLECTION_VIEW
                    || centre.distance(context.eye()) - (high - low).length() / 2.0
                        > context.ground_detail_metres(),
                to_eye: (context.eye() - centre).xz(),
                first_instance: instances
                    .add(build_instances(meshes, position, scale))
                    .start,
                distance_metres,
            });
        }
        draws.sort_by(|a, b| a.distance_metres.total_cmp(&b.distance_metres));
        Self(draws)
    }

    pub(super) fn draw_opaque(&self, pass: &mut CountingPass, pipelines: &PropPipelines) {
        let is_near = |draw: &&LandmarkDraw| draw.leaf_lod < FIRST_FAR_LOD;
        let near = || self.0.iter().filter(is_near);
        let far = || self.0.iter().filter(|draw| !is_near(draw));

        for finish in Finish::ALL {
            let LandmarkPipelines {
                near_masonry,
                far_masonry,
                paint,
                ..
            } = &pipelines.landmark;
            let near_and_far = match finish {
                Finish::Rock => [&pipelines.near_rock, &pipelines.far_rock],
                Finish::Masonry => [near_masonry, far_masonry],
                Finish::Bark => [&pipelines.near_bark, &pipelines.far_bark],
                Finish::Paint => [paint, paint],
            };
            for (pipeline, is_far) in near_and_far.into_iter().zip([false, true]) {
                pass.set_pipeline(pipeline);
                for draw in self.0.iter().filter(|draw| draw.is_far == is_far) {
                    draw.draw_solid(pass, finish as usize);
                }
            }
        }
        self.draw_mesh(pass, &pipelines.landmark.sails, LoadedLandmark::SAILS_MESH);
        pass.set_pipeline(&pipelines.near_leaves);
        for draw in near() {
            draw.draw_leaves(pass, SortedCrown::level(draw.leaf_lod, draw.to_eye));
        }
        pass.set_pipeline(&pipelines.far_leaves);
        for draw in far() {
            draw.draw_leaves(pass, SortedCrown::level(draw.leaf_lod, draw.to_eye));
        }
    }

    pub(super) fn draw_water(&self, pass: &mut CountingPass, pipelines: &PropPipelines) {
        self.draw_mesh(
            pass,
            &pipelines.landmark.waterfall,
            LoadedLandmark::WATER_MESH,
        );
    }

    pub(super) fn draw_shadows(&self, pass: &mut CountingPass, pipelines: &PropPipelines) {
        for finish in Finish::ALL {
            self.draw_mesh(pass, &pipelines.solid_shadow, finish as usize);
        }
        self.draw_mesh(
            pass,
            &pipelines.landmark.sail_shadow,
            LoadedLandmark::SAILS_MESH,
        );
        pass.set_pipeline(&pipelines.leaf_shadow);
        for draw in &self.0 {
            draw.draw_leaves(pass, COARSEST_LOD);
        }
    }

    fn draw_mesh(&self, pass: &mut CountingPass, pipeline: &wgpu::RenderPipeline, mesh: usize) {
        pass.set_pipeline(pipeline);
        for draw in &self.0 {
            draw.draw_solid(pass, mesh);
        }
    }
}

impl LandmarkDraw {
    fn draw_solid(&self, pass: &mut CountingPass, mesh: usize) {
        let instance = self.first_instance + u32::from(mesh == LoadedLandmark::SAILS_MESH);
        self.solids.draw(pass, &[single(mesh, 0, instance)]);
    }

    fn draw_leaves(&self, pass: &mut CountingPass, lod: usize) {
        self.leaves
            .draw(pass, &[single(0, lod, self.first_instance + 2)]);
    }
}

fn single(mesh: usize, lod: usize, instance: u32) -> DrawBatch {
    DrawBatch {
        mesh,
        lod,
        instances: instance..instance + 1,
    }
}

/// Builds the instances of the solids, the sails and the leaves.
fn build_instances(meshes: &LoadedLandmark, position: Vec3, scale: f32) -> [PropInstance; 3] {
    let yaw = meshes.landmark.yaw as f32;
    let random = (yaw * 100.0).rem_euclid(1.0);
    let instance = |position: Vec3, scale: f32, rotation: Vec2, sway: f32| PropInstance {
        position_and_scale: position.extend(scale),
        rotation_sway_random: Vec4::new(rotation.x, rotation.y, sway, random),
    };
    [
        instance(position, scale, Vec2::X, 0.0),
        instance(
            position + meshes.hub * scale,
            scale,
            Vec2::from_angle(yaw),
            0.0,
        ),
        instance(position, scale * meshes.leaf_scale, Vec2::X, LEAF_SWAY),
    ]
}
