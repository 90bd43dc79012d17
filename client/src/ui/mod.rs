//! The interface: what is laid over the world in each phase of a race.

mod news;
mod overlay;
mod pages;
mod race;
mod style;

use egui::Context;
use korok_shared::{
    protocol::{Board, Phase, PlayerId},
    session::View,
};

pub(crate) use news::News;
pub(crate) use overlay::Overlay;

use crate::scene::Camera;

/// All that the interface shows in one frame.
pub(crate) struct Hud {
    pub me: PlayerId,
    pub board: Board,
    pub view: View,
    pub camera: Camera,
    pub news: Vec<String>,
    /// Whether the mouse turns the view.
    pub has_pointer: bool,
    /// Why the game has ended, if the connection has.
    pub failure: Option<String>,
}

impl Hud {
    fn show(&self, context: &Context) {
        if let Some(sentence) = &self.failure {
            return pages::farewell(context, sentence);
        }
        race::name_tags(context, self);
        race::announcements(context, self);
        match &self.board.phase {
            Phase::Lobby => {
                race::standings(context, self);
                pages::controls(context, self);
            }
            Phase::Countdown(_) | Phase::Hunt(_) => {
                race::standings(context, self);
                race::progress(context, self);
            }
            Phase::Results(outcome) => pages::victory(context, self, outcome),
        }
        pages::prompt(context, self);
    }
}
