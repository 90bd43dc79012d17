//! Builds a plant's crown from leaf cards, which are billboards that face the viewer.
//!
//! Each lobe has one large card for its mass, and many small cards, called sprigs, for its ragged
//! outline. Every sprig has a random rank, and the shader shrinks sprigs away with distance in
//! order of rank. A level of detail therefore drops only what has already vanished, and never pops.

use std::{f32::consts::PI, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use korok_shared::math::Rng;
use serde::{Deserialize, Serialize};

use super::{
    lobes::FoliageLobe,
    lsystem::{FoliageKind, LSystem},
};
use crate::{
    mesh::{Mesh, quad_indices},
    random::RngExt,
    texture::FoliageSprite,
};

/// The fraction of a crown's sprigs that each level of detail keeps.
pub const LEAF_CARD_LOD_FRACTIONS: [f32; 4] = [1.0, 0.25, 0.0, 0.0];

/// Once its sprigs have gone, the card of a lobe's mass is this many times as large as the lobe.
#[doc(hidden)]
pub const FAR_MASS_SCALE: f32 = 1.25;
/// A leaf ends where its sprite's coverage falls below this.
#[doc(hidden)]
pub const LEAF_EDGE_COVERAGE: f32 = 0.45;
/// A lobe's normals are bent this far out of the crown, so that the crown is lit as a whole too.
#[doc(hidden)]
pub const LEAF_NORMAL_OUTWARD_BEND: f32 = 0.7;
/// They are also bent this far towards the sky.
#[doc(hidden)]
pub const LEAF_NORMAL_UPWARD_BEND: f32 = 0.25;

/// Half the side of a sprig, as a fraction of the plant's `lobe_margin_metres`.
const SPRIG_SIZE_FRACTION: f32 = 0.62;
/// How many times over the sprigs would cover a lobe's surface.
const SPRIG_COVERAGE: f32 = 1.7;
/// Broad leaves grow between these fractions of their lobe's radius.
const SPRIG_SHELL_RADII: Range<f32> = 0.68..0.95;
/// The four corners of a card, and then its middle.
pub(super) const CARD_POINTS: [Vec2; 5] = [
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::ZERO,
];
/// Four triangles round a card's middle, which the shader pushes out to make a dome.
const DOME_INDICES: [u32; 12] = [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4];

/// A vertex of a leaf card. The shader reads the fields in pairs, as five `vec4f` attributes.
#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct LeafVertex {
    pub(super) centre: Vec3,
    /// The order in which cards vanish: zero for a lobe's mass, and up to one for a sprig.
    pub(super) rank: f32,
    lobe_centre: Vec3,
    /// The card's [`FoliageSprite`], as a layer of the texture array.
    pub(super) sprite_layer: f32,
    pub(super) lobe_radii: Vec2,
    /// Which of [`CARD_POINTS`] this vertex is.
    pub(super) corner: Vec2,
    /// The lobe's position in the crown, from -1 to 1 on each axis.
    pub(super) position_in_crown: Vec3,
    /// Half the side of a sprig, or zero for a lobe's mass.
    half_size: f32,
    pub(super) colour: Vec3,
    /// The rotation of the sprite, in radians.
    pub(super) rotation: f32,
}

pub(super) fn build_mesh(
    lobes: &[FoliageLobe],
    system: &LSystem,
    rng: &mut Rng,
) -> Mesh<LeafVertex> {
    let crown_centre = lobes.iter().map(|lobe| lobe.centre).sum::<Vec3>() / lobes.len() as f32;
    let crown_radius = lobes
        .iter()
        .map(|lobe| lobe.centre.distance(crown_centre))
        .fold(0.1, f32::max);
    let half_size = SPRIG_SIZE_FRACTION * system.lobe_margin_metres;

    let mut masses = Vec::new();
    let mut sprigs = Vec::new();
    for lobe in lobes {
        let position_in_crown = (lobe.centre - crown_centre) / crown_radius;
        let mass = mass_card(lobe, position_in_crown, system, rng);
        masses.push(mass);
        let count = SPRIG_COVERAGE * PI * lobe.radii.element_product() / (half_size * half_size);
        for _ in 0..count as u32 {
            sprigs.push(sprig_card(mass, half_size, system.foliage, rng));
        }
    }
    sprigs.retain(|sprig| system.foliage == FoliageKind::Needles || !is_buried(sprig, lobes));
    // The light comes from above, so in a shadow map each mass hides some of those after it.
    masses.sort_by(|a, b| b.centre.y.total_cmp(&a.centre.y));
    sprigs.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    build_lods(&masses, &sprigs)
}

