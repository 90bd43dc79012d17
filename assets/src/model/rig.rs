//! Skeletons, and the procedural animation clips that move them.
//!
//! Each track of a clip is a sine wave on one channel of one bone. Clips therefore loop, need no
//! key frames, and blend by plain addition.

use std::{collections::BTreeMap, f32::consts::TAU};

use glam::Vec3;
use serde::Deserialize;

use super::{mirrored_bone_name, mirrored_point};

/// A model's skeleton and clips, with left-hand bones and tracks mirrored onto the right.
pub(super) struct Rig {
    /// The skeleton, in which parents come before their children.
    pub bones: Vec<Bone>,
    /// The tracks of each clip, each paired with the index of the bone that it moves.
    pub clips: BTreeMap<ClipId, Vec<(usize, AnimationTrack)>>,
}

pub(super) struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// The point that the bone turns about, in the model's space at rest.
    pub pivot: Vec3,
}

/// The names that a model's file may give to its animation clips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each name says what the clip shows")]
#[non_exhaustive]
pub enum ClipId {
    Breathe,
    Idle,
    Run,
    Jump,
    Fall,
    Swim,
    Glide,
    Lift,
    Cheer,
    Climb,
    Tread,
    Fly,
    /// Riding the leaf downhill.
    Surf,
}

/// One of the ways in which a bone can be animated.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoneChannel {
    /// Rotation about X, in degrees. A positive pitch swings a limb forward or tips a head back.
    Pitch,
    /// Rotation about Y, in degrees to the left.
    Yaw,
    /// Rotation about Z, in degrees.
    Roll,
    /// Upward translation, in metres.
    Rise,
    /// The fraction of its height that the bone gains. It narrows to keep its volume.
    Stretch,
}

/// A bone as a model's file writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoneEntry {
    name: String,
    parent: Option<String>,
    #[serde(rename = "at")]
    pivot: Vec3,
}

/// A sine wave on one channel of one bone.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AnimationTrack {
    bone: String,
    #[serde(rename = "move")]
    pub channel: BoneChannel,
    /// The value that the wave swings about.
    #[serde(default, rename = "rest")]
    mean: f32,
    #[serde(default, rename = "swing")]
    amplitude: f32,
    /// How many cycles the wave makes in one loop of the clip. The default is one.
    #[serde(rename = "beats")]
    cycles_per_loop: Option<f32>,
    /// Where the wave starts, in cycles.
    #[serde(default)]
    phase: f32,
    /// Whether the right side swings half a cycle after the left.
    #[serde(default)]
    alternate: bool,
    /// Whether the track is left off the right side.
    #[serde(default)]
    one_side: bool,
}

impl Rig {
    pub(super) fn new(bones: &[BoneEntry], clips: &BTreeMap<ClipId, Vec<AnimationTrack>>) -> Self {
        let mut rig = Self {
            bones: Vec::new(),
            clips: BTreeMap::new(),
        };
        for entry in bones {
            rig.add_bone_and_twin(entry);
        }
        for (&clip, tracks) in clips {
            rig.add_clip(clip, tracks);
        }
        rig
    }

    /// The index of the bone with this name. Panics if there is none.
    pub(super) fn bone_index(&self, name: &str) -> usize {
        let index = self.bones.iter().position(|bone| bone.name == name);
        index.unwrap_or_else(|| panic!("a model file is wrong: there is no bone {name}"))
    }

    fn add_bone_and_twin(&mut self, entry: &BoneEntry) {
        let parent_name = entry.parent.as_deref();
        let parent = parent_name.map(|name| self.bone_index(name));
        self.bones.push(Bone {
            name: entry.name.clone(),
            parent,
            pivot: entry.pivot,
        });
        if let Some(twin_name) = mirrored_bone_name(&entry.name) {
            let parents_twin = parent_name
                .and_then(mirrored_bone_name)
                .map(|name| self.bone_index(&name));
            self.bones.push(Bone {
                name: twin_name,
                parent: parents_twin.or(parent),
                pivot: mirrored_point(entry.pivot),
            });
        }
    }

    fn add_clip(&mut self, clip: ClipId, tracks: &[AnimationTrack]) {
        let mut both_sides = Vec::new();
        for track in tracks {
            both_sides.push((self.bone_index(&track.bone), track.clone()));
            if let Some(twin) = track.mirrored() {
                both_sides.push((self.bone_index(&twin.bone), twin));
            }
        }
        self.clips.insert(clip, both_sides);
    }
}

impl AnimationTrack {
    /// The track's value, `clip_phase` loops after the start of its clip.
    pub(super) fn sample(&self, clip_phase: f32) -> f32 {
        let cycles = clip_phase * self.cycles_per_loop.unwrap_or(1.0) + self.phase;
        self.mean + self.amplitude * (cycles * TAU).sin()
    }

    /// The same motion on the right side, if this track moves a left-hand bone.
    fn mirrored(&self) -> Option<Self> {
        if self.one_side {
            return None;
        }
        let sign = match self.channel {
            BoneChannel::Yaw | BoneChannel::Roll => -1.0,
            BoneChannel::Pitch | BoneChannel::Rise | BoneChannel::Stretch => 1.0,
        };
        let phase_shift = if self.alternate { 0.5 } else { 0.0 };
        Some(Self {
            bone: mirrored_bone_name(&self.bone)?,
            mean: self.mean * sign,
            amplitude: self.amplitude * sign,
            phase: self.phase + phase_shift,
            ..*self
        })
    }
}
