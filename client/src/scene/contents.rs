//! The input of a scene: who and what there is to show, with no animation state.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_shared::{
    climate::{Season, Weather},
    protocol::{Cue, Hint, KorokId, Outfit, PlayerId, Scoreboard},
    rules::Rules,
    session::{PartyView, Pose, View},
    world::Booster,
};

/// The characters and cues of one frame, taken from a session or staged for a picture.
#[derive(Default)]
pub(crate) struct SceneContents {
    /// The hour of day, from 0 to 24.
    pub hour: f64,
    pub season: Season,
    pub weather: Weather,
    /// The game's clock, which all players share.
    pub game_time_seconds: f64,
    /// The players' characters. The local player's is first.
    pub hunters: Vec<SceneHunter>,
    /// The koroks that are out in the open.
    pub koroks: Vec<(KorokId, Pose)>,
    pub cues: Vec<Cue<DVec3>>,
    /// The local player's hint.
    pub hint: Option<Hint>,
    /// The puzzles, beacons, gusts and followers. There are none under classic rules.
    pub party: PartyView,
    pub boosters: Vec<Booster>,
    /// The koroks that cheer in front of a podium.
    pub podium_koroks: Vec<(KorokId, Pose)>,
    /// Whether the local player's speed is shown by streaks in the air.
    pub shows_speed: bool,
}

/// One player's character in a scene.
pub(crate) struct SceneHunter {
    pub id: PlayerId,
    pub pose: Pose,
    /// An index into the palette's player colours.
    pub colour: u8,
    pub outfit: Outfit,
}

impl SceneHunter {
    /// A hunter in the outfit that goes with their colour.
    pub(crate) fn new(id: PlayerId, pose: Pose, colour: u8) -> Self {
        Self {
            id,
            pose,
            colour,
            outfit: Outfit::for_colour(colour),
        }
    }
}

impl SceneContents {
    /// Collects what a session's view shows. Players who are not on the scoreboard are left out.
    pub(crate) fn from_view(
        scoreboard: &Scoreboard,
        rules: &Rules,
        local_player: (PlayerId, Pose),
        view: &View,
    ) -> Self {
        let mut hunters = Vec::new();
        for &(id, pose) in std::iter::once(&local_player).chain(&view.players) {
            if let Some(player) = scoreboard.players.get(&id) {
                hunters.push(SceneHunter::new(id, pose, player.colour));
            }
        }
        Self {
            hour: scoreboard.hour_of_day(rules, view.seconds),
            game_time_seconds: view.seconds,
            hunters,
            koroks: view.koroks.clone(),
            cues: view.cues.clone(),
            hint: view.hint,
            ..Self::default()
        }
    }

    /// Puts the outfits that players have chosen in place of those of their colours.
    pub(crate) fn dress(&mut self, outfits: &BTreeMap<PlayerId, Outfit>) {
        for hunter in &mut self.hunters {
            if let Some(&outfit) = outfits.get(&hunter.id) {
                hunter.outfit = outfit;
            }
        }
    }

    pub(super) fn hunter_pose(&self, player: PlayerId) -> Option<&Pose> {
        let hunter = self.hunters.iter().find(|hunter| hunter.id == player)?;
        Some(&hunter.pose)
    }
}
