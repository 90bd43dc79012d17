//! Landmarks: the large, named places of a world.
//!
//! The world is divided into square regions, and each holds at most one landmark (`site`). Worn
//! paths join those of neighbouring regions (`path`). A landmark's [`Structure`] is built from
//! convex solids and tapered capsules, which movement collides with and the client turns into
//! meshes. Landmarks stand on the land, and never change its heights.

mod builder;
mod convex;
mod kinds;
mod name;
mod navigation;
mod outcrop;
mod path;
mod queries;
mod site;
mod stair;
mod structure;
#[cfg(test)]
mod tests;

pub use convex::Convex;
pub use structure::{Cascade, FoliageMass, Joint, Material, Sails, Shape, Solid, Structure};

use super::landmark_site::{Landmark, LandmarkKind};
