//! Finds the way round a landmark, up it and down again. It keeps no state, so a walker who falls
//! or is pushed aside simply asks again.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::structure::Structure;

/// A walker who is this near to a point of the way up is on it.
const ON_THE_WAY_METRES: f64 = 2.4;
/// A detour keeps this far outside the footprint.
const DETOUR_MARGIN_METRES: f64 = 1.5;
/// How far ahead a walker is sent along a detour.
const DETOUR_STRIDE_METRES: f64 = 5.0;

impl Structure {
    /// The position that a walker at `feet` should make for now, in order to reach `goal`.
    ///
    /// A goal at the lookout is reached by the way up. Any other is reached over the ground.
    pub(crate) fn next_waypoint(&self, feet: DVec3, goal: DVec3) -> DVec2 {
        let wants_to_climb = goal.distance(self.lookout()) < ON_THE_WAY_METRES;
        let point = |index: usize| (self.landmark.position + self.way_up[index]).xz();
        match self.progress_up(feet) {
            Some(index) if wants_to_climb => point((index + 1).min(self.way_up.len() - 1)),
            Some(index) if index > 0 => point(index - 1),
            _ if wants_to_climb => self.detour(feet.xz(), point(0)),
            _ => self.detour(feet.xz(), goal.xz()),
        }
    }

    /// The index of the point of the way up that a walker is at, if they are on it.
    pub(crate) fn progress_up(&self, feet: DVec3) -> Option<usize> {
        let local = feet - self.landmark.position;
        let distances = self.way_up.iter().map(|point| point.distance(local));
        distances
            .enumerate()
            .filter(|&(_, distance)| distance < ON_THE_WAY_METRES)
            .min_by(|(_, one), (_, other)| one.total_cmp(other))
            .map(|(index, _)| index)
    }

    /// Goes round the footprint by its shorter side, if the straight line would cross it.
    fn detour(&self, from: DVec2, goal: DVec2) -> DVec2 {
        let centre = self.landmark.position.xz();
        let footprint = self.landmark.kind.footprint_metres();
        let (heading, distance_to_goal) = (goal - from).normalize_and_length();
        let along = (centre - from).dot(heading);
        let nearest = from + heading * along.clamp(0.0, distance_to_goal);
        let is_clear = along <= 0.0 || nearest.distance(centre) > footprint - 0.5;
        if is_clear || goal.distance(centre) < footprint - 1.0 {
            return goal;
        }

        let (outward, distance) = (from - centre).normalize_and_length();
        let radius = footprint + DETOUR_MARGIN_METRES;
        let side = outward.perp() * outward.perp_dot(goal - centre).signum();
        // From outside the circle this is its tangent, and from inside it is a spiral outward.
        let direction = if distance > radius {
            let sine = radius / distance;
            side * sine - outward * (1.0 - sine * sine).sqrt()
        } else {
            (side + outward * (radius - distance) / 2.0).normalize()
        };
        from + direction * DETOUR_STRIDE_METRES
    }
}
