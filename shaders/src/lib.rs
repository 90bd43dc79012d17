//! The game's WGSL shaders, embedded in the program and named by type.
//!
//! Each shader is a type that implements [`Shader`]. Its entry points and its pipeline-overridable
//! constants are associated constants that carry that type, so a pipeline cannot be given an entry
//! point of another shader or of another stage.
//!
//! ```
//! use korok_shaders::{Shader, TerrainShader};
//!
//! let wgsl = TerrainShader::source();
//! assert!(wgsl.contains(TerrainShader::SHADOW_VERTEX.name()));
//! ```
//!
//! WGSL has no includes, so a line `#include name` brings in `wgsl/common/name.wgsl`, once. Every
//! shader also starts with the constants that it shares with Rust and with the palette, so that
//! each number has one home.

mod catalogue;
mod compat;
mod constants;
mod preprocess;
mod shader;

pub use catalogue::*;
pub use compat::*;
pub use constants::*;
pub use shader::{ComputeEntry, FragmentEntry, Override, Shader, VertexEntry, WorldShader};
