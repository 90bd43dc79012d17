//! A type for each model, with enums of its bones and clips.
//!
//! Code that animates a model names bones and clips through these types, so asking for one that
//! the model lacks does not compile. A test checks that the lists here match the data files.

use super::{ClipId, ModelId};

/// A model that is known at compile time, together with its bones and its clips.
pub trait TypedModel {
    /// The same model as a run-time value.
    const MODEL: ModelId;
    /// The model's bones. Each converts to its index in the skeleton.
    type Bone: Copy + Into<usize>;
    /// The clips that the model's file defines.
    type Clip: Copy + Into<ClipId>;
}

/// Declares a [`TypedModel`] and its two enums.
///
/// Bones are listed in the order of the model's file, with each right-hand twin straight after its
/// left-hand bone.
macro_rules! typed_model {
    (
        $model:ident,
        $bones:ident { $($bone:ident),* },
        $clips:ident { $($clip:ident),* }
    ) => {
        #[doc = concat!("The [`TypedModel`] of [`ModelId::", stringify!($model), "`].")]
        #[non_exhaustive]
        pub struct $model;

        #[doc = concat!("The bones of the [`", stringify!($model), "`] model.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant is named for a bone in the model's file")]
        pub enum $bones {
            $($bone),*
        }

        #[doc = concat!("The clips of the [`", stringify!($model), "`] model.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant is named for a clip in the model's file")]
        pub enum $clips {
            $($clip),*
        }

        impl TypedModel for $model {
            const MODEL: ModelId = ModelId::$model;
            type Bone = $bones;
            type Clip = $clips;
        }

        impl From<$bones> for usize {
            fn from(bone: $bones) -> Self {
                bone as Self
            }
        }

        impl From<$clips> for ClipId {
            fn from(clip: $clips) -> Self {
                match clip {
                    $($clips::$clip => Self::$clip),*
                }
            }
        }

        #[cfg(test)]
        impl $model {
            pub(super) const BONE_NAMES: &[&str] = &[$(stringify!($bone)),*];
            pub(super) const CLIPS: &[ClipId] = &[$(ClipId::$clip),*];
        }
    };
}

typed_model! {
    Hunter,
    HunterBone {
        Root, Hips, Chest, Head, Hood, Scarf, ScarfEnd,
        ArmL, ArmR, ForearmL, ForearmR, LegL, LegR, ShinL, ShinR, Lantern
    },
    HunterClip { Idle, Run, Jump, Fall, Swim, Glide, Lift, Cheer, Climb, Tread, Surf }
}

typed_model! {
    Korok,
    KorokBone { Root, Body, Head, Twig, ArmL, ArmR, LegL, LegR },
    KorokClip { Breathe, Idle, Run, Cheer }
}

typed_model! {
    Glider,
    GliderBone { Root, Leaf },
    GliderClip { Idle }
}

typed_model! {
    Pinwheel,
    PinwheelBone { Root, Wheel },
    PinwheelClip {}
}

typed_model! {
    Flower,
    FlowerBone { Root, Head },
    FlowerClip { Idle }
}

typed_model! {
    Bird,
    BirdBone { Root, Head, WingL, WingR },
    BirdClip { Idle, Fly }
}

typed_model! {
    Fish,
    FishBone { Root, Tail },
    FishClip { Swim }
}

typed_model! {
    Grazer,
    GrazerBone { Root, Neck, ForelegL, ForelegR, HindlegL, HindlegR },
    GrazerClip { Idle, Run }
}

typed_model! {
    Playthings,
    PlaythingsBone { Root },
    PlaythingsClip {}
}

/// The variants of the [`Playthings`] model, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says what is drawn")]
pub enum Plaything {
    Mushroom,
    Stone,
    Tree,
    FruitTree,
    Stump,
    Lantern,
    Post,
    Pod,
    LeafHeap,
    Lily,
    Leaf,
    Trophy,
}
