//! Records where everyone went, for the map on the results page.

use std::collections::BTreeMap;

use glam::DVec2;
use korok_shared::protocol::{PlayerId, PlayerRoute};

/// The most points in all the routes of one race, which keeps the results within one message.
const MAX_POINTS: usize = 4000;

/// Every position that this takes is an offset from the clearing.
#[derive(Default)]
pub(super) struct RouteRecorder {
    routes: BTreeMap<PlayerId, PlayerRoute>,
}

impl RouteRecorder {
    pub(super) fn add_point(&mut self, id: PlayerId, offset: DVec2) {
        let route = self.routes.entry(id).or_default();
        route.path.push(to_whole_metres(offset));
    }

    pub(super) fn add_catch(&mut self, id: PlayerId, offset: DVec2) {
        let route = self.routes.entry(id).or_default();
        route.path.push(to_whole_metres(offset));
        route.catches.push(to_whole_metres(offset));
    }

    pub(super) fn remove(&mut self, id: PlayerId) {
        self.routes.remove(&id);
    }

    /// Removes and returns a player's route, thinned to their share of the points.
    pub(super) fn take(&mut self, id: PlayerId, player_count: usize) -> PlayerRoute {
        let PlayerRoute { path, catches } = self.routes.remove(&id).unwrap_or_default();
        let stride = (path.len() * player_count).div_ceil(MAX_POINTS).max(1);
        PlayerRoute {
            path: path.into_iter().step_by(stride).collect(),
            catches,
        }
    }
}

fn to_whole_metres(offset: DVec2) -> [i16; 2] {
    offset.round().to_array().map(|metres| metres as i16)
}
