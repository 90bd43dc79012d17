//! Describes the game to a recorder of replays.

use std::collections::BTreeMap;

use korok_shared::{
    climate::Season,
    protocol::{Outfit, PlayerId},
    replay::{Observation, RoundContext, Standing},
    session::Pose,
};

use super::Game;

/// A korok is recorded while a player is within this distance of it.
const RECORDED_METRES: f64 = 90.0;

impl Game {
    pub(crate) fn outfits(&self) -> BTreeMap<PlayerId, Outfit> {
        let avatars = self.avatars.iter();
        avatars
            .filter_map(|(id, avatar)| Some((*id, avatar.outfit?)))
            .collect()
    }

    pub(crate) fn round_context<'a>(
        &'a self,
        outfits: &'a BTreeMap<PlayerId, Outfit>,
    ) -> RoundContext<'a> {
        RoundContext {
            seed: self.world.seed(),
            season: self
                .shown_season
                .unwrap_or_else(|| Season::of_seed(self.world.seed())),
            rules: &self.rules,
            contest: self.contest(),
            outfits,
        }
    }

    pub(crate) fn observe(&self) -> Observation {
        let players: Vec<_> = self
            .hunters()
            .map(|(id, avatar)| {
                (
                    id,
                    Pose {
                        stance: avatar.body.stance,
                        ..Pose::standing(avatar.body.position, avatar.look.yaw())
                    },
                )
            })
            .collect();
        let beacons = self
            .party
            .beacons
            .iter()
            .map(|(id, beacon)| Standing::Beacon(*id, *beacon));
        let disguises = self
            .disguises(true)
            .into_iter()
            .map(|(id, disguise)| Standing::Disguise(id, disguise));
        let mut standing: Vec<_> = beacons.chain(disguises).collect();
        let mut koroks = Vec::new();
        for korok in self.koroks() {
            let position = korok.position();
            if players
                .iter()
                .all(|(_, pose)| pose.position.distance(position) > RECORDED_METRES)
            {
                continue;
            }
            match korok.visible_yaw() {
                Some(yaw) => koroks.push((korok.id, Pose::standing(position, yaw))),
                None => standing.extend(
                    korok
                        .cue()
                        .map(Standing::Cue)
                        .or_else(|| korok.puzzle().map(Standing::Puzzle)),
                ),
            }
        }
        Observation {
            players,
            koroks,
            standing,
        }
    }
}
