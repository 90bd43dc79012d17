//! The sky and its clouds.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3};
use korok_assets::clouds::{BASE_METRES, Cloud, FIELD_METRES};
use korok_shaders::WIND_DIRECTION;
use korok_shared::math::smoothstep;
use wgpu::vertex_attr_array;

use super::{
    Gpu, Shot,
    kit::Instances,
    pipeline::{Recipe, Style, Workshop, per_instance},
    views::CAMERA,
};

/// In metres per second.
const DRIFT_SPEED: f64 = 7.0;

/// `Puff` in `clouds.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Puff {
    centre: Vec3,
    radius: f32,
    place: Vec3,
    opacity: f32,
}

pub(super) struct Sky {
    dome: wgpu::RenderPipeline,
    puffs: wgpu::RenderPipeline,
    clouds: Vec<Cloud>,
    instances: Instances<Puff>,
    range: Range<u32>,
}

/// Where the camera is in the field of clouds, which drifts over the land.
pub(super) fn field_origin(shot: &Shot) -> DVec2 {
    shot.origin.0 - DVec2::from(WIND_DIRECTION) * DRIFT_SPEED * shot.frame.seconds
}

impl Sky {
    pub(super) fn new(workshop: &Workshop, clouds: Vec<Cloud>) -> Self {
        let (dome, puffs) = (workshop.gpu.shader("sky"), workshop.gpu.shader("clouds"));
        let puff = vertex_attr_array![0 => Float32x4, 1 => Float32x4];
        let buffers = &[per_instance::<Puff>(&puff)];
        Self {
            dome: workshop
                .build(Recipe { vertex: "screen_vertex", ..Recipe::new(&dome, Style::Sheet) }),
            puffs: workshop.build(Recipe { buffers, ..Recipe::new(&puffs, Style::Blended) }),
            clouds,
            instances: Instances::new(workshop.gpu),
            range: 0..0,
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) {
        let (origin, field) = (field_origin(shot), f64::from(FIELD_METRES));
        // The field repeats, and each cloud is drawn at whichever repeat is nearest.
        let base_of = |cloud: &Cloud| {
            let offset = cloud.at.as_dvec2() - origin;
            let nearest = (offset - (offset / field).round() * field).as_vec2();
            Vec3::new(nearest.x, BASE_METRES, nearest.y)
        };
        let mut seen: Vec<_> = self.clouds.iter().map(|cloud| (base_of(cloud), cloud)).collect();
        seen.retain(|(base, cloud)| {
            shot.views[CAMERA].sees(*base, Vec3::splat(1.6 * cloud.size.max_element()))
        });
        seen.sort_by(|a, b| b.0.length_squared().total_cmp(&a.0.length_squared()));

        self.range = self.instances.add(seen.into_iter().flat_map(|(base, cloud)| {
            let opacity =
                smoothstep(0.5, 0.42, f64::from(base.with_y(0.0).length()) / field) as f32;
            let Vec2 { x: half_width, y: height } = cloud.size;
            cloud.puffs.iter().filter(move |_| opacity > 0.0).map(move |&(centre, radius)| Puff {
                centre: base + centre,
                radius,
                place: centre / Vec3::new(half_width, height, half_width) - Vec3::Y * 0.25,
                opacity,
            })
        }));
        self.instances.upload(gpu);
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.dome);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.puffs);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.draw(0..6, self.range.clone());
    }
}
