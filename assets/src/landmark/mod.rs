//! Builds the meshes of a landmark from the same solids that movement collides with.

mod cascade;
mod limb;
mod solids;

use glam::{DVec3, Vec3};
use korok_shared::world::{LandmarkKind, Structure, Terrain};
use serde::{Deserialize, Serialize};

use crate::{
    mesh::{Mesh, SolidVertex},
    plant::{LeafVertex, SortedCrown, landmark_foliage},
};
use solids::SolidMesher;

/// A giant tree's leaves are drawn this many times as large as any other's.
const GIANT_LEAF_SCALE: f32 = 2.6;

/// How much of a landmark is meshed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LandmarkDetail {
    /// Every solid, with chipped corners.
    Near,
    /// The main solids alone.
    Far,
}

/// The ways in which the surface of a solid is shaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// Cracked and layered, like a boulder.
    Rock,
    /// Brushed, with lichen and moss.
    Masonry,
    /// Furrowed.
    Bark,
    /// Brushed. A colour brighter than white shines at night.
    Paint,
}

impl Finish {
    /// Every finish, in the order of [`LandmarkMeshes::solids`].
    pub const ALL: [Self; 4] = [Self::Rock, Self::Masonry, Self::Bark, Self::Paint];
}

/// What is drawn of one landmark. Positions are measured from the landmark's own.
#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub struct LandmarkMeshes {
    /// The solids of each [`Finish`].
    pub solids: [Mesh<SolidVertex>; 4],
    /// The leaf cards, with the levels of a [`SortedCrown`], to be drawn at `leaf_scale`.
    pub leaves: Mesh<LeafVertex>,
    /// The scale of the leaves' instance.
    pub leaf_scale: f32,
    /// A windmill's sails, measured from their hub and facing -Z.
    pub sails: Mesh<SolidVertex>,
    /// The position of that hub.
    pub hub: Vec3,
    /// A waterfall's stream, fall and pool.
    pub water: Mesh<SolidVertex>,
    /// The corners of a box round all of it.
    pub bounds: [Vec3; 2],
}

impl LandmarkMeshes {
    /// Meshes a structure that stands on `terrain`.
    pub fn new(structure: &Structure, detail: LandmarkDetail, terrain: &Terrain) -> Self {
        let origin = structure.landmark.position;
        let ground_y = |point: DVec3| {
            let position = origin + point;
            terrain.height([position.x, position.z].into()) - origin.y
        };
        let mesher = SolidMesher::new(&structure.solids, detail, &ground_y);
        let sail_solids = structure
            .sails
            .as_ref()
            .map_or(&[][..], |sails| &sails.solids);
        let leaf_scale = match structure.landmark.kind {
            LandmarkKind::GiantTree => GIANT_LEAF_SCALE,
            _ => 1.0,
        };
        Self {
            solids: Finish::ALL.map(|finish| mesher.mesh(finish)),
            leaves: SortedCrown::new(landmark_foliage(&structure.foliage, leaf_scale)).0,
            leaf_scale,
            sails: SolidMesher::new(sail_solids, detail, &|_| f64::MIN).mesh(Finish::Paint),
            hub: structure
                .sails
                .as_ref()
                .map_or(Vec3::ZERO, |sails| sails.hub.as_vec3()),
            water: cascade::build_mesh(structure.cascade.as_ref()),
            bounds: bounds(structure),
        }
    }
}

fn bounds(structure: &Structure) -> [Vec3; 2] {
    let solids = structure
        .solids
        .iter()
        .map(|solid| (solid.centre, solid.radius));
    let foliage = structure
        .foliage
        .iter()
        .map(|mass| (mass.centre, 1.4 * mass.radius));
    let sails = structure.sails.iter().flat_map(|sails| {
        let parts = sails.solids.iter();
        parts.map(|part| (sails.hub, part.centre.length() + part.radius))
    });
    let [mut low, mut high] = [DVec3::ZERO; 2];
    for (centre, radius) in solids.chain(foliage).chain(sails) {
        low = low.min(centre - radius);
        high = high.max(centre + radius);
    }
    [low.as_vec3(), high.as_vec3()]
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use korok_shared::world::{Seed, World};

    use super::*;

    #[test]
    fn what_is_drawn_lies_on_a_solid_and_costs_far_less_from_afar() {
        let world = World::new(&Seed::from(1));
        let terrain = world.terrain();
        let landmarks = terrain.landmarks_within(world.clearing(0) + DVec2::ONE, 500.0);
        assert!(landmarks.len() >= 6);
        for landmark in landmarks {
            let structure = landmark.structure(terrain);
            let [near, far] = [LandmarkDetail::Near, LandmarkDetail::Far]
                .map(|detail| LandmarkMeshes::new(&structure, detail, terrain).solids);
            let triangles = |meshes: &[Mesh<SolidVertex>]| -> usize {
                meshes.iter().map(|mesh| mesh.indices.len() / 3).sum()
            };
            assert!(triangles(&far) < 4000, "{landmark:?}: {}", triangles(&far));
            assert!(triangles(&near) > 2 * triangles(&far));

            for vertex in near.iter().flat_map(|mesh| &mesh.vertices).step_by(37) {
                let point = vertex.position.as_dvec3();
                let solids = structure.solids.iter();
                let gaps = solids.map(|solid| solid.signed_distance(point));
                let gap = gaps.min_by_key(|gap| gap.abs().to_bits()).unwrap();
                // A tube is pinched a little where its limb bends.
                assert!(
                    (-0.3..0.2).contains(&gap),
                    "{gap} m at {point} of {landmark:?}"
                );
            }
        }
    }
}
