//! Bakes a crown into an impostor: one card, and small pictures of the crown from all round.
//!
//! The pictures show the masses of the lobes, placed as `common/leaf_card.wgsl` places them from
//! afar. Red is coverage. Green and blue are the normal, to the right and up. Alpha is half the
//! lobe's brightness, as a multiple of the crown's mean.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};
use serde::{Deserialize, Serialize};

use super::crown::{
    CARD_POINTS, FAR_MASS_SCALE, LEAF_EDGE_COVERAGE, LEAF_NORMAL_OUTWARD_BEND,
    LEAF_NORMAL_UPWARD_BEND, LeafVertex,
};
use crate::{
    mesh::{Mesh, quad_indices},
    texture::{FoliageSprite, Image},
};

/// The card is this much larger than the crown, so that filtering keeps the pictures apart.
const MARGIN_SCALE: f32 = 1.04;
/// The mipmap of a sprite whose texels are about as large as a picture's.
const SPRITE_MIP_LEVEL: usize = 3;

/// What is drawn of a crown that is only a few pixels across.
#[doc(hidden)]
#[derive(Serialize, Deserialize)]
pub struct Impostor {
    pub card: Mesh<ImpostorVertex>,
    /// The pictures, row by row, from evenly spaced bearings that start at +X and turn towards +Z.
    pub pictures: Image,
    /// The longer side of the card.
    pub side_metres: f32,
}

/// A corner of an impostor's card. The shader reads the fields in pairs, as three `vec4f`.
#[doc(hidden)]
#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct ImpostorVertex {
    centre: Vec3,
    layer: f32,
    half_size: Vec2,
    corner: Vec2,
    colour: Vec3,
    is_broadleaf: f32,
}

impl Impostor {
    /// Pictures along the side of the grid.
    pub const GRID_SIDE: u32 = 4;
    /// Texels along the side of a picture.
    pub const PICTURE_TEXELS: u32 = 32;

    /// Bakes a crown, given each [`FoliageSprite`], for one layer of a texture array.
    pub fn bake(leaves: &Mesh<LeafVertex>, sprites: &[Image], layer: usize) -> Self {
        let masses = masses_of(leaves);
        let sprite_layer = masses[0].sprite_layer as usize;
        let is_broadleaf = sprite_layer == FoliageSprite::LeafMass as usize;
        let (centre, half_size) = card_around(&masses);
        let card = ImpostorVertex {
            centre,
            layer: layer as f32,
            half_size,
            corner: Vec2::ZERO,
            colour: masses.iter().map(|mass| mass.colour).sum::<Vec3>() / masses.len() as f32,
            is_broadleaf: is_broadleaf.into(),
        };
        let sprite = &sprites[sprite_layer].clone().mipmaps()[SPRITE_MIP_LEVEL];

        let mut mesh = Mesh::new();
        let [corners @ .., _middle] = CARD_POINTS.map(|corner| ImpostorVertex { corner, ..card });
        mesh.add(corners, quad_indices([0, 1, 2, 3]));
        mesh.end_level();
        Self {
            card: mesh,
            pictures: paint_pictures(&card, &masses, sprite),
            side_metres: 2.0 * half_size.max_element(),
        }
    }
}

/// The coarsest level of detail is one flat card for each mass.
fn masses_of(leaves: &Mesh<LeafVertex>) -> Vec<LeafVertex> {
    let coarsest = &leaves.levels[leaves.levels.len() - 1];
    let first_indices = coarsest.clone().step_by(quad_indices([0; 4]).len());
    first_indices
        .map(|index| leaves.vertices[leaves.indices[index as usize] as usize])
        .collect()
}

/// Returns the centre and the half size of a card that holds the crown from any bearing.
fn card_around(masses: &[LeafVertex]) -> (Vec3, Vec2) {
    let mut low = Vec3::MAX;
    let mut high = Vec3::MIN;
    for mass in masses {
        let reach = mass.lobe_radii * FAR_MASS_SCALE;
        let reach = Vec3::new(reach.x, reach.y, reach.x);
        low = low.min(mass.centre - reach);
        high = high.max(mass.centre + reach);
    }
    let centre = low.midpoint(high);
    let reach = |mass: &LeafVertex| {
        mass.centre.xz().distance(centre.xz()) + mass.lobe_radii.x * FAR_MASS_SCALE
    };
    let half_width = masses.iter().map(reach).fold(0.0, f32::max);
    (
        centre,
        Vec2::new(half_width, high.y - centre.y) * MARGIN_SCALE,
    )
}

