//! The day and night cycle: the sun, the moon, their light and the sky at any hour.
//!
//! The Preetham model gives a physical sky, which is blended with the palette's painted gradient.
//! The `y` of a unit direction is the sine of its elevation, and is called its height here.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};
use korok_shared::climate::Weather;

use crate::{
    palette::{LightingKeyframe, PALETTE},
    preetham::OpticalDepths,
    smoothstep,
};

/// The number of columns and rows in the sky's lookup table.
///
/// Columns run from under the sun to opposite it. Rows run from the horizon to the zenith by the
/// square root of the height, which puts most of them where the colour changes fastest.
pub const SKY_TABLE_SIZE: [u32; 2] = [48, 32];

/// How far the sun's path leans from passing overhead.
const LATITUDE_RADIANS: f32 = 0.55;
/// Lifts the sun's path a little, as in summer, so that the day is longer than the night.
const SUN_PATH_LIFT: f32 = 0.04;
/// Light never comes from lower than this, or shadows would be endlessly long.
const MIN_LIGHT_HEIGHT: f32 = 0.13;
/// When the sun is lower than this, the moon casts the shadows.
const DUSK_SUN_HEIGHT: f32 = -0.05;
/// Sunlit white comes out a little over one, and tone mapping brings it back.
const SUN_INTENSITY: f32 = 1.12;
/// The physical sky is raised to this power, because a painted sky has more contrast than air.
const SKY_CONTRAST: f32 = 1.35;
const SKY_EXPOSURE: f32 = 2.7;
const RAIN_SKY_TINT: Vec3 = Vec3::new(0.72, 0.68, 0.62);

/// How the world is lit at one hour. Colours are linear, and directions point towards the light.
pub struct Daylight {
    /// The direction of the sun, even when it is below the horizon.
    pub sun: Vec3,
    /// The direction of the moon, even when it is below the horizon.
    pub moon: Vec3,
    /// The direction of whichever of the sun and the moon casts shadows.
    pub light_direction: Vec3,
    /// The colour of the directional light, which is added to the ambient light.
    pub light: Vec3,
    /// The colour of the ambient light, which is all that reaches a shadow.
    pub shade: Vec3,
    /// The colour of the sun's disc, at a brightness of about one.
    pub sun_disc: Vec3,
    /// The colour of a cloud's lit side.
    pub cloud: Vec3,
    /// The colour of a cloud's shaded side.
    pub cloud_shade: Vec3,
    /// The colour of deep water.
    pub water: Vec3,
    /// How dark it is, from 0 by day to 1 at night.
    pub night: f32,
    /// How far cloud or mist has turned the sky to `veil_colour`, from 0 to 1.
    veil: f32,
    veil_colour: Vec3,
    keyframe: LightingKeyframe,
    optical_depths: OpticalDepths,
}

impl Daylight {
    /// Computes the lighting at `hour`, which runs from 0 to 24.
    pub fn at(hour: f32) -> Self {
        let keyframe = PALETTE.lighting_at(hour.rem_euclid(24.0));
        let sun = sun_direction(hour);
        let moon = moon_direction(hour);
        let optical_depths = PALETTE.atmosphere_at(sun.y).optical_depths();

        let sunlight = optical_depths.sun_transmittance(sun);
        // The eye adapts to a low sun, so only part of its dimming and reddening is kept.
        let sun_disc = (sunlight / sunlight.max_element()).powf(0.4);
        // Both lights fade to nothing at dusk, which hides the jump from one to the other.
        let (source, light) = if sun.y > DUSK_SUN_HEIGHT {
            let fade = smoothstep(DUSK_SUN_HEIGHT, 0.03, sun.y);
            (sun, keyframe.sun.0 * sun_disc * SUN_INTENSITY * fade)
        } else {
            let fade = smoothstep(DUSK_SUN_HEIGHT, DUSK_SUN_HEIGHT - 0.15, sun.y);
            (moon, keyframe.sun.0 * fade)
        };
        Self {
            sun,
            moon,
            light_direction: source.with_y(source.y.max(MIN_LIGHT_HEIGHT)).normalize(),
            light,
            shade: keyframe.shade.0,
            sun_disc,
            cloud: keyframe.cloud.0,
            cloud_shade: keyframe.cloud_shade.0,
            water: keyframe.water.0,
            night: smoothstep(0.05, -0.2, sun.y),
            veil: 0.0,
            veil_colour: Vec3::ZERO,
            keyframe,
            optical_depths,
        }
    }

