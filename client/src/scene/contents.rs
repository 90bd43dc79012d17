//! The input of a scene: who and what there is to show, with no animation state.

use glam::DVec3;
use korok_shared::{
    protocol::{Cue, Hint, KorokId, PlayerId, Scoreboard},
    rules::Rules,
    session::{Pose, View},
};

/// The characters and cues of one frame, taken from a session or staged for a picture.
#[derive(Default)]
pub(crate) struct SceneContents {
    /// The hour of day, from 0 to 24.
    pub hour: f64,
    /// The game's clock, which all players share.
    pub game_time_seconds: f64,
    /// Each hunter, with an index into the palette's player colours. The local player is first.
    pub hunters: Vec<(PlayerId, Pose, u8)>,
    /// The koroks that are out in the open.
    pub koroks: Vec<(KorokId, Pose)>,
    pub cues: Vec<Cue<DVec3>>,
    /// The local player's hint.
    pub hint: Option<Hint>,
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
                hunters.push((id, pose, player.colour));
            }
        }
        Self {
            hour: scoreboard.hour_of_day(rules, view.seconds),
            game_time_seconds: view.seconds,
            hunters,
            koroks: view.koroks.clone(),
            cues: view.cues.clone(),
            hint: view.hint,
        }
    }

    pub(super) fn hunter_pose(&self, player: PlayerId) -> Option<&Pose> {
        let (_, pose, _) = self.hunters.iter().find(|(id, ..)| *id == player)?;
        Some(pose)
    }
}
