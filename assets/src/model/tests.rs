//! Tests of the model files, their meshes and their types.

use std::collections::BTreeSet;

use glam::Vec3;
use korok_shared::protocol::{Cloak, Hat};

use super::*;

/// The bones and the clips that `typed.rs` declares for a model.
fn declared(model: ModelId) -> (&'static [&'static str], &'static [ClipId]) {
    match model {
        ModelId::Hunter => (Hunter::BONE_NAMES, Hunter::CLIPS),
        ModelId::Korok => (Korok::BONE_NAMES, Korok::CLIPS),
        ModelId::Glider => (Glider::BONE_NAMES, Glider::CLIPS),
        ModelId::Pinwheel => (Pinwheel::BONE_NAMES, Pinwheel::CLIPS),
        ModelId::Flower => (Flower::BONE_NAMES, Flower::CLIPS),
        ModelId::Hat | ModelId::Cloak => (Hunter::BONE_NAMES, &[]),
        ModelId::Bird => (Bird::BONE_NAMES, Bird::CLIPS),
        ModelId::Fish => (Fish::BONE_NAMES, Fish::CLIPS),
        ModelId::Grazer => (Grazer::BONE_NAMES, Grazer::CLIPS),
        ModelId::Playthings => (Playthings::BONE_NAMES, Playthings::CLIPS),
    }
}

#[test]
fn each_bone_enum_lists_the_bones_of_its_file_in_order() {
    // This makes `ArmL` equal to `arm.l`, and `ScarfEnd` equal to `scarf_end`.
    let normalise = |name: &str| name.replace(['.', '_'], "").to_lowercase();
    for &model in ModelId::ALL {
        let (names, _) = declared(model);
        let in_enum: Vec<_> = names.iter().map(|name| normalise(name)).collect();
        let bones = &model.data().rig.bones;
        let in_file: Vec<_> = bones.iter().map(|bone| normalise(&bone.name)).collect();
        assert_eq!(in_enum, in_file, "{model:?}");
    }
}

#[test]
fn each_clip_enum_lists_the_clips_of_its_file() {
    for &model in ModelId::ALL {
        let (_, clips) = declared(model);
        let in_enum: BTreeSet<_> = clips.iter().collect();
        let in_file: BTreeSet<_> = model.data().rig.clips.keys().collect();
        assert_eq!(in_enum, in_file, "{model:?}");
    }
}

#[test]
fn every_mesh_has_unit_normals_and_levels_of_detail_that_shrink() {
    for mesh in ModelId::ALL.iter().copied().flat_map(ModelId::build_meshes) {
        let lods = &mesh.levels;
        assert!(lods.is_sorted_by(|finer, coarser| finer.len() > coarser.len()));
        assert!(lods[0].len() > 15 * lods[3].len());
        assert!(!lods[3].is_empty());
        for vertex in &mesh.vertices {
            assert!(vertex.normal.is_normalized());
        }
    }
}

#[test]
fn a_korok_keeps_its_volume_as_it_breathes() {
    let root_matrix = |phase: f32| {
        let mut pose = SkeletonPose::<Korok>::rest();
        pose.add_clip(KorokClip::Breathe, phase, 1.0);
        pose.bone_matrices()[usize::from(KorokBone::Root)]
    };
    let height = |phase: f32| root_matrix(phase).transform_vector3(Vec3::Y).y;
    assert!(height(0.25) > 1.03);
    assert!(height(0.75) < 0.97);
    for phase in [0.1, 0.25, 0.75] {
        assert!((root_matrix(phase).determinant() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn every_hat_cloak_and_plaything_has_a_mesh() {
    assert_eq!(ModelId::Hat.variant_count(), Hat::ALL.len());
    assert_eq!(ModelId::Cloak.variant_count(), Cloak::ALL.len());
    assert_eq!(
        ModelId::Playthings.variant_count(),
        Plaything::Trophy as usize + 1
    );
}
