//! Skeletons, and the clips that move them.
//!
//! Each track of a clip is a sine wave on one bone. Clips therefore loop, need no key frames, and
//! blend by plain addition.

use std::{collections::BTreeMap, f32::consts::TAU};

use glam::{EulerRot, Mat4, Quat, Vec3};
use serde::Deserialize;

use super::right_of;

/// What a model can be doing. A model that lacks a clip ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Clip {
    Breathe,
    Idle,
    Run,
    Jump,
    Fall,
    Swim,
    Glide,
    Lift,
    Cheer,
}

/// The ways that a bone moves.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoneChannel {
    /// Degrees about X: a limb swings forward, a head tips back.
    Pitch,
    /// Degrees about Y, to the left.
    Yaw,
    /// Degrees about Z.
    Roll,
    /// Metres upward.
    Rise,
    /// A share of its height gained, and girth lost to match.
    Stretch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoneEntry {
    name: String,
    parent: Option<String>,
    at: Vec3,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TrackEntry {
    bone: String,
    r#move: BoneChannel,
    #[serde(default)]
    rest: f32,
    #[serde(default)]
    swing: f32,
    /// Swings in one loop of the clip.
    beats: Option<f32>,
    #[serde(default)]
    phase: f32,
    /// The right side swings half a beat after the left.
    #[serde(default)]
    alternate: bool,
    /// The right side does not follow at all.
    #[serde(default)]
    one_side: bool,
}

pub(super) struct Rig {
    /// Parents come before their children.
    bones: Vec<Bone>,
    clips: BTreeMap<Clip, Vec<(usize, TrackEntry)>>,
}

struct Bone {
    name: String,
    parent: Option<usize>,
    pivot: Vec3,
}

impl Rig {
    pub(super) fn new(bones: &[BoneEntry], clips: &BTreeMap<Clip, Vec<TrackEntry>>) -> Self {
        let mut rig = Self {
            bones: Vec::new(),
            clips: BTreeMap::new(),
        };
        for entry in bones {
            let parent = entry.parent.as_deref();
            let left = parent.map(|name| rig.bone(name));
            rig.bones.push(Bone {
                name: entry.name.clone(),
                parent: left,
                pivot: entry.at,
            });
            if let Some(name) = right_of(&entry.name) {
                let parent = parent
                    .and_then(right_of)
                    .map(|name| rig.bone(&name))
                    .or(left);
                rig.bones.push(Bone {
                    name,
                    parent,
                    pivot: entry.at.with_x(-entry.at.x),
                });
            }
        }
        for (&clip, tracks) in clips {
            let both_sides = tracks
                .iter()
                .flat_map(|it| [Some(it.clone()), it.mirrored()])
                .flatten();
            let tracks = both_sides
                .map(|track| (rig.bone(&track.bone), track))
                .collect();
            rig.clips.insert(clip, tracks);
        }
        rig
    }

    pub(super) fn bone(&self, name: &str) -> usize {
        let found = self.bones.iter().position(|bone| bone.name == name);
        found.unwrap_or_else(|| panic!("a model file is wrong: there is no bone {name}"))
    }
}

impl TrackEntry {
    fn mirrored(&self) -> Option<Self> {
        let sign = if matches!(self.r#move, BoneChannel::Yaw | BoneChannel::Roll) {
            -1.0
        } else {
            1.0
        };
        Some(Self {
            bone: right_of(&self.bone).filter(|_| !self.one_side)?,
            rest: self.rest * sign,
            swing: self.swing * sign,
            phase: self.phase + if self.alternate { 0.5 } else { 0.0 },
            ..*self
        })
    }
}

/// A model's bones, as clips and nudges have moved them.
pub struct Posture {
    rig: &'static Rig,
    /// For each bone, the amount of each [`Move`].
    amounts: Vec<[f32; 5]>,
}

impl Posture {
    pub(super) fn new(rig: &'static Rig) -> Self {
        Self {
            rig,
            amounts: vec![[0.0; 5]; rig.bones.len()],
        }
    }

    /// Adds `weight` of a clip, `phase` loops after its start.
    pub fn play(&mut self, clip: Clip, phase: f32, weight: f32) {
        for (bone, track) in self.rig.clips.get(&clip).into_iter().flatten() {
            let wave = ((phase * track.beats.unwrap_or(1.0) + track.phase) * TAU).sin();
            self.amounts[*bone][track.r#move as usize] +=
                (track.rest + track.swing * wave) * weight;
        }
    }

    /// Moves one bone on top of the clips. The model must have it.
    pub fn nudge(&mut self, bone: &str, how: BoneChannel, amount: f32) {
        self.amounts[self.rig.bone(bone)][how as usize] += amount;
    }

    /// For each bone, the matrix that takes its vertices from rest to this posture.
    pub fn bones(&self) -> Vec<Mat4> {
        let mut matrices: Vec<Mat4> = Vec::with_capacity(self.amounts.len());
        for (bone, &[pitch, yaw, roll, rise, stretch]) in self.rig.bones.iter().zip(&self.amounts) {
            let [pitch, yaw, roll] = [pitch, yaw, roll].map(f32::to_radians);
            let girth = (1.0 + stretch).sqrt().recip();
            let local = Mat4::from_scale_rotation_translation(
                Vec3::new(girth, 1.0 + stretch, girth),
                Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
                bone.pivot + Vec3::Y * rise,
            ) * Mat4::from_translation(-bone.pivot);
            matrices.push(bone.parent.map_or(local, |parent| matrices[parent] * local));
        }
        matrices
    }
}
