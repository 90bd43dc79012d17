//! Daylight after Preetham, Shirley and Smits, "A Practical Analytic Model for Daylight" (1999).
//!
//! The air has two scatterers. Molecules (Rayleigh) scatter blue most and in all directions; haze
//! (Mie, whose amount is the turbidity) scatters every colour, and mostly forward. The same two
//! depths colour the sky and dim the sun, so the light on the land always matches the sky above it.

use glam::{FloatExt, Vec3};
use serde::Deserialize;

/// Red, green and blue, in micrometres.
const WAVELENGTHS: Vec3 = Vec3::new(0.65, 0.55, 0.45);
/// How strongly haze scatters forward, from 0 to 1.
const MIE_ANISOTROPY: f32 = 0.72;

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Air {
    turbidity: f32,
    rayleigh: f32,
    mie: f32,
}

impl Air {
    pub(crate) fn lerp(self, other: Air, fraction: f32) -> Air {
        Air {
            turbidity: self.turbidity.lerp(other.turbidity, fraction),
            rayleigh: self.rayleigh.lerp(other.rayleigh, fraction),
            mie: self.mie.lerp(other.mie, fraction),
        }
    }

    /// The optical depths of molecules and of haze, straight up.
    pub(crate) fn depths(self) -> Depths {
        Depths {
            rayleigh: 0.008_735 * WAVELENGTHS.powf(-4.08) * self.rayleigh,
            mie: (0.046_08 * self.turbidity - 0.045_86) * WAVELENGTHS.powf(-1.3) * self.mie,
        }
    }
}

pub(crate) struct Depths {
    rayleigh: Vec3,
    mie: Vec3,
}

impl Depths {
    /// The share of sunlight that reaches the ground.
    pub(crate) fn sunlight(&self, sun: Vec3) -> Vec3 {
        self.transmitted(air_mass(sun.y))
    }

    /// The light scattered towards someone looking along `view`, where the unshaded sun is one.
    pub(crate) fn sky(&self, view: Vec3, sun: Vec3) -> Vec3 {
        let cosine = view.dot(sun);
        let rayleigh_phase = 0.75 * (1.0 + cosine * cosine);
        let g = MIE_ANISOTROPY;
        let mie_phase = (1.0 - g * g) / (1.0 + g * g - 2.0 * g * cosine).powf(1.5);
        let scattered = self.rayleigh * rayleigh_phase + self.mie * mie_phase;
        let opacity = 1.0 - self.transmitted(air_mass(view.y));
        // Overhead we see high air, whose sunlight has come through less of the atmosphere. This
        // is what keeps the zenith blue while the horizon burns.
        let lowness = 0.08.lerp(0.6, (1.0 - view.y).powi(5));
        let sunlight = self.transmitted(air_mass(sun.y) * lowness);
        sunlight * scattered / (self.rayleigh + self.mie) * opacity
    }

    fn transmitted(&self, air_mass: f32) -> Vec3 {
        (-(self.rayleigh + self.mie) * air_mass).exp()
    }
}

/// How much air lies along a direction that rises by `rise`, where straight up is one.
fn air_mass(rise: f32) -> f32 {
    let rise = rise.clamp(0.0, 1.0);
    1.0 / (rise + 0.15 * (93.885 - rise.acos().to_degrees()).powf(-1.253))
}
