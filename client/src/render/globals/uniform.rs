//! The uniforms that every world shader reads.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat4, Vec2, Vec3, Vec4};
use korok_assets::{clouds, daylight::Daylight, season::SeasonLook, weather};
use korok_shaders::{CLIPMAP_LEVELS, MAX_CASCADES, MAX_GRASS_BENDERS, PATTERN_PERIOD_METRES};

use crate::render::{
    frame_context::FrameContext, land::Clipmap, options::GrassMode, passes::shadows::ShadowMaps,
    preset::PresetParams, view::CAMERA_VIEW,
};

/// The grass range that the ground is shaded for when no grass is drawn.
const NO_GRASS_RANGE_METRES: f32 = 3.0;
/// The alpha test's threshold without multisampling.
const ALPHA_CUTOFF: f32 = 0.5;
/// With multisampling, alpha to coverage draws the edge, so only nearly empty pixels are dropped.
const MSAA_ALPHA_CUTOFF: f32 = 0.05;
/// An unused slot of `grass_benders` is too far away to bend anything.
const NO_GRASS_BENDER: Vec4 = Vec4::splat(1e6);

/// `Globals` in `common/globals.wgsl`. A scalar follows each `Vec3`, to fill its 16 bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GlobalsUniform {
    eye: Vec3,
    time_seconds: f32,
    forward: Vec3,
    /// The width of a pixel, in radians.
    pixel_angle: f32,
    /// `right` and `up` are as long as it takes to reach from `forward` to the edge of the screen.
    right: Vec3,
    /// This goes from 0 by day to 1 at night.
    night: f32,
    up: Vec3,
    /// This is 1 when the camera is under water, and otherwise 0.
    underwater: f32,
    sun_direction: Vec3,
    horizon_metres: f32,
    moon_direction: Vec3,
    /// How far from the camera each level of the clipmap is sure to be loaded.
    clipmap_reach_texels: f32,
    light_direction: Vec3,
    clipmap_texels: f32,
    light_colour: Vec3,
    lod_range_cells: f32,
    ambient_colour: Vec3,
    grass_range_metres: f32,
    sun_disc_colour: Vec3,
    tree_range_metres: f32,
    cloud_colour: Vec3,
    leaf_detail_metres: f32,
    cloud_shade_colour: Vec3,
    /// The coverage below which an alpha-tested pixel is discarded.
    alpha_cutoff: f32,
    water_colour: Vec3,
    cascade_count: u32,
    grass_colour: Vec3,
    /// How much snow lies, from 0 to 1.
    snow: f32,
    grass_cool_colour: Vec3,
    grass_height_scale: f32,
    grass_tip_colour: Vec3,
    flower_scale: f32,
    heath_colour: Vec3,
    mist: f32,
    grove_floor_colour: Vec3,
    rain: f32,
    /// The colours that broadleaf plants turn in this season, and in alpha how far they turn.
    crown_colours: [Vec4; 3],
    /// Where the render origin is in the world's tiling patterns.
    pattern_origin: Vec2,
    /// How far the wind has carried those patterns.
    wind_drift: Vec2,
    /// Where the render origin is in the field of clouds.
    cloud_origin: Vec2,
    /// The render origin, less the whole metre at or below it.
    camera_fraction: Vec2,
    /// The width of a shadow map's texel, in texture coordinates.
    shadow_texel_uv: f32,
    rainbow: f32,
    reflection_strength: f32,
    ground_detail_metres: f32,
    cascade_radii: [f32; MAX_CASCADES],
    /// Rotates a position so that the light comes from +Z.
    world_to_light: Mat4,
    /// The centre of each cascade in light space, and its radius.
    cascade_spheres: [Vec4; MAX_CASCADES],
    /// The texel of each level of the clipmap that the render origin lies on.
    clipmap_origins: [Vec4; CLIPMAP_LEVELS],
    /// The feet of the characters that bend the grass, nearest first, and how far away each is.
    grass_benders: [Vec4; MAX_GRASS_BENDERS],
}

/// `View` in `common/globals.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    pub view_projection: Mat4,
}

