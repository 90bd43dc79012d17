//! Skinned models, from the files in `data/models/`.
//!
//! A model is a skeleton ([`rig`]), a few pieces sculpted from blended distance fields
//! ([`sculpt`]), and clips that move the bones.

mod rig;
mod sculpt;
mod weld;

pub use crate::compat::model::*;
use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

pub use rig::{BoneChannel, Clip, Posture};
pub use sculpt::{SkinVertex, SurfaceFinish};

use crate::mesh::Mesh;

/// The side of each level of detail's cells, in those of the model's file.
const COARSENESS: [f32; 4] = [1.0, 2.3, 5.5, 14.0];
/// This many levels are sculpted. The rest are welded from the last of those.
const SCULPTED_LEVELS: usize = 2;

/// The models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Model {
    /// A player.
    Hunter,
    /// A forest spirit, with a variant for each mask.
    Korok,
    /// The leaf that a hunter glides under.
    Glider,
    /// The cue on a summit.
    Pinwheel,
    /// The cue of a trail.
    Flower,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    cell: f32,
    bones: Vec<rig::BoneEntry>,
    pieces: Vec<sculpt::Piece>,
    #[serde(default)]
    clips: BTreeMap<Clip, Vec<rig::TrackEntry>>,
}

struct Loaded {
    cell: f32,
    rig: rig::Rig,
    pieces: Vec<sculpt::Piece>,
}

impl Model {
    /// All of them.
    pub const ALL: [Self; 5] = [
        Self::Hunter,
        Self::Korok,
        Self::Glider,
        Self::Pinwheel,
        Self::Flower,
    ];

    /// How many versions of it there are.
    pub fn variant_count(self) -> usize {
        self.loaded()
            .pieces
            .iter()
            .filter_map(|piece| piece.variant)
            .max()
            .map_or(1, |it| it + 1)
    }

    /// Sculpts every variant, each in four levels of detail.
    pub fn build_meshes(self) -> Vec<Mesh<SkinVertex>> {
        let Loaded { cell, rig, pieces } = self.loaded();
        let mut meshes: Vec<_> = (0..self.variant_count()).map(|_| Mesh::new()).collect();
        let mut sculpted = vec![Default::default(); pieces.len()];
        for (level, coarseness) in COARSENESS.into_iter().enumerate() {
            for (piece, sculpted) in pieces.iter().zip(&mut sculpted) {
                let (vertices, indices) = if level < SCULPTED_LEVELS {
                    *sculpted = piece.sculpt(rig, cell * coarseness);
                    sculpted.clone()
                } else {
                    weld::weld(&sculpted.0, &sculpted.1, cell * coarseness)
                };
                for (variant, mesh) in meshes.iter_mut().enumerate() {
                    if piece.variant.is_none_or(|only| only == variant) {
                        mesh.add(vertices.iter().copied(), indices.iter().copied());
                    }
                }
            }
            meshes.iter_mut().for_each(Mesh::end_level);
        }
        meshes
    }

    /// The coarsest level of detail whose triangles are no more than about `metres` across.
    pub fn lod_for_triangle_size(self, metres: f32) -> usize {
        COARSENESS[1..].partition_point(|it| it * self.loaded().cell <= metres)
    }

    /// The model at rest, ready for clips to be played on it.
    pub fn posture(self) -> Posture {
        Posture::new(&self.loaded().rig)
    }

    fn loaded(self) -> &'static Loaded {
        static LOADED: LazyLock<Vec<Loaded>> = LazyLock::new(|| Model::ALL.map(Model::load).into());
        &LOADED[self as usize]
    }

    fn load(self) -> Loaded {
        let file: ModelFile = crate::parse(match self {
            Self::Hunter => include_str!("../../data/models/hunter.toml"),
            Self::Korok => include_str!("../../data/models/korok.toml"),
            Self::Glider => include_str!("../../data/models/glider.toml"),
            Self::Pinwheel => include_str!("../../data/models/pinwheel.toml"),
            Self::Flower => include_str!("../../data/models/flower.toml"),
        });
        Loaded {
            cell: file.cell,
            rig: rig::Rig::new(&file.bones, &file.clips),
            pieces: file.pieces,
        }
    }
}

/// A name ending in `.l` stands for a pair. This is the other one's.
fn right_of(name: &str) -> Option<String> {
    name.strip_suffix(".l").map(|stem| format!("{stem}.r"))
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn every_model_sculpts_into_a_sound_mesh() {
        for mesh in Model::ALL.into_iter().flat_map(Model::build_meshes) {
            assert!(
                mesh.levels
                    .is_sorted_by(|finer, coarser| finer.len() > coarser.len())
            );
            assert!(mesh.levels[0].len() > 15 * mesh.levels[3].len() && !mesh.levels[3].is_empty());
            assert!(
                mesh.vertices
                    .iter()
                    .all(|vertex| vertex.normal.is_normalized())
            );
        }
    }

    #[test]
    fn a_korok_keeps_its_volume_as_it_breathes() {
        let root = |phase: f32| {
            let mut posture = Model::Korok.posture();
            posture.play(Clip::Breathe, phase, 1.0);
            posture.bones()[0]
        };
        let height = |phase: f32| root(phase).transform_vector3(Vec3::Y).y;
        assert!(height(0.25) > 1.03 && height(0.75) < 0.97);
        for phase in [0.1, 0.25, 0.75] {
            assert!((root(phase).determinant() - 1.0).abs() < 1e-5);
        }
    }
}
