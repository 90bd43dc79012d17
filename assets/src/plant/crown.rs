//! Gathers a skeleton's leaves into a few lobes, and covers each in cards that face the viewer.
//!
//! A lobe is one large card for its mass, and many small sprigs for its ragged outline. Sprigs are
//! ordered by rank and shrink away with distance in that order, so each level of detail drops
//! only what has already vanished.

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use korok_shared::math::Rng;

use super::grammar::{Foliage, Grammar};
use crate::{
    Whim,
    mesh::{Mesh, quad},
    texture::Sprite,
};

/// The share of the sprigs that each level of detail has.
pub const LEAF_CARD_LOD_FRACTIONS: [f32; 4] = [1.0, 0.25, 0.0, 0.0];
/// Half the side of a sprig, as a share of the plant's `fullness`.
const SPRIG_SIZE: f32 = 0.62;
/// How many times over the sprigs would cover a lobe's surface.
const SPRIG_COVER: f32 = 1.7;
const CORNERS: [Vec2; 5] = [
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::ZERO,
];
/// Four triangles round the middle corner, which the shader pushes out to make a dome.
const DOME: [u32; 12] = [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4];

/// A corner of a card. `foliage.wgsl` says what each field is for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LeafVertex {
    centre: Vec3,
    rank: f32,
    lobe: Vec3,
    sprite: f32,
    lobe_radii: Vec2,
    corner: Vec2,
    place_in_crown: Vec3,
    size: f32,
    colour: Vec3,
    twist: f32,
}

pub(super) struct Lobe {
    centre: Vec3,
    /// Across, and up.
    radii: Vec2,
}

impl Lobe {
    pub(super) fn top(&self) -> f32 {
        self.centre.y + self.radii.y
    }
}

/// Clusters the leaves by k-means, from seeds that are as far apart as can be.
pub(super) fn lobes(leaves: &[Vec3], grammar: &Grammar) -> Vec<Lobe> {
    // Tiers are clusters by height alone.
    let axes = if grammar.foliage == Foliage::Needles {
        Vec3::Y
    } else {
        Vec3::ONE
    };
    let nearest = |centres: &[Vec3], leaf: Vec3| {
        let distances = centres
            .iter()
            .map(|&centre| ((centre - leaf) * axes).length());
        distances
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((0, 0.0))
    };
    let mut centres = Vec::new();
    for _ in 0..grammar.lobes {
        let gap = |leaf: &Vec3| nearest(&centres, *leaf).1;
        centres.extend(leaves.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))));
    }
    let mut clusters = Vec::new();
    for _ in 0..6 {
        clusters = vec![Vec::new(); centres.len()];
        leaves
            .iter()
            .for_each(|&leaf| clusters[nearest(&centres, leaf).0].push(leaf));
        clusters.retain(|cluster| !cluster.is_empty());
        centres = clusters
            .iter()
            .map(|it| it.iter().sum::<Vec3>() / it.len() as f32)
            .collect();
    }

    let lobe = |(centre, cluster): (Vec3, Vec<Vec3>)| {
        let spread = cluster
            .iter()
            .map(|leaf| leaf.distance(centre))
            .sum::<f32>();
        let spread = spread / cluster.len() as f32;
        let radii = match grammar.foliage {
            Foliage::Broad => Vec2::new(1.0, 0.8) * (spread + grammar.fullness),
            Foliage::Needles => Vec2::new(1.9 * spread + 0.1, 0.9 * spread + grammar.fullness),
        };
        Lobe { centre, radii }
    };
    centres.into_iter().zip(clusters).map(lobe).collect()
}

pub(super) fn mesh(lobes: &[Lobe], grammar: &Grammar, dice: &mut Rng) -> Mesh<LeafVertex> {
    let middle = lobes.iter().map(|lobe| lobe.centre).sum::<Vec3>() / lobes.len() as f32;
    let extent = lobes
        .iter()
        .map(|lobe| lobe.centre.distance(middle))
        .fold(0.1, f32::max);
    let (mut masses, mut sprigs) = (Vec::new(), Vec::new());
    for lobe in lobes {
        let place_in_crown = (lobe.centre - middle) / extent;
        let lightness = 0.4 + 0.35 * place_in_crown.y + dice.within(-0.2, 0.2);
        let mass = LeafVertex {
            centre: lobe.centre,
            rank: 0.0,
            lobe: lobe.centre,
            sprite: f32::from(sprites(grammar.foliage).0 as u8),
            lobe_radii: lobe.radii,
            corner: Vec2::ZERO,
            place_in_crown,
            size: 0.0,
            colour: grammar.leaves[0]
                .0
                .lerp(grammar.leaves[1].0, lightness.clamp(0.0, 1.0)),
            twist: dice.within(-0.3, 0.3),
        };
        let size = SPRIG_SIZE * grammar.fullness;
        let count =
            SPRIG_COVER * std::f32::consts::PI * lobe.radii.element_product() / (size * size);
        sprigs.extend((0..count as u32).map(|_| sprig(mass, size, grammar.foliage, dice)));
        masses.push(mass);
    }
    // The light comes from above, so in a shadow map each mass hides some of those after it.
    masses.sort_by(|a, b| b.centre.y.total_cmp(&a.centre.y));
    sprigs.sort_by(|a, b| a.rank.total_cmp(&b.rank));

    let card = |card: LeafVertex| CORNERS.map(|corner| LeafVertex { corner, ..card });
    let flat = |it: LeafVertex| card(it).into_iter().take(4);
    let mut mesh = Mesh::new();
    for (level, share) in LEAF_CARD_LOD_FRACTIONS.into_iter().enumerate() {
        // Masses first: they hide the half of the sprigs that is behind them. The last level's
        // are flat.
        for &mass in &masses {
            if level + 1 < LEAF_CARD_LOD_FRACTIONS.len() {
                mesh.add(card(mass), DOME);
            } else {
                mesh.add(flat(mass), quad([0, 1, 2, 3]));
            }
        }
        for &sprig in sprigs.iter().take_while(|sprig| sprig.rank < share) {
            mesh.add(flat(sprig), quad([0, 1, 2, 3]));
        }
        mesh.end_level();
    }
    mesh
}

/// The pictures for a lobe's mass, and for its sprigs.
fn sprites(foliage: Foliage) -> (Sprite, Sprite) {
    match foliage {
        Foliage::Broad => (Sprite::LeafMass, Sprite::LeafSprig),
        Foliage::Needles => (Sprite::NeedleMass, Sprite::NeedleSprig),
    }
}

fn sprig(mass: LeafVertex, size: f32, foliage: Foliage, dice: &mut Rng) -> LeafVertex {
    let direction = dice.direction();
    let (on_the_lobe, twist) = match foliage {
        Foliage::Broad => (direction * dice.within(0.68, 0.95), dice.within(-3.0, 3.0)),
        Foliage::Needles => {
            let down = dice.within(0.02, 1.0).sqrt();
            let out = direction.xz().normalize_or(Vec2::X) * down * 0.78;
            (
                Vec3::new(out.x, 0.8.lerp(-0.5, down), out.y),
                dice.within(-0.2, 0.2),
            )
        }
    };
    LeafVertex {
        centre: mass.lobe + on_the_lobe * mass.lobe_radii.xyx(),
        rank: dice.within(0.01, 1.0),
        sprite: f32::from(sprites(foliage).1 as u8),
        size: size * dice.within(0.8, 1.2),
        twist,
        ..mass
    }
}
