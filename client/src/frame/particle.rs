//! A particle: a small translucent quad, on which the shader draws one of a few shapes.

use glam::{DVec3, Vec2, Vec3};

use super::ParticleShape;

pub(crate) struct Particle {
    pub shape: ParticleShape,
    pub position: DVec3,
    /// Half the quad's width and half its length, in metres.
    pub half_size: Vec2,
    pub orientation: ParticleOrientation,
    pub colour: Vec3,
    pub opacity: f32,
    /// Whether it stays bright at night, as whatever matters in play does.
    pub is_luminous: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum ParticleOrientation {
    /// The quad faces the camera, and is turned in the plane of the screen by this many radians.
    Billboard(f32),
    /// Its length lies along this unit vector, about which it turns towards the camera.
    Axial(Vec3),
    /// It lies on a surface, with its length along the heading.
    Decal { normal: Vec3, heading: Vec3 },
}

impl Particle {
    /// An opaque, square billboard, which is lit like the land.
    pub(crate) fn new(shape: ParticleShape, position: DVec3, radius: f64, colour: Vec3) -> Self {
        Self {
            shape,
            position,
            half_size: Vec2::splat(radius as f32),
            orientation: ParticleOrientation::Billboard(0.0),
            colour,
            opacity: 1.0,
            is_luminous: false,
        }
    }

    pub(crate) fn glow(position: DVec3, radius: f32, colour: Vec3, opacity: f32) -> Self {
        Self {
            opacity,
            ..Self::new(ParticleShape::Glow, position, radius.into(), colour)
        }
    }

    pub(crate) fn leaf(position: DVec3, radius: f64, rotation: f64, colour: Vec3) -> Self {
        Self {
            orientation: ParticleOrientation::Billboard(rotation as f32),
            is_luminous: true,
            ..Self::new(ParticleShape::Leaf, position, radius, colour)
        }
    }

    /// A strip that runs between two points.
    pub(crate) fn strip(
        shape: ParticleShape,
        [from, to]: [DVec3; 2],
        half_width: f64,
        colour: Vec3,
    ) -> Self {
        let (axis, length) = (to - from).as_vec3().normalize_and_length();
        Self {
            half_size: Vec2::new(half_width as f32, length / 2.0),
            orientation: ParticleOrientation::Axial(axis),
            ..Self::new(shape, from.midpoint(to), 0.0, colour)
        }
    }

    /// The vectors from the quad's centre to its right-hand edge and to its far end.
    pub(crate) fn half_axes(&self, eye: DVec3) -> [Vec3; 2] {
        let to_eye = (eye - self.position).as_vec3().normalize_or(Vec3::Z);
        let (normal, along) = match self.orientation {
            ParticleOrientation::Billboard(radians) => {
                let right = Vec3::Y.cross(to_eye).normalize_or(Vec3::X);
                let (sin, cos) = radians.sin_cos();
                (to_eye, to_eye.cross(right) * cos - right * sin)
            }
            ParticleOrientation::Axial(axis) => (to_eye, axis),
            ParticleOrientation::Decal { normal, heading } => {
                (normal, heading.reject_from_normalized(normal))
            }
        };
        let across = along.cross(normal).normalize_or(Vec3::X);
        [across * self.half_size.x, along * self.half_size.y]
    }
}
