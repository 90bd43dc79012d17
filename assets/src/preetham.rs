//! Atmospheric scattering, after Preetham, Shirley and Smits, "A Practical Analytic Model for
//! Daylight" (1999).
//!
//! Two things in the air scatter light. Molecules (Rayleigh scattering) scatter blue most, and in
//! all directions. Haze (Mie scattering, whose amount is the turbidity) scatters every colour, and
//! mostly forward. The same two optical depths colour the sky and dim the sun, so the light on the
//! land always matches the sky above it.

use glam::{FloatExt, Vec3};
use serde::Deserialize;

/// The wavelengths of red, green and blue light.
const WAVELENGTHS_MICROMETRES: Vec3 = Vec3::new(0.65, 0.55, 0.45);
/// How strongly haze scatters forward, from 0 to 1: the `g` of the Henyey-Greenstein function.
const MIE_ANISOTROPY: f32 = 0.72;

/// The parameters of the model.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Atmosphere {
    turbidity: f32,
    /// A multiplier on Rayleigh scattering.
    rayleigh: f32,
    /// A multiplier on Mie scattering.
    mie: f32,
}

impl Atmosphere {
    pub(crate) fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            turbidity: self.turbidity.lerp(other.turbidity, fraction),
            rayleigh: self.rayleigh.lerp(other.rayleigh, fraction),
            mie: self.mie.lerp(other.mie, fraction),
        }
    }

    pub(crate) fn optical_depths(self) -> OpticalDepths {
        let haze = 0.046_08 * self.turbidity - 0.045_86;
        OpticalDepths {
            rayleigh: 0.008_735 * WAVELENGTHS_MICROMETRES.powf(-4.08) * self.rayleigh,
            mie: haze * WAVELENGTHS_MICROMETRES.powf(-1.3) * self.mie,
        }
    }
}

/// The optical depths of molecules and of haze, looking straight up, for red, green and blue.
pub(crate) struct OpticalDepths {
    rayleigh: Vec3,
    mie: Vec3,
}

impl OpticalDepths {
    /// Returns the fraction of sunlight that reaches the ground.
    pub(crate) fn sun_transmittance(&self, sun: Vec3) -> Vec3 {
        self.transmittance(air_mass(sun.y))
    }

    /// Returns the light scattered towards someone who looks along `view`, where the unattenuated
    /// sun is one.
    pub(crate) fn sky_radiance(&self, view: Vec3, sun: Vec3) -> Vec3 {
        let cosine = view.dot(sun);
        let rayleigh_phase = 0.75 * (1.0 + cosine * cosine);
        let g = MIE_ANISOTROPY;
        let mie_phase = (1.0 - g * g) / (1.0 + g * g - 2.0 * g * cosine).powf(1.5);
        let scattered = self.rayleigh * rayleigh_phase + self.mie * mie_phase;
        let opacity = 1.0 - self.transmittance(air_mass(view.y));
        // The air seen overhead is high up, so its sunlight has crossed less of the atmosphere.
        // This keeps the zenith blue while the horizon turns red.
        let path_fraction = 0.08.lerp(0.6, (1.0 - view.y).powi(5));
        let sunlight = self.transmittance(air_mass(sun.y) * path_fraction);
        sunlight * scattered / (self.rayleigh + self.mie) * opacity
    }

    /// Applies the Beer-Lambert law.
    fn transmittance(&self, air_mass: f32) -> Vec3 {
        (-(self.rayleigh + self.mie) * air_mass).exp()
    }
}

/// Returns how much air lies along a direction, relative to straight up, by Kasten's formula.
fn air_mass(cos_zenith: f32) -> f32 {
    let cos_zenith = cos_zenith.clamp(0.0, 1.0);
    1.0 / (cos_zenith + 0.15 * (93.885 - cos_zenith.acos().to_degrees()).powf(-1.253))
}
