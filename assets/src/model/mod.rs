//! Skinned models, built from the files in `data/models/`.
//!
//! A model is a skeleton, a few pieces sculpted from signed distance fields, and animation clips
//! that move the bones. [`ModelId`] builds the meshes, and [`SkeletonPose`] animates them.

mod pose;
mod rig;
mod sculpt;
mod shape;
mod simplify;
#[cfg(test)]
mod tests;
mod typed;

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

pub use crate::compat::model::*;
pub use pose::SkeletonPose;
pub(crate) use pose::UntypedPose;
pub use rig::{BoneChannel, ClipId};
pub use sculpt::{SkinVertex, SurfaceFinish};
pub use typed::{
    Bird, BirdBone, BirdClip, Fish, FishBone, FishClip, Flower, FlowerBone, FlowerClip, Glider,
    GliderBone, GliderClip, Grazer, GrazerBone, GrazerClip, Hunter, HunterBone, HunterClip, Korok,
    KorokBone, KorokClip, Pinwheel, PinwheelBone, PinwheelClip, Plaything, Playthings,
    PlaythingsBone, PlaythingsClip, TypedModel,
};

use crate::mesh::Mesh;
use rig::{AnimationTrack, BoneEntry, Rig};
use sculpt::{ModelPiece, ModelPieceMesh};

/// The grid cell size of each level of detail (LOD), as a multiple of the model file's `cell`.
const LOD_CELL_SCALES: [f32; 4] = [1.0, 2.3, 5.5, 14.0];
/// How many of the LODs are sculpted. The rest are simplified from the last sculpted one.
const SCULPTED_LODS: usize = 2;

/// Identifies a model at run time. Each model that is posed has a [`TypedModel`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ModelId {
    /// A player's character.
    Hunter,
    /// A forest spirit, with a variant for each mask.
    Korok,
    /// The leaf that a hunter glides under.
    Glider,
    /// The cue on a summit.
    Pinwheel,
    /// The cue of a trail.
    Flower,
    /// What a hunter wears on their head, with a variant for each hat. It takes the hunter's pose.
    Hat,
    /// What a hunter wears on their back, with a variant for each cloak. It takes that pose too.
    Cloak,
    /// A small bird.
    Bird,
    /// A lake fish.
    Fish,
    /// A rabbit and a deer, as two variants of one skeleton.
    Grazer,
    /// The parts of puzzles, and the giant mushroom, with a variant for each [`Plaything`].
    Playthings,
}

/// A model's file as it is written. `docs/art.md` explains the format.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    #[serde(rename = "cell")]
    cell_metres: f32,
    bones: Vec<BoneEntry>,
    pieces: Vec<ModelPiece>,
    #[serde(default)]
    clips: BTreeMap<ClipId, Vec<AnimationTrack>>,
}

/// A model's file with its skeleton and clips resolved.
struct ModelData {
    /// The cell size of the grid that the finest LOD is sculpted on.
    cell_metres: f32,
    rig: Rig,
    pieces: Vec<ModelPiece>,
}

impl ModelId {
    /// Every model, in order of declaration.
    pub const ALL: &[Self] = &[
        Self::Hunter,
        Self::Korok,
        Self::Glider,
        Self::Pinwheel,
        Self::Flower,
        Self::Hat,
        Self::Cloak,
        Self::Bird,
        Self::Fish,
        Self::Grazer,
        Self::Playthings,
    ];

    /// How many variants the model has.
    pub fn variant_count(self) -> usize {
        let variants = self.data().pieces.iter().filter_map(|piece| piece.variant);
        variants.max().map_or(1, |last| last + 1)
    }

    /// Builds a mesh for each variant, with four levels of detail in each mesh.
    pub fn build_meshes(self) -> Vec<Mesh<SkinVertex>> {
        let data = self.data();
        let mut meshes: Vec<_> = (0..self.variant_count()).map(|_| Mesh::new()).collect();
        let mut last_sculpted = vec![ModelPieceMesh::default(); data.pieces.len()];
        for (lod, cell_scale) in LOD_CELL_SCALES.into_iter().enumerate() {
            let cell_metres = data.cell_metres * cell_scale;
            for (piece, sculpted) in data.pieces.iter().zip(&mut last_sculpted) {
                let ModelPieceMesh { vertices, indices } = if lod < SCULPTED_LODS {
                    *sculpted = piece.sculpt(&data.rig, cell_metres);
                    sculpted.clone()
                } else {
                    simplify::cluster_vertices(sculpted, cell_metres)
                };
                for (variant, mesh) in meshes.iter_mut().enumerate() {
                    if piece.variant.is_none_or(|only| only == variant) {
                        mesh.add(vertices.iter().copied(), indices.iter().copied());
                    }
                }
            }
            for mesh in &mut meshes {
                mesh.end_level();
            }
        }
        meshes
    }

    /// The coarsest level of detail whose triangles are no more than about `metres` across.
    pub fn lod_for_triangle_size(self, metres: f32) -> usize {
        let cell_metres = self.data().cell_metres;
        LOD_CELL_SCALES[1..].partition_point(|scale| scale * cell_metres <= metres)
    }

    fn data(self) -> &'static ModelData {
        static DATA: LazyLock<Vec<ModelData>> =
            LazyLock::new(|| ModelId::ALL.iter().map(|model| model.load()).collect());
        &DATA[self as usize]
    }

    fn load(self) -> ModelData {
        /// Joins the texts of some model files.
        macro_rules! text_of {
            ($($name:literal),+) => {
                concat!($(include_str!(concat!("../../data/models/", $name, ".toml"))),+)
            };
        }
        let file: ModelFile = crate::parse(match self {
            Self::Hunter => text_of!("hunter_skeleton", "hunter"),
            Self::Korok => text_of!("korok"),
            Self::Glider => text_of!("glider"),
            Self::Pinwheel => text_of!("pinwheel"),
            Self::Flower => text_of!("flower"),
            Self::Hat => text_of!("hunter_skeleton", "hats"),
            Self::Cloak => text_of!("hunter_skeleton", "cloaks"),
            Self::Bird => text_of!("bird"),
            Self::Fish => text_of!("fish"),
            Self::Grazer => text_of!("grazer"),
            Self::Playthings => text_of!("playthings"),
        });
        ModelData {
            cell_metres: file.cell_metres,
            rig: Rig::new(&file.bones, &file.clips),
            pieces: file.pieces,
        }
    }
}

/// The name of the right-hand twin of a bone whose name ends in `.l`. Other bones have no twin.
fn mirrored_bone_name(name: &str) -> Option<String> {
    name.strip_suffix(".l").map(|stem| format!("{stem}.r"))
}

/// Reflects a point from one side of a model to the other.
fn mirrored_point(point: glam::Vec3) -> glam::Vec3 {
    point.with_x(-point.x)
}
