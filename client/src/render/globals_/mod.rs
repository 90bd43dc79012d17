//! The two bind groups that every world pass shares, as `common/globals.wgsl` declares them.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat4, Vec2, Vec3, Vec4};
use half::f16;
use korok_assets::{
    clouds,
    daylight::{Daylight, SKY_TABLE_SIZE},
    texture::{self, Image},
    weather,
};
use korok_shaders::{
    CLIPMAP_LEVELS, CLOCK_WRAP_SECONDS, MAX_CASCADES, MAX_GRASS_BENDERS, PATTERN_PERIOD_METRES,
};
use wgpu::{AddressMode, BindingType, BufferUsages, TextureSampleType};

use super::{
    Gpu, Shot,
    kit::{self, DEPTH_FORMAT, HDR_FORMAT, PICTURE, SAMPLER, SMOOTH, UNIFORM, UPLOADED, layers_of},
    landscape::Maps,
    quality::{GrassMode, Preset},
    shadows::Shadows,
    views::CAMERA,
};

/// The sky table is baked again when the hour has moved on by this much.
const SKY_STEP_HOURS: f32 = 0.002;

/// Each three-vector is followed by a number, as WGSL's alignment wants.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    eye: Vec3,
    seconds: f32,
    forward: Vec3,
    /// The width of a pixel, in radians.
    pixel_angle: f32,
    /// With `up`, as long as it takes to reach from `forward` to the edge of the screen.
    right: Vec3,
    night: f32,
    up: Vec3,
    underwater: f32,
    sun: Vec3,
    horizon_metres: f32,
    moon: Vec3,
    /// How many texels from the camera each map is sure to be loaded.
    map_reach: f32,
    light_direction: Vec3,
    map_texels: f32,
    light: Vec3,
    patch_range: f32,
    shade: Vec3,
    grass_metres: f32,
    sun_disc: Vec3,
    tree_metres: f32,
    cloud: Vec3,
    leaf_metres: f32,
    cloud_shade: Vec3,
    /// The coverage below which a cut-out pixel is dropped.
    edge_cutoff: f32,
    water: Vec3,
    cascade_count: u32,
    /// Where the origin is in the world's patterns, and how far the wind has carried them.
    pattern_origin: Vec2,
    wind_drift: Vec2,
    /// Where the origin is in the field of clouds.
    cloud_origin: Vec2,
    /// The origin, less the whole metre at or below it.
    camera_fraction: Vec2,
    shadow_texel: f32,
    padding: Vec3,
    cascade_radii: [f32; MAX_CASCADES],
    /// Turns a position so that the light comes from +Z.
    to_light: Mat4,
    /// The centre of each, turned so, and its radius.
    cascades: [Vec4; MAX_CASCADES],
    /// The texel of each map that the origin lies on.
    map_origins: [Vec4; CLIPMAP_LEVELS],
    /// The feet of the figures that part the grass, nearest first, and how far away each is.
    pushers: [Vec4; MAX_GRASS_BENDERS],
}

pub(super) struct Globals {
    pub layout: wgpu::BindGroupLayout,
    pub view_layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    /// For each of the frame's views.
    pub view_groups: Vec<wgpu::BindGroup>,
    uniform: wgpu::Buffer,
    view_uniforms: Vec<wgpu::Buffer>,
    sky_table: wgpu::Texture,
    sky_hour: Option<f32>,
}

impl Globals {
    pub(super) fn new(
        gpu: &Gpu,
        preset: &Preset,
        maps: &Maps,
        shadow_maps: &wgpu::TextureView,
        cloud_shadows: Image,
    ) -> Self {
        let exact = layers_of(TextureSampleType::Float { filterable: false });
        let layout = gpu.layout(&[
            UNIFORM,
            exact,
            layers_of(SMOOTH),
            PICTURE,
            PICTURE,
            PICTURE,
            PICTURE,
            SAMPLER,
            SAMPLER,
        ]);
        let uniform = gpu.buffer::<Uniform>(BufferUsages::UNIFORM, 1);
        let [columns, rows] = SKY_TABLE_SIZE;
        let sky_table = gpu.counted_device().create_texture(&kit::texture(
            [columns, rows, 1],
            HDR_FORMAT,
            UPLOADED,
        ));
        let group = gpu.bind(
            &layout,
            &[
                &uniform,
                &kit::whole(&maps.heights),
                &kit::whole(&maps.surfaces),
                &gpu.picture(vec![texture::noise_texture()]),
                &gpu.picture(vec![texture::stone_texture()]),
                &kit::whole(&sky_table),
                &gpu.picture(vec![cloud_shadows]),
                &gpu.sampler(AddressMode::Repeat, preset),
                &gpu.sampler(AddressMode::ClampToEdge, preset),
            ],
        );

        let comparing = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let view_layout = gpu.layout(&[UNIFORM, layers_of(TextureSampleType::Depth), comparing]);
        let comparing = gpu
            .counted_device()
            .create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            });
        // A map cannot be read while it is drawn, so the cascades' views get a blank one.
        let blank = kit::whole(&gpu.counted_device().create_texture(&kit::texture(
            [1, 1, 2],
            DEPTH_FORMAT,
            kit::DRAWN,
        )));
        let views = 0..=preset.cascade_radii.len();
        let view_uniforms: Vec<_> = views
            .map(|_| gpu.buffer::<Mat4>(BufferUsages::UNIFORM, 1))
            .collect();
        let view_group = |(view, matrix): (usize, &wgpu::Buffer)| {
            let maps = if view == CAMERA { shadow_maps } else { &blank };
            gpu.bind(&view_layout, &[matrix, maps, &comparing])
        };
        let view_groups = view_uniforms.iter().enumerate().map(view_group).collect();
        Self {
            layout,
            view_layout,
            group,
            view_groups,
            uniform,
            view_uniforms,
            sky_table,
            sky_hour: None,
        }
    }

    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        shot: &Shot,
        daylight: &Daylight,
        shadows: &Shadows,
    ) {
        gpu.write(&self.uniform, &[Uniform::new(shot, daylight, shadows)]);
        for (buffer, view) in self.view_uniforms.iter().zip(&shot.views) {
            gpu.write(buffer, &[view.matrix]);
        }
        if self
            .sky_hour
            .is_none_or(|baked| (baked - shot.frame.hour).abs() > SKY_STEP_HOURS)
        {
            self.sky_hour = Some(shot.frame.hour);
            let texel = |colour: Vec3| colour.extend(1.0).to_array().map(f16::from_f32);
            let texels: Vec<_> = daylight.sky_table().into_iter().map(texel).collect();
            gpu.paint(&self.sky_table, [0; 3], SKY_TABLE_SIZE[0], &texels);
        }
    }
}

