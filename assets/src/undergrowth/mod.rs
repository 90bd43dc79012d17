//! The small things on the ground and in the water: ferns, mushrooms, logs, scree, reeds and more.
//!
//! Each is a little mesh with two levels of detail, which is drawn from both sides and coloured at
//! its vertices. None is solid, so none stands higher than a hunter's knee unless it is a plant.

mod plants;
mod shapes;
mod solids;

use korok_shared::math::Rng;
use serde::{Deserialize, Serialize};

use crate::mesh::{Mesh, SolidVertex};
use shapes::Sketch;

/// A kind of undergrowth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each name says what grows")]
pub enum Undergrowth {
    Fern,
    Mushrooms,
    Log,
    Litter,
    Roots,
    Scree,
    Reeds,
    Lilies,
    Waterweed,
}

impl Undergrowth {
    /// Every kind, in order of declaration.
    pub const ALL: &[Self] = &[
        Self::Fern,
        Self::Mushrooms,
        Self::Log,
        Self::Litter,
        Self::Roots,
        Self::Scree,
        Self::Reeds,
        Self::Lilies,
        Self::Waterweed,
    ];

    /// Builds the mesh, which stands on the origin.
    pub fn build_mesh(self) -> Mesh<SolidVertex> {
        let mut mesh = Mesh::new();
        for is_fine in [true, false] {
            // Both levels draw the same random numbers, so that they have the same layout.
            let sketch = &mut Sketch {
                mesh: &mut mesh,
                rng: Rng::new(&[self as u64]),
                is_fine,
            };
            match self {
                Self::Fern => plants::fern(sketch),
                Self::Mushrooms => solids::mushrooms(sketch),
                Self::Log => solids::log(sketch),
                Self::Litter => plants::litter(sketch),
                Self::Roots => solids::roots(sketch),
                Self::Scree => solids::scree(sketch),
                Self::Reeds => plants::reeds(sketch),
                Self::Lilies => plants::lilies(sketch),
                Self::Waterweed => plants::waterweed(sketch),
            }
            mesh.end_level();
        }
        mesh
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_is_small_and_has_a_cheaper_far_mesh() {
        for kind in Undergrowth::ALL {
            let mesh = kind.build_mesh();
            assert!(mesh.levels[1].len() < mesh.levels[0].len(), "{kind:?}");
            assert!(mesh.levels[0].len() < 3 * 400, "{kind:?}");
            for vertex in &mesh.vertices {
                assert!(
                    vertex.position.length() < 3.0 && vertex.normal.is_normalized(),
                    "{kind:?}"
                );
            }
        }
    }
}
