//! Sorts a crown's cards from front to back, once for each of a few bearings.
//!
//! A crown is many cards deep, and a GPU skips a card's pixels only where nearer leaves are already
//! drawn. Choosing the order that suits the eye's bearing cuts that overdraw at no cost in a frame.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles};

use super::{LEAF_CARD_LOD_FRACTIONS, LeafVertex};
use crate::mesh::Mesh;

const BEARINGS: usize = 8;
/// A lobe's mass is drawn as if it were nearer by this many times its radius. It hides more for
/// its cost than a sprig does.
const MASS_LEAD_RADII: f32 = 0.5;

/// A crown whose levels of detail are each listed in several orders.
#[doc(hidden)]
#[derive(serde::Serialize, serde::Deserialize)]
pub struct SortedCrown(pub Mesh<LeafVertex>);

impl SortedCrown {
    /// Sorts a mesh of leaf cards. Its levels keep their numbers, and the sorted ones follow.
    pub fn new(mut mesh: Mesh<LeafVertex>) -> Self {
        for level in mesh.levels.clone() {
            let indices = &mesh.indices[level.start as usize..level.end as usize];
            let mut triangles = indices.as_chunks::<3>().0.to_vec();
            for bearing in 0..BEARINGS {
                let to_eye = Vec2::from_angle(TAU * bearing as f32 / BEARINGS as f32);
                let nearness = |[first, ..]: &[u32; 3]| {
                    let card = &mesh.vertices[*first as usize];
                    let lead = if card.rank == 0.0 {
                        MASS_LEAD_RADII
                    } else {
                        0.0
                    };
                    card.centre.xz().dot(to_eye) + lead * card.lobe_radii.x
                };
                triangles.sort_by_cached_key(|triangle| (-1000.0 * nearness(triangle)) as i32);
                mesh.indices.extend(triangles.as_flattened());
                mesh.end_level();
            }
        }
        Self(mesh)
    }

    /// Returns the level that draws a level of detail from front to back.
    ///
    /// `to_eye` is the x and z of the way to the eye, in the plant's own space.
    pub fn level(lod: usize, to_eye: Vec2) -> usize {
        let bearing = (to_eye.to_angle() / TAU + 1.0) * BEARINGS as f32;
        LEAF_CARD_LOD_FRACTIONS.len() + lod * BEARINGS + bearing.round() as usize % BEARINGS
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::world::Species;

    use super::*;
    use crate::plant::Plant;

    #[test]
    fn a_sorted_level_has_the_same_triangles_and_starts_on_the_side_of_the_eye() {
        let SortedCrown(mesh) = SortedCrown::new(Plant::tree(Species::Oak, 0).leaves);
        let indices = |level: usize| {
            let range = &mesh.levels[level];
            mesh.indices[range.start as usize..range.end as usize].to_vec()
        };
        for lod in 0..LEAF_CARD_LOD_FRACTIONS.len() {
            for to_eye in [Vec2::X, Vec2::NEG_X, Vec2::new(0.6, -0.8)] {
                let mut sorted = indices(SortedCrown::level(lod, to_eye));
                let nearness = |index: u32| mesh.vertices[index as usize].centre.xz().dot(to_eye);
                assert!(nearness(sorted[0]) > nearness(sorted[sorted.len() - 1]) + 2.0);

                let mut unsorted = indices(lod);
                sorted.sort();
                unsorted.sort();
                assert_eq!(sorted, unsorted);
            }
        }
    }
}