fn paint_pictures(card: &ImpostorVertex, masses: &[LeafVertex], sprite: &Image) -> Image {
    let picture_count = Impostor::GRID_SIDE.pow(2);
    let views = Vec::from_iter((0..picture_count).map(|picture| {
        let bearing = Vec2::from_angle(TAU * picture as f32 / picture_count as f32);
        seen_from(bearing, card, masses)
    }));
    // The pictures are painted at twice their size and halved, which smooths their edges.
    let large = Image::from_fn(2 * Impostor::GRID_SIDE * Impostor::PICTURE_TEXELS, |uv| {
        let in_grid = uv * Impostor::GRID_SIDE as f32;
        let cell = in_grid.as_uvec2();
        let point = (in_grid.fract() * 2.0 - 1.0) * card.half_size;
        texel_at(
            point,
            &views[(cell.y * Impostor::GRID_SIDE + cell.x) as usize],
            sprite,
        )
    });
    large.downsampled()
}

/// A lobe along a card's axes: to the right, up, and towards the eye.
struct ViewedLobe {
    centre: Vec3,
    radii: Vec2,
    position_in_crown: Vec3,
    /// This undoes the rotation of the lobe's sprite.
    to_sprite: Vec2,
    brightness: f32,
}

/// Lists the lobes as they are seen from a bearing, nearest first.
fn seen_from(to_eye: Vec2, card: &ImpostorVertex, masses: &[LeafVertex]) -> Vec<ViewedLobe> {
    let forward = Vec3::new(to_eye.x, 0.0, to_eye.y);
    let to_card = Mat3::from_cols(Vec3::Y.cross(forward), Vec3::Y, forward).transpose();
    let mut lobes = Vec::from_iter(masses.iter().map(|mass| ViewedLobe {
        centre: to_card * (mass.centre - card.centre),
        radii: mass.lobe_radii,
        position_in_crown: to_card * mass.position_in_crown,
        to_sprite: Vec2::from_angle(-mass.rotation),
        brightness: mass.colour.y / card.colour.y,
    }));
    lobes.sort_by_key(|lobe| (-1000.0 * lobe.centre.z) as i32);
    lobes
}

fn texel_at(point: Vec2, lobes: &[ViewedLobe], sprite: &Image) -> Vec4 {
    let offset_on = |lobe: &ViewedLobe| (point - lobe.centre.xy()) / lobe.radii;
    let covers_point = |lobe: &&ViewedLobe| {
        let uv = lobe.to_sprite.rotate(offset_on(lobe) / FAR_MASS_SCALE) * 0.5 + 0.5;
        let coverage = sprite.pixel_at(uv).map_or(0, |pixel| pixel[0]);
        f32::from(coverage) > 255.0 * LEAF_EDGE_COVERAGE
    };
    let hit = lobes.iter().find(covers_point);
    // An empty texel is shaded as the nearest lobe, since filtering blends it into the outline.
    let nearest = || {
        let gap = |lobe: &&ViewedLobe| offset_on(lobe).length_squared().to_bits();
        lobes.iter().min_by_key(gap)
    };
    let Some(lobe) = hit.or_else(nearest) else {
        return Vec4::ZERO;
    };

    let offset = offset_on(lobe);
    let height = (1.0 - offset.length_squared()).max(0.02).sqrt();
    let bend =
        lobe.position_in_crown * LEAF_NORMAL_OUTWARD_BEND + Vec3::Y * LEAF_NORMAL_UPWARD_BEND;
    let normal = (offset.extend(height).normalize() + bend).normalize_or_zero() * 0.5 + 0.5;
    Vec4::new(
        hit.is_some().into(),
        normal.x,
        normal.y,
        lobe.brightness / 2.0,
    )
}

#[cfg(test)]
mod tests {
    use korok_shared::world::Species;

    use super::*;
    use crate::{plant::Plant, texture::sprite_texture};

    #[test]
    fn every_picture_shows_a_crown_that_keeps_clear_of_its_edges() {
        let sprites = FoliageSprite::ALL.map(sprite_texture);
        let texels = Impostor::PICTURE_TEXELS as usize;
        for species in Species::ALL {
            let Impostor { pictures, .. } =
                Impostor::bake(&Plant::tree(species, 0).leaves, &sprites, 0);
            let side = pictures.side as usize;
            let mut covered = [0; Impostor::GRID_SIDE.pow(2) as usize];
            for (index, pixel) in pictures.pixels.iter().enumerate() {
                if pixel[0] > 128 {
                    let [x, y] = [index % side, index / side];
                    covered[y / texels * Impostor::GRID_SIDE as usize + x / texels] += 1;
                    assert!([x, y].iter().all(|at| (at + 1) % texels > 1), "{species:?}");
                }
            }
            assert!(covered.iter().all(|&count| count > texels * texels / 5));
        }
    }
}
