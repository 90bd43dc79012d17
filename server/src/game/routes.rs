//! Records where everyone went, for the map on the results page.

use std::collections::BTreeMap;

use glam::DVec2;
use korok_shared::protocol::{PlayerId, PlayerRoute};

/// In all the routes of one race together, which keeps the results within one message.
const MAX_POINTS: usize = 4000;

#[derive(Default)]
pub(super) struct Routes {
    routes: BTreeMap<PlayerId, PlayerRoute>,
}

impl Routes {
    /// `offset` is from the clearing.
    pub(super) fn passed(&mut self, id: PlayerId, offset: DVec2) {
        self.routes
            .entry(id)
            .or_default()
            .path
            .push(rounded(offset));
    }

    pub(super) fn caught(&mut self, id: PlayerId, offset: DVec2) {
        self.passed(id, offset);
        self.routes
            .entry(id)
            .or_default()
            .catches
            .push(rounded(offset));
    }

    pub(super) fn forget(&mut self, id: PlayerId) {
        self.routes.remove(&id);
    }

    /// A player's route, thinned to their share among `players`.
    pub(super) fn take(&mut self, id: PlayerId, players: usize) -> PlayerRoute {
        let PlayerRoute { path, catches } = self.routes.remove(&id).unwrap_or_default();
        let stride = (path.len() * players).div_ceil(MAX_POINTS).max(1);
        PlayerRoute {
            path: path.into_iter().step_by(stride).collect(),
            catches,
        }
    }
}

fn rounded(offset: DVec2) -> [i16; 2] {
    offset.round().to_array().map(|metres| metres as i16)
}
