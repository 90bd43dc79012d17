//! The input of a scene: who and what there is to show, with no animation state.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use korok_assets::album::AlbumKorok;
use korok_shared::{
    climate::{Season, Weather},
    protocol::{Cue, Hint, KorokId, Outfit, PlayerId, Scoreboard, matches::Disguise},
    rules::Rules,
    session::{HideView, PartyView, Pose, View},
    world::{Booster, Prop},
};

/// A hider who is farther than this from their disguise has left it, and the news is on its way.
const WORN_METRES: f64 = 0.5;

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
    pub hide_and_seek: Option<HideContents>,
    /// The koroks that have turned out to be ones of the album, and so wear its masks.
    pub named_koroks: Vec<(KorokId, &'static AlbumKorok)>,
    /// Where the ghost of another run is. Its hunter is among the rest.
    pub ghost: Option<DVec3>,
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

/// What there is to show of a round of hide-and-seek.
pub(crate) struct HideContents {
    /// The hiders who are in the open.
    pub hiders: Vec<SceneHunter>,
    pub disguises: Vec<Prop>,
    /// The middle and the radius of the arena, if its edge is to be drawn.
    pub arena: Option<(DVec2, f64)>,
}

impl HideContents {
    /// Takes the hiders out of a scene's hunters.
    pub(crate) fn take_from(
        contents: &mut SceneContents,
        is_hider: impl Fn(PlayerId) -> bool,
        hide: &HideView,
        arena: Option<(DVec2, f64)>,
    ) -> Self {
        let mut hiders: Vec<_> = contents
            .hunters
            .extract_if(.., |hunter| is_hider(hunter.id))
            .collect();
        let mut disguises = Vec::new();
        for &Disguise { prop, wearer } in hide.disguises.values() {
            match hiders.iter().position(|hider| Some(hider.id) == wearer) {
                Some(index)
                    if hiders[index].pose.position.distance(prop.position) > WORN_METRES =>
                {
                    continue;
                }
                Some(index) => drop(hiders.swap_remove(index)),
                None => {}
            }
            disguises.push(prop);
        }
        Self {
            hiders,
            disguises,
            arena,
        }
    }
}
