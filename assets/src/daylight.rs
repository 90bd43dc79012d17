//! The light of one hour: the daylight model and the palette, blended.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::{
    palette::{Hour, PALETTE},
    preetham::Depths,
    smoothstep,
};

/// Columns run from under the sun to opposite it. Rows run from the horizon to the zenith, by the
/// square root of the rise, which spends most of them where the colour changes fastest.
pub const SKY_TABLE_SIZE: [u32; 2] = [48, 32];

/// How far the sun's path leans from passing overhead, in radians.
const LATITUDE: f32 = 0.55;
/// Lifts the path a little, so that the day is longer than the night.
const SUMMER: f32 = 0.04;
/// Light never comes from lower than this rise, or shadows would have no end.
const LOWEST_LIGHT: f32 = 0.13;
/// Below this rise of the sun, the moon casts the shadows.
const DUSK_RISE: f32 = -0.05;
/// Sunlit white comes out a little over one, which the tone map brings back.
const SUN_STRENGTH: f32 = 1.12;
/// Paint has more contrast than air: the model is raised to this power, and scaled.
const SKY_CONTRAST: f32 = 1.35;
const SKY_EXPOSURE: f32 = 2.7;

/// How the world is lit at one hour. Colours are linear, and directions point at the light.
pub struct Daylight {
    /// The sun, also when it is under the horizon.
    pub sun: Vec3,
    /// The moon, likewise.
    pub moon: Vec3,
    /// Whichever of them casts shadows.
    pub light_direction: Vec3,
    /// What that adds to the shade.
    pub light: Vec3,
    /// The light in shadow.
    pub shade: Vec3,
    /// The sun's disc, at a brightness of about one.
    pub sun_disc: Vec3,
    /// The lit side of a cloud.
    pub cloud: Vec3,
    /// Its other side.
    pub cloud_shade: Vec3,
    /// Deep water.
    pub water: Vec3,
    /// From 0 by day to 1 at night.
    pub night: f32,
    row: Hour,
    depths: Depths,
}

impl Daylight {
    /// The light at `hour`, from 0 to 24.
    pub fn at(hour: f32) -> Self {
        let row = PALETTE.at(hour.rem_euclid(24.0));
        let (sun, moon) = (on_the_path(hour), moon_at(hour));
        let air = PALETTE
            .air
            .low_sun
            .lerp(PALETTE.air.high_sun, smoothstep(0.0, 0.6, sun.y));
        let depths = air.depths();

        let sunlight = depths.sunlight(sun);
        // The eye adapts to a low sun, so only part of its dimming is kept, and of its reddening.
        let sun_disc = (sunlight / sunlight.max_element()).powf(0.4);
        let (source, light) = if sun.y > DUSK_RISE {
            (
                sun,
                row.sun.0 * sun_disc * SUN_STRENGTH * smoothstep(DUSK_RISE, 0.03, sun.y),
            )
        } else {
            (
                moon,
                row.sun.0 * smoothstep(DUSK_RISE, DUSK_RISE - 0.15, sun.y),
            )
        };
        Self {
            sun,
            moon,
            light_direction: source.with_y(source.y.max(LOWEST_LIGHT)).normalize(),
            light,
            shade: row.shade.0,
            sun_disc,
            cloud: row.cloud.0,
            cloud_shade: row.cloud_shade.0,
            water: row.water.0,
            night: smoothstep(0.05, -0.2, sun.y),
            row,
            depths,
        }
    }

    /// The whole sky as a table of [`SKY_TABLE_SIZE`], row by row.
    pub fn sky_table(&self) -> Vec<Vec3> {
        let [columns, rows] = SKY_TABLE_SIZE;
        let sunward = self.sun.xz().normalize_or(Vec2::X);
        let direction = |column: u32, row: u32| {
            let rise = (row as f32 / (rows - 1) as f32).powi(2);
            let turn = Vec2::from_angle(column as f32 / (columns - 1) as f32 * PI);
            let level = sunward.rotate(turn) * (1.0 - rise * rise).sqrt();
            Vec3::new(level.x, rise, level.y)
        };
        (0..columns * rows)
            .map(|index| self.sky(direction(index % columns, index / columns)))
            .collect()
    }

    fn sky(&self, view: Vec3) -> Vec3 {
        let model = self.depths.sky(view, self.sun).powf(SKY_CONTRAST) * SKY_EXPOSURE;
        // Keeps the hue of the glare round the sun, without letting it burn a hole.
        let model = model / (1.0 + 0.55 * model.max_element());

        let sunward = smoothstep(-0.2, 1.0, view.dot(self.sun)).powi(2);
        let horizon = self.row.haze.0.lerp(self.row.glow.0, sunward);
        let painted = self.row.sky.0.lerp(horizon, (-view.y * 5.5).exp());
        // The model's horizon is white, where a painter's is blue.
        model.lerp(
            painted,
            self.row.painted.lerp(1.0, 0.85 * (-view.y * 6.0).exp()),
        )
    }
}

/// Rises towards +X at six, and sets towards -X at eighteen.
fn on_the_path(hour: f32) -> Vec3 {
    let overhead = Vec2::from_angle((hour - 12.0) / 12.0 * PI + FRAC_PI_2).extend(0.0);
    (Quat::from_rotation_x(LATITUDE) * overhead + Vec3::Y * SUMMER).normalize()
}

/// The moon keeps low, where it is seen and casts long shadows, and crosses opposite the sun.
fn moon_at(hour: f32) -> Vec3 {
    let opposite = on_the_path(hour + 13.5);
    opposite.with_y(0.3 * opposite.y + 0.06).normalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noon_is_blue_and_sunset_reddens_both_the_sky_and_its_light() {
        let (noon, sunset) = (Daylight::at(12.0), Daylight::at(17.9));
        let redness = |colour: Vec3| colour.x / colour.z;

        assert!(redness(noon.depths.sky(Vec3::Y, noon.sun)) < 0.5);
        assert!(redness(sunset.depths.sky(sunset.sun, sunset.sun)) > 2.0);
        assert!(redness(sunset.light) > 2.0 * redness(noon.light));
    }

    #[test]
    fn the_day_has_no_jumps_and_its_shade_is_never_black() {
        let cast = |light: &Daylight| light.light_direction * light.light.max_element();
        for minute in 0..24 * 60 {
            let [now, next] = [minute, minute + 1].map(|minute| Daylight::at(minute as f32 / 60.0));
            assert!(
                cast(&now).abs_diff_eq(cast(&next), 0.1),
                "at minute {minute}"
            );
            assert!(
                now.sky(Vec3::X).abs_diff_eq(next.sky(Vec3::X), 0.05),
                "at minute {minute}"
            );
            assert!(now.shade.min_element() > 0.03 && now.shade.z > now.shade.x);
        }
    }
}
