//! The things that the renderer draws, with a module for each.
//!
//! A pass's `new` builds its pipelines and meshes. In each frame, its `prepare` culls and writes
//! buffers, and its `draw` methods then only encode commands.

pub(super) mod grass;
pub(super) mod models;
pub(super) mod particles;
pub(super) mod post;
pub(super) mod props;
pub(super) mod reflection;
pub(super) mod shadows;
pub(super) mod sky;
pub(super) mod terrain;
pub(super) mod undergrowth;
