//! Where the turf is worn to bare earth: along paths, and round landmarks. Also the glades in
//! which landmarks stand.

use std::ops::Range;

use glam::DVec2;
use korok_shared::{
    math::smoothstep,
    world::{Landmark, LandmarkKind, RegionCoord, Terrain, WornPath},
};

/// A path does not show on land whose texels are larger than this.
const MAX_TEXEL_METRES: f64 = 4.0;
/// Nothing is worn farther than this from a landmark's focus or a path's centre line.
const MAX_REACH_METRES: f64 = 16.0;

/// A glade gives way to the wood over these distances from a footprint.
const GLADE_EDGE_METRES: Range<f64> = 14.0..24.0;

/// The paths and landmarks that touch one square of land.
pub(super) struct WearMap {
    segments: Vec<[DVec2; 2]>,
    landmarks: Vec<Landmark>,
    texel_metres: f64,
}

impl WearMap {
    pub(super) fn new(terrain: &Terrain, middle: DVec2, half_side: f64, texel_metres: f64) -> Self {
        let mut map = Self {
            segments: Vec::new(),
            landmarks: Vec::new(),
            texel_metres,
        };
        if texel_metres > MAX_TEXEL_METRES {
            return map;
        }
        let is_near =
            |point: DVec2| (point - middle).abs().max_element() < half_side + MAX_REACH_METRES;
        for region in RegionCoord::overlapping(middle, half_side) {
            map.landmarks.extend(terrain.landmark_in(region));
            for path in terrain.paths_in(region) {
                map.segments
                    .extend(path.segments().filter(|&[from, _]| is_near(from)));
            }
        }
        map
    }

    /// How far into a landmark's glade a position is, from 0 to 1. No trees shed leaves there.
    pub(super) fn glade_at(&self, position: DVec2) -> f64 {
        let landmarks = self.landmarks.iter();
        let treeless = landmarks.filter(|landmark| landmark.kind != LandmarkKind::GiantTree);
        let distances = treeless.map(|landmark| landmark.distance_to_footprint(position));
        smoothstep(
            GLADE_EDGE_METRES.end,
            GLADE_EDGE_METRES.start,
            distances.fold(1e3, f64::min),
        )
    }

    /// How worn the turf is, from 0 to 1. It is a half at the edge of the bare earth.
    pub(super) fn at(&self, position: DVec2) -> f64 {
        let paths = self.segments.iter().map(|&segment| {
            WornPath::distance_to_segment(segment, position) - WornPath::HALF_WIDTH_METRES
        });
        let yards = self.landmarks.iter().map(|landmark| {
            landmark.focus().distance(position) - yard_radius_metres(landmark.kind)
        });
        let outside_metres = paths.chain(yards).fold(f64::MAX, f64::min);
        let blur_metres = 0.8 + 0.7 * self.texel_metres;
        smoothstep(blur_metres, -blur_metres, outside_metres)
    }
}

fn yard_radius_metres(kind: LandmarkKind) -> f64 {
    match kind {
        LandmarkKind::Arch => 2.0,
        LandmarkKind::StoneCircle => 4.5,
        _ => 7.5,
    }
}