/// Lobes overlap, and a sprig that is deep inside another lobe than its own is never seen.
fn is_buried(sprig: &LeafVertex, lobes: &[FoliageLobe]) -> bool {
    lobes.iter().any(|lobe| {
        ((sprig.centre - lobe.centre) / lobe.radii.xyx()).length() < SPRIG_SHELL_RADII.start
    })
}

fn build_lods(masses: &[LeafVertex], sprigs: &[LeafVertex]) -> Mesh<LeafVertex> {
    let mut mesh = Mesh::new();
    for (level, fraction) in LEAF_CARD_LOD_FRACTIONS.into_iter().enumerate() {
        let is_coarsest = level + 1 == LEAF_CARD_LOD_FRACTIONS.len();
        // Masses are drawn first, because they hide the half of the sprigs that is behind them.
        for &mass in masses {
            if is_coarsest {
                add_flat_card(&mut mesh, mass);
            } else {
                mesh.add(card_vertices(mass), DOME_INDICES);
            }
        }
        for &sprig in sprigs.iter().take_while(|sprig| sprig.rank < fraction) {
            add_flat_card(&mut mesh, sprig);
        }
        mesh.end_level();
    }
    mesh
}

fn add_flat_card(mesh: &mut Mesh<LeafVertex>, card: LeafVertex) {
    let [corners @ .., _middle] = card_vertices(card);
    mesh.add(corners, quad_indices([0, 1, 2, 3]));
}

fn card_vertices(card: LeafVertex) -> [LeafVertex; 5] {
    CARD_POINTS.map(|corner| LeafVertex { corner, ..card })
}

/// Makes the large card of a lobe. Higher lobes tend to be lighter.
fn mass_card(
    lobe: &FoliageLobe,
    position_in_crown: Vec3,
    system: &LSystem,
    rng: &mut Rng,
) -> LeafVertex {
    let (sprite, max_rotation) = match system.foliage {
        FoliageKind::Broad => (FoliageSprite::LeafMass, 2.7),
        FoliageKind::Needles => (FoliageSprite::NeedleMass, 0.0),
    };
    let [darkest, lightest] = system.leaf_colours;
    let lightness = 0.4 + 0.35 * position_in_crown.y + rng.range_f32(-0.2, 0.2);
    LeafVertex {
        centre: lobe.centre,
        rank: 0.0,
        lobe_centre: lobe.centre,
        sprite_layer: f32::from(sprite as u8),
        lobe_radii: lobe.radii,
        corner: Vec2::ZERO,
        position_in_crown,
        half_size: 0.0,
        colour: darkest.0.lerp(lightest.0, lightness.clamp(0.0, 1.0)),
        rotation: rng.range_f32(-max_rotation, max_rotation),
    }
}

/// Makes a small card at a random point near the surface of the lobe that `mass` covers.
fn sprig_card(mass: LeafVertex, half_size: f32, foliage: FoliageKind, rng: &mut Rng) -> LeafVertex {
    let direction = rng.unit_vector();
    let (sprite, on_unit_lobe, max_rotation) = match foliage {
        FoliageKind::Broad => {
            let in_shell =
                direction * rng.range_f32(SPRIG_SHELL_RADII.start, SPRIG_SHELL_RADII.end);
            (FoliageSprite::LeafSprig, in_shell, 3.0)
        }
        FoliageKind::Needles => {
            let descent = rng.range_f32(0.02, 1.0).sqrt();
            let outwards = direction.xz().normalize_or(Vec2::X) * descent * 0.78;
            let on_cone = Vec3::new(outwards.x, 0.8.lerp(-0.5, descent), outwards.y);
            (FoliageSprite::NeedleSprig, on_cone, 0.2)
        }
    };
    LeafVertex {
        centre: mass.lobe_centre + on_unit_lobe * mass.lobe_radii.xyx(),
        rotation: rng.range_f32(-max_rotation, max_rotation),
        rank: rng.range_f32(0.01, 1.0),
        sprite_layer: f32::from(sprite as u8),
        half_size: half_size * rng.range_f32(0.8, 1.2),
        ..mass
    }
}
