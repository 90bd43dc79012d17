//! The sky and its clouds.

use std::{cmp::Reverse, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use korok_assets::clouds::{Cloud, FIELD_SIZE_METRES, field_position};
use korok_shared::math::smoothstep;
use wgpu::vertex_attr_array;

use super::{
    Gpu, Shot,
    kit::Instances,
    pipeline::{Recipe, Style, Workshop, per_instance},
    recorder::Pass,
    views::CAMERA,
};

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
    /// Without the stars and the moon, and with them.
    domes: [wgpu::RenderPipeline; 2],
    is_night: bool,
    puffs: wgpu::RenderPipeline,
    clouds: Vec<Cloud>,
    instances: Instances<Puff>,
    range: Range<u32>,
}

impl Sky {
    pub(super) fn new(workshop: &Workshop, clouds: Vec<Cloud>) -> Self {
        let (dome, puffs) = (workshop.gpu.shader("sky"), workshop.gpu.shader("clouds"));
        let puff = vertex_attr_array![0 => Float32x4, 1 => Float32x4];
        let buffers = &[per_instance::<Puff>(&puff)];
        let dome = |has_stars: bool| {
            let switches = &[("HAS_STARS", has_stars)];
            workshop.build(Recipe {
                vertex: "screen_vertex",
                switches,
                ..Recipe::new(&dome, Style::Backdrop)
            })
        };
        Self {
            domes: [false, true].map(dome),
            is_night: false,
            puffs: workshop.build(Recipe {
                buffers,
                ..Recipe::new(&puffs, Style::Blended)
            }),
            clouds,
            instances: Instances::new(workshop.gpu),
            range: 0..0,
        }
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, shot: &Shot) {
        self.is_night = shot.frame.night > 0.0;
        let origin = field_position(shot.origin.0, shot.frame.weather_time_seconds);
        let mut seen: Vec<_> = self
            .clouds
            .iter()
            .map(|it| (it.offset_and_scale(origin), it))
            .collect();
        seen.retain(|&((base, _), cloud)| {
            shot.views[CAMERA].sees(base, Vec3::splat(1.6 * cloud.size.max_element()))
        });
        seen.sort_by_key(|((base, _), _)| Reverse(base.length() as u32));

        self.range =
            self.instances
                .add(seen.into_iter().flat_map(|((base, scale), cloud)| {
                    let opacity =
                        smoothstep(0.5, 0.42, (base.length() / FIELD_SIZE_METRES).into()) as f32;
                    let Vec2 {
                        x: half_width,
                        y: height,
                    } = cloud.size;
                    cloud.puffs.iter().filter(move |_| opacity > 0.0).map(
                        move |&(centre, radius)| Puff {
                            centre: base + centre * scale,
                            radius: radius * scale,
                            place: centre / Vec3::new(half_width, height, half_width)
                                - Vec3::Y * 0.25,
                            opacity,
                        },
                    )
                }));
        self.instances.upload(gpu);
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        pass.set_pipeline(&self.domes[usize::from(self.is_night)]);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.puffs);
        pass.set_vertex_buffer(0, self.instances.slice());
        pass.draw(0..6, self.range.clone());
    }
}
