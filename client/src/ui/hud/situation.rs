//! What the advice to a racing player is chosen from.

use korok_shared::{
    protocol::{Contest, PlayerId},
    session::{PartyView, View},
    world::World,
};

pub(crate) struct RaceSituation<'a> {
    pub local_player: PlayerId,
    pub contest: Contest<'a>,
    pub view: &'a View,
    /// What party rules add, if the game is played by them.
    pub party: Option<&'a PartyView>,
    pub world: &'a World,
}