impl Uniform {
    fn new(shot: &Shot, daylight: &Daylight, shadows: &Shadows) -> Self {
        let Shot {
            frame,
            preset,
            origin,
            ..
        } = *shot;
        let camera = &frame.camera;
        let half_height = (camera.field_of_view / 2.0).tan();
        let wrapped = |at: DVec2, period: f64| at.rem_euclid(DVec2::splat(period)).as_vec2();
        Self {
            eye: shot.eye(),
            seconds: frame.weather_time_seconds.rem_euclid(CLOCK_WRAP_SECONDS) as f32,
            forward: camera.rotation * Vec3::NEG_Z,
            pixel_angle: 2.0 * half_height / shot.size.height as f32,
            right: camera.rotation * Vec3::X * half_height * shot.size.aspect_ratio(),
            night: frame.night,
            up: camera.rotation * Vec3::Y * half_height,
            underwater: frame.is_underwater.into(),
            sun: daylight.sun,
            horizon_metres: preset.horizon_metres(),
            moon: daylight.moon,
            map_reach: Maps::reach(preset.map_texels),
            light_direction: daylight.light_direction,
            map_texels: preset.map_texels as f32,
            light: daylight.light,
            patch_range: preset.patch_range,
            shade: daylight.shade,
            grass_metres: if preset.grass == GrassMode::Off {
                3.0
            } else {
                preset.grass_metres
            },
            sun_disc: daylight.sun_disc,
            tree_metres: preset.tree_metres,
            cloud: daylight.cloud,
            leaf_metres: shot.leaf_metres(),
            cloud_shade: daylight.cloud_shade,
            edge_cutoff: if preset.samples > 1 { 0.05 } else { 0.5 },
            water: daylight.water,
            cascade_count: preset.cascade_radii.len() as u32,
            pattern_origin: wrapped(origin.0, PATTERN_PERIOD_METRES),
            wind_drift: wrapped(
                weather::WIND_DIRECTION * weather::WIND_SPEED * frame.weather_time_seconds,
                PATTERN_PERIOD_METRES,
            ),
            cloud_origin: wrapped(
                clouds::field_position(origin.0, frame.weather_time_seconds),
                clouds::FIELD_SIZE_METRES.into(),
            ),
            camera_fraction: (origin.0 - origin.0.floor()).as_vec2(),
            shadow_texel: 1.0 / preset.shadow_texels as f32,
            padding: Vec3::ZERO,
            cascade_radii: filled(preset.cascade_radii.iter().copied(), f32::MAX),
            to_light: shadows.to_light,
            cascades: filled(shadows.balls(origin), Vec4::ONE),
            map_origins: std::array::from_fn(|level| {
                let texel = origin.0 / f64::from(1 << level);
                wrapped(texel, preset.map_texels.into())
                    .extend(0.0)
                    .extend(0.0)
            }),
            pushers: filled(pushers(shot).into_iter(), Vec4::splat(1e6)),
        }
    }
}

fn pushers(shot: &Shot) -> Vec<Vec4> {
    let feet = shot
        .frame
        .trample_positions
        .iter()
        .map(|&at| shot.origin.to(at));
    let mut pushers: Vec<_> = feet.map(|at| at.extend(at.distance(shot.eye()))).collect();
    pushers.sort_by(|a, b| a.w.total_cmp(&b.w));
    pushers
}

fn filled<T: Copy, const N: usize>(mut items: impl Iterator<Item = T>, rest: T) -> [T; N] {
    std::array::from_fn(|_| items.next().unwrap_or(rest))
}