impl GlobalsUniform {
    pub(super) fn new(context: &FrameContext, daylight: &Daylight, shadows: &ShadowMaps) -> Self {
        let FrameContext {
            frame,
            preset,
            origin,
            resolution,
            ..
        } = *context;
        let camera = &frame.camera;
        let half_height = (camera.field_of_view / 2.0).tan();
        let wind_drift = weather::WIND_DIRECTION * weather::WIND_SPEED * frame.weather_time_seconds;
        let cloud_origin = clouds::field_position(origin.xz, frame.weather_time_seconds);
        let look = SeasonLook::of(frame.season);
        Self {
            eye: context.eye(),
            time_seconds: context.shader_time_seconds(),
            forward: camera.rotation * Vec3::NEG_Z,
            pixel_angle: context.pixel_angle(CAMERA_VIEW),
            right: camera.rotation * Vec3::X * half_height * resolution.aspect_ratio(),
            night: frame.night,
            up: camera.rotation * Vec3::Y * half_height,
            underwater: frame.is_underwater.into(),
            sun_direction: daylight.sun,
            horizon_metres: preset.horizon_metres(),
            moon_direction: daylight.moon,
            clipmap_reach_texels: Clipmap::reach_texels(preset.clipmap_texels),
            light_direction: daylight.light_direction,
            clipmap_texels: preset.clipmap_texels as f32,
            light_colour: daylight.light,
            lod_range_cells: preset.lod_range_cells,
            ambient_colour: daylight.shade,
            grass_range_metres: shaded_grass_range_metres(preset),
            sun_disc_colour: daylight.sun_disc,
            tree_range_metres: preset.tree_range_metres,
            cloud_colour: daylight.cloud,
            leaf_detail_metres: context.leaf_detail_metres(),
            cloud_shade_colour: daylight.cloud_shade,
            alpha_cutoff: alpha_cutoff(preset),
            water_colour: daylight.water,
            cascade_count: preset.cascade_radii_metres.len() as u32,
            grass_colour: look.land_colour("grass"),
            snow: look.snow,
            grass_cool_colour: look.land_colour("grass_cool"),
            grass_height_scale: look.grass_height,
            grass_tip_colour: look.land_colour("grass_tip"),
            flower_scale: look.flowers,
            heath_colour: look.land_colour("heath"),
            mist: frame.weather.mist as f32,
            grove_floor_colour: look.land_colour("grove_floor"),
            rain: frame.weather.rain as f32,
            crown_colours: look.crowns.map(|(colour, weight)| colour.0.extend(weight)),
            pattern_origin: wrap(origin.xz, PATTERN_PERIOD_METRES),
            wind_drift: wrap(wind_drift, PATTERN_PERIOD_METRES),
            cloud_origin: wrap(cloud_origin, clouds::FIELD_SIZE_METRES.into()),
            camera_fraction: (origin.xz - origin.xz.floor()).as_vec2(),
            shadow_texel_uv: 1.0 / preset.shadow_map_texels as f32,
            rainbow: frame.weather.rainbow as f32 * (1.0 - look.snow) * (1.0 - frame.night),
            reflection_strength: context.reflection_strength,
            ground_detail_metres: context.ground_detail_metres(),
            cascade_radii: padded_array(preset.cascade_radii_metres.iter().copied(), f32::MAX),
            world_to_light: shadows.world_to_light(),
            cascade_spheres: padded_array(shadows.cascade_spheres(origin), Vec4::ONE),
            clipmap_origins: clipmap_origins(context),
            grass_benders: grass_benders(context),
        }
    }
}

fn shaded_grass_range_metres(preset: &PresetParams) -> f32 {
    match preset.grass {
        GrassMode::Off => NO_GRASS_RANGE_METRES,
        GrassMode::Culled | GrassMode::All => preset.grass_range_metres,
    }
}

fn alpha_cutoff(preset: &PresetParams) -> f32 {
    if preset.msaa_samples > 1 {
        MSAA_ALPHA_CUTOFF
    } else {
        ALPHA_CUTOFF
    }
}

/// Wraps a position into one period of a tiling pattern, where an `f32` holds it precisely.
fn wrap(position: DVec2, period: f64) -> Vec2 {
    position.rem_euclid(DVec2::splat(period)).as_vec2()
}

fn clipmap_origins(context: &FrameContext) -> [Vec4; CLIPMAP_LEVELS] {
    std::array::from_fn(|level| {
        let texel = context.origin.xz / f64::from(1 << level);
        let wrapped = wrap(texel, context.preset.clipmap_texels.into());
        Vec4::new(wrapped.x, wrapped.y, 0.0, 0.0)
    })
}

fn grass_benders(context: &FrameContext) -> [Vec4; MAX_GRASS_BENDERS] {
    let mut benders = Vec::new();
    for &position in &context.frame.trample_positions {
        let feet = context.origin.relative(position);
        benders.push(feet.extend(feet.distance(context.eye())));
    }
    benders.sort_by(|a, b| a.w.total_cmp(&b.w));
    padded_array(benders.into_iter(), NO_GRASS_BENDER)
}

/// Takes the first `N` items, and fills any slots that are left with `filler`.
fn padded_array<T: Copy, const N: usize>(mut items: impl Iterator<Item = T>, filler: T) -> [T; N] {
    std::array::from_fn(|_| items.next().unwrap_or(filler))
}

#[cfg(test)]
mod tests {
    use korok_shaders::TerrainShader;

    use super::*;
    use crate::render::gpu::layout_check::{assert_uniform_layout, rust_layout};

    #[test]
    fn the_shared_uniforms_have_the_shaders_layout() {
        let globals = rust_layout!(GlobalsUniform {
            eye,
            time_seconds,
            forward,
            pixel_angle,
            right,
            night,
            up,
            underwater,
            sun_direction,
            horizon_metres,
            moon_direction,
            clipmap_reach_texels,
            light_direction,
            clipmap_texels,
            light_colour,
            lod_range_cells,
            ambient_colour,
            grass_range_metres,
            sun_disc_colour,
            tree_range_metres,
            cloud_colour,
            leaf_detail_metres,
            cloud_shade_colour,
            alpha_cutoff,
            water_colour,
            cascade_count,
            grass_colour,
            snow,
            grass_cool_colour,
            grass_height_scale,
            grass_tip_colour,
            flower_scale,
            heath_colour,
            mist,
            grove_floor_colour,
            rain,
            crown_colours,
            pattern_origin,
            wind_drift,
            cloud_origin,
            camera_fraction,
            shadow_texel_uv,
            rainbow,
            reflection_strength,
            ground_detail_metres,
            cascade_radii,
            world_to_light,
            cascade_spheres,
            clipmap_origins,
            grass_benders,
        });
        assert_uniform_layout::<TerrainShader>("Globals", &globals);

        let view = rust_layout!(ViewUniform { view_projection });
        assert_uniform_layout::<TerrainShader>("View", &view);
    }
}
