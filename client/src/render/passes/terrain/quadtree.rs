//! Quadtree level of detail: covers the land out to the horizon in square patches, and splits each
//! in four while it is near.

use glam::{DVec2, I64Vec2, Vec3};
use korok_shaders::{CLIPMAP_LEVELS, PATCH_CELLS, SUBDIVIDED_RANGE_METRES};

use super::{
    instance::PatchInstance,
    shading::{PatchLand, PatchShading, WaterShading},
};
use crate::render::{
    frame_context::FrameContext, land::Clipmap, occlusion::Occluder, view::RenderView,
};

const COARSEST_LEVEL: usize = CLIPMAP_LEVELS - 1;
/// Land lower than this may have surf on it.
const HIGH_WATER_METRES: f32 = 0.3;
/// A patch whose cells twist by less than this is near enough to the ground with two triangles each.
const MAX_PLAIN_TWIST_METRES: f32 = 0.02;

/// A patch that is to be drawn, and its bounding box.
pub(super) struct TerrainPatch {
    pub instance: PatchInstance,
    pub kind: PatchKind,
    pub water_shading: WaterShading,
    centre: Vec3,
    half_size: Vec3,
    max_slope: f32,
}

/// What decides a patch's indices and pipeline. Patches of one kind are one instanced draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PatchKind {
    pub is_subdivided: bool,
    pub shading: PatchShading,
}

/// A square of the quadtree.
#[derive(Clone, Copy)]
struct QuadtreeNode {
    level: usize,
    /// The position from the world's origin, in patches of that level.
    position: I64Vec2,
}

/// Chooses this frame's patches, nearest first, so that hills hide what is behind them before it
/// is shaded.
pub(super) fn select_patches(context: &FrameContext, clipmap: &Clipmap) -> Vec<TerrainPatch> {
    let origin = context.origin.xz;
    let range_metres =
        |level: usize| f64::from(context.preset.lod_range_cells) * f64::from(1 << level);
    let horizon_metres = range_metres(COARSEST_LEVEL);

    let mut stack = root_nodes(origin, horizon_metres);
    let mut patches = Vec::new();
    while let Some(node) = stack.pop() {
        let distance = node.distance_from(origin);
        if node.level > 0 && distance < range_metres(node.level - 1) {
            stack.extend(node.children());
        } else if distance < horizon_metres {
            patches.push(TerrainPatch::new(node, context, clipmap));
        }
    }
    patches.sort_by_cached_key(|patch| patch.centre.with_y(0.0).length_squared() as u32);
    patches
}

/// Lists the coarsest nodes, which cover a square that reaches the horizon.
fn root_nodes(origin: DVec2, horizon_metres: f64) -> Vec<QuadtreeNode> {
    let containing = |xz: DVec2| (xz / side_metres(COARSEST_LEVEL)).floor().as_i64vec2();
    let first = containing(origin - horizon_metres);
    let last = containing(origin + horizon_metres);
    let mut nodes = Vec::new();
    for z in first.y..=last.y {
        for x in first.x..=last.x {
            nodes.push(QuadtreeNode {
                level: COARSEST_LEVEL,
                position: I64Vec2::new(x, z),
            });
        }
    }
    nodes
}

fn side_metres(level: usize) -> f64 {
    f64::from(PATCH_CELLS << level)
}

impl QuadtreeNode {
    fn corner(self) -> DVec2 {
        self.position.as_dvec2() * side_metres(self.level)
    }

    fn half_side_metres(self) -> f64 {
        side_metres(self.level) / 2.0
    }

    fn centre(self) -> DVec2 {
        self.corner() + self.half_side_metres()
    }

    /// Returns the distance from a point to the nearest part of the square.
    fn distance_from(self, point: DVec2) -> f64 {
        let to_edge = (self.centre() - point).abs() - self.half_side_metres();
        to_edge.max(DVec2::ZERO).length()
    }

    fn children(self) -> [Self; 4] {
        [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::ONE].map(|offset| Self {
            level: self.level - 1,
            position: self.position * 2 + offset,
        })
    }
}

impl TerrainPatch {
    fn new(node: QuadtreeNode, context: &FrameContext, clipmap: &Clipmap) -> Self {
        let origin = context.origin.xz;
        let distance = node.distance_from(origin);
        let bounds = clipmap.patch_bounds(node.level, node.position);
        let top = bounds.max_height;
        // The coarsest patches sink towards the horizon.
        let bottom = if node.level == COARSEST_LEVEL {
            bounds.min_height.min(HIGH_WATER_METRES)
        } else {
            bounds.min_height
        };
        let land = PatchLand {
            bounds,
            shaded_slope: clipmap.max_shaded_slope(node.level, node.position, distance as f32),
            cell_metres: (1 << node.level) as f32,
            distance_metres: distance as f32,
        };
        let corner = (node.corner() - origin.floor()).as_vec2();
        let centre = (node.centre() - origin).as_vec2();
        let half_side = node.half_side_metres() as f32;
        Self {
            instance: PatchInstance {
                corner_and_level: corner.extend(node.level as f32),
            },
            kind: PatchKind {
                is_subdivided: node.level == 0
                    && distance < SUBDIVIDED_RANGE_METRES.into()
                    && bounds.max_twist_metres > MAX_PLAIN_TWIST_METRES,
                shading: PatchShading::choose(context, &land),
            },
            water_shading: WaterShading::choose(context, &land),
            centre: Vec3::new(centre.x, (bottom + top) / 2.0, centre.y),
            half_size: Vec3::new(half_side, (top - bottom) / 2.0, half_side),
            max_slope: bounds.max_slope,
        }
    }

    pub(super) fn has_ground_in(&self, view: &RenderView) -> bool {
        view.may_see_box(self.centre, self.half_size)
    }

    pub(super) fn has_water_in(&self, view: &RenderView) -> bool {
        self.centre.y - self.half_size.y < HIGH_WATER_METRES
            && view.may_see_box(
                self.centre.with_y(0.0),
                self.half_size.with_y(HIGH_WATER_METRES),
            )
    }

    /// Returns the disc at the bottom of the bounding box, which the ground is sure to cover.
    pub(super) fn occluder(&self) -> Occluder {
        Occluder {
            centre: self.centre - Vec3::Y * self.half_size.y,
            radius: self.half_size.x,
        }
    }

    /// Land shades other land only where it slopes away more steeply than the light falls.
    pub(super) fn can_cast_shadow(&self, light_direction: Vec3) -> bool {
        self.max_slope * light_direction.with_y(0.0).length() > light_direction.y
    }
}
