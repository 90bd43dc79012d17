//! The types that stand for a shader, its entry points and its overridable constants.

use std::marker::PhantomData;

use crate::preprocess;

/// One file of the `wgsl` folder.
pub trait Shader: Copy {
    /// The file's name, without its extension.
    const NAME: &'static str;
    /// The file's text, before its includes and the shared constants are added.
    const RAW_TEXT: &'static str;

    /// Returns the complete WGSL, ready to compile.
    fn source() -> String {
        preprocess::complete_source(Self::RAW_TEXT)
    }
}

/// A shader that includes `common/globals.wgsl`, and so uses the two shared bind groups.
pub trait WorldShader: Shader {
    /// Whether to take fewer samples of every texture, for a CPU that does a GPU's work.
    const REDUCED_SAMPLING: Override<Self> = Override::new("REDUCED_SAMPLING");
    /// Whether to leave out what cannot be seen from afar.
    const IS_FAR: Override<Self> = Override::new("IS_FAR");
}

/// Defines a type that wraps the name of something in the shader `S`.
macro_rules! typed_name {
    ($(#[$doc:meta])* $kind:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $kind<S> {
            name: &'static str,
            shader: PhantomData<S>,
        }

        impl<S> $kind<S> {
            pub(crate) const fn new(name: &'static str) -> Self {
                Self {
                    name,
                    shader: PhantomData,
                }
            }

            /// Returns the identifier that the WGSL uses.
            pub const fn name(&self) -> &'static str {
                self.name
            }
        }
    };
}

typed_name! {
    /// A `@vertex` function of the shader `S`.
    VertexEntry
}

typed_name! {
    /// A `@fragment` function of the shader `S`.
    FragmentEntry
}

typed_name! {
    /// A `@compute` function of the shader `S`.
    ComputeEntry
}

typed_name! {
    /// A `bool` pipeline-overridable constant of the shader `S`.
    Override
}
