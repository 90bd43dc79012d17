//! The interface: what is laid over the world in each phase of a race.

mod captions;
mod coach;
mod guides;
mod link;
mod map;
mod news;
mod overlay;
mod pages;
mod race;
mod style;

use egui::Context;
use korok_shared::{
    protocol::{Board, Phase, PlayerId},
    session::View,
    world::World,
};

pub(crate) use coach::Coach;
use coach::Prompt;
use map::Map;
pub(crate) use news::News;
pub(crate) use overlay::Overlay;

use crate::{
    audio::Caption,
    net::Health,
    scene::{Camera, DANCE_SECONDS},
};

/// All that the interface shows in one frame.
pub(crate) struct Hud {
    pub me: PlayerId,
    pub board: Board,
    pub view: View,
    pub camera: Camera,
    pub world: World,
    pub news: Vec<String>,
    pub captions: Vec<Caption>,
    pub health: Health,
    /// The drawing delay and the corrections, if the figures are wanted.
    pub figures: Option<(f64, u64)>,
    pub advice: Option<Prompt>,
    /// Whom a spectator is following.
    pub following: Option<PlayerId>,
    /// Whether the mouse turns the view.
    pub has_pointer: bool,
    /// Why the game has ended, if the connection has.
    pub failure: Option<String>,
}

impl Hud {
    fn show(&self, context: &Context, map: &mut Map) {
        if let Some(sentence) = &self.failure {
            return pages::farewell(context, sentence);
        }
        race::name_tags(context, self);
        race::announcements(context, self);
        captions::captions(context, self);
        link::banner(context, self);
        link::figures(context, self);
        match &self.board.phase {
            Phase::Lobby => {
                race::standings(context, self);
                pages::controls(context, self);
            }
            Phase::Countdown(_) | Phase::Hunt(_) => {
                race::standings(context, self);
                race::progress(context, self);
                guides::compass(context, self);
                if self.board.is_racing(self.me) {
                    guides::sensor(context, self);
                    guides::work_ring(context, self);
                } else {
                    pages::controls(context, self);
                }
            }
            Phase::Results(outcome) => {
                let won_at = outcome.winner().map_or(f64::MIN, |(_, it)| it.scored_at.seconds());
                // The winning korok has its dance before the page covers it.
                if (-1.0..DANCE_SECONDS).contains(&(self.view.seconds - won_at)) {
                    return race::progress(context, self);
                }
                pages::victory(context, self, outcome, map);
            }
        }
        pages::prompt(context, self);
    }
}