    /// Dims the sun and veils the sky. A shower is slate blue, and mist is pale.
    #[must_use]
    pub fn in_weather(mut self, weather: Weather) -> Self {
        let (mist, rain) = (weather.mist as f32, weather.rain as f32);
        let mist_colour = self.cloud.lerp(self.keyframe.haze.0, 0.55) * 0.92;
        let rain_colour = self.cloud_shade.lerp(self.keyframe.haze.0, 0.2) * RAIN_SKY_TINT;
        self.veil = 0.6 * mist + 0.92 * rain;
        self.veil_colour = if rain > mist {
            rain_colour
        } else {
            mist_colour
        };
        self.light *= 1.0 - 0.3 * mist - 0.78 * rain;
        self.shade *= 1.0 + 0.14 * mist + 0.1 * rain;
        self.sun_disc *= (1.0 - 0.7 * mist) * (1.0 - rain);
        self.cloud = self.cloud.lerp(rain_colour * 0.95, rain);
        self.cloud_shade = self
            .cloud_shade
            .lerp(rain_colour * 0.7, rain)
            .lerp(mist_colour, 0.5 * mist);
        self.water = self.water.lerp(rain_colour * 0.5, 0.6 * rain);
        self
    }

    /// Bakes the whole sky into a lookup table of [`SKY_TABLE_SIZE`], row by row.
    pub fn sky_table(&self) -> Vec<Vec3> {
        let [columns, rows] = SKY_TABLE_SIZE;
        let towards_sun = self.sun.xz().normalize_or(Vec2::X);
        let mut table = Vec::with_capacity((columns * rows) as usize);
        for row in 0..rows {
            let height = (row as f32 / (rows - 1) as f32).powi(2);
            for column in 0..columns {
                let azimuth = Vec2::from_angle(column as f32 / (columns - 1) as f32 * PI);
                let horizontal = towards_sun.rotate(azimuth) * (1.0 - height * height).sqrt();
                table.push(self.sky_colour(Vec3::new(horizontal.x, height, horizontal.y)));
            }
        }
        table
    }

    fn sky_colour(&self, view: Vec3) -> Vec3 {
        let radiance = self.optical_depths.sky_radiance(view, self.sun);
        let exposed = radiance.powf(SKY_CONTRAST) * SKY_EXPOSURE;
        // A Reinhard curve on the brightest channel keeps the hue of the glare round the sun, and
        // stops it from clipping to white.
        let physical = exposed / (1.0 + 0.55 * exposed.max_element());

        let keyframe = &self.keyframe;
        let nearness_to_sun = smoothstep(-0.2, 1.0, view.dot(self.sun)).powi(2);
        let horizon = keyframe.haze.0.lerp(keyframe.glow.0, nearness_to_sun);
        let painted = keyframe.sky.0.lerp(horizon, (-view.y * 5.5).exp());
        // The physical horizon is white and a painter's is blue, so paint takes over low down.
        let painted_weight = keyframe.painted.lerp(1.0, 0.85 * (-view.y * 6.0).exp());
        // A veil is thickest at the horizon.
        let veil = self
            .veil
            .lerp((1.6 * self.veil).min(1.0), (-view.y * 5.0).exp());
        physical
            .lerp(painted, painted_weight)
            .lerp(self.veil_colour, veil)
    }
}

/// The sun rises towards +X at 6:00, and sets towards -X at 18:00.
fn sun_direction(hour: f32) -> Vec3 {
    let at_equator = Vec2::from_angle((hour - 12.0) / 12.0 * PI + FRAC_PI_2).extend(0.0);
    (Quat::from_rotation_x(LATITUDE_RADIANS) * at_equator + Vec3::Y * SUN_PATH_LIFT).normalize()
}

/// The moon is roughly opposite the sun. It stays low, where it is seen and casts long shadows.
fn moon_direction(hour: f32) -> Vec3 {
    let opposite = sun_direction(hour + 13.5);
    opposite.with_y(0.3 * opposite.y + 0.06).normalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noon_is_blue_and_sunset_reddens_both_the_sky_and_its_light() {
        let noon = Daylight::at(12.0);
        let sunset = Daylight::at(17.9);
        let redness = |colour: Vec3| colour.x / colour.z;

        assert!(redness(noon.optical_depths.sky_radiance(Vec3::Y, noon.sun)) < 0.5);
        assert!(redness(sunset.optical_depths.sky_radiance(sunset.sun, sunset.sun)) > 2.0);
        assert!(redness(sunset.light) > 2.0 * redness(noon.light));
    }

    #[test]
    fn the_day_has_no_jumps_and_its_shade_is_never_black() {
        let light_vector =
            |daylight: &Daylight| daylight.light_direction * daylight.light.max_element();
        for minute in 0..24 * 60 {
            let now = Daylight::at(minute as f32 / 60.0);
            let next = Daylight::at((minute + 1) as f32 / 60.0);
            assert!(
                light_vector(&now).abs_diff_eq(light_vector(&next), 0.1),
                "at minute {minute}"
            );
            let horizon = now.sky_colour(Vec3::X);
            assert!(
                horizon.abs_diff_eq(next.sky_colour(Vec3::X), 0.05),
                "at minute {minute}"
            );
            assert!(now.shade.min_element() > 0.03 && now.shade.z > now.shade.x);
        }
    }
}
