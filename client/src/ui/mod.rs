//! The interface: what is laid over the world in a game, and the pages of the menu.
//!
//! It draws what it is given, and changes nothing outside itself but the settings. Whatever else
//! the player asks for comes back as a [`Wish`].

mod bidi;
mod captions;
mod coach;
mod desk;
mod figures;
mod fitting;
mod guides;
mod invite;
mod labels;
mod link;
mod lobby;
mod map;
mod menu;
mod news;
mod placement;
mod prompts;
mod race;
mod results;
mod style;
mod talk;
mod text_field;
mod widgets;

use egui::{Align2, Context, Sense, Ui, vec2};
use korok_shared::{
    protocol::{Command, PlayerId, PlayerRole, RaceOutcome, RacePhase, Scoreboard, ServerAddress},
    session::View,
    world::World,
};

pub(crate) use coach::Coach;
use coach::Prompt;
pub(crate) use desk::Desk;
pub(crate) use figures::FrameStats;
pub(crate) use invite::Hosting;
pub(crate) use menu::{Menu, Page, Trouble};
pub(crate) use news::News;
pub(crate) use style::install_theme;

use crate::{
    app::GameRequest,
    audio::Caption,
    input::ActionLabels,
    net::NetStats,
    scene::{Camera, DANCE_SECONDS},
};

/// What the player has asked for.
pub(crate) enum Wish {
    Open(Box<Page>),
    OpenJoin,
    Back,
    Go(GameRequest),
    /// Go, and take the certificate that the server shows for its own from now on.
    Trust(GameRequest),
    Leave,
    Quit,
    Ask(Command),
    /// Give the mouse to the view.
    Look,
    OpenPort(bool),
    PublicAddress(Option<ServerAddress>),
}

/// Whom a game is with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Solo,
    Explore,
    Friends,
}

/// All that the interface shows of a game in one frame.
pub(crate) struct Hud {
    pub me: PlayerId,
    pub mode: Mode,
    pub board: Scoreboard,
    pub view: View,
    pub camera: Camera,
    pub world: World,
    pub now: f64,
    pub keys: ActionLabels,
    pub hosting: Option<Hosting>,
    pub captions: Vec<Caption>,
    pub health: NetStats,
    /// The drawing delay and the corrections, if the figures are wanted.
    pub figures: Option<(f64, u64)>,
    pub frame_figures: Option<FrameStats>,
    pub advice: Option<Prompt>,
    /// Whom a spectator is following.
    pub following: Option<PlayerId>,
    /// Whether the mouse turns the view.
    pub is_looking: bool,
    /// Whether motion is to be reduced.
    pub is_calm: bool,
}

impl Hud {
    pub(crate) fn show(&self, ui: &mut Ui, desk: &mut Desk, wishes: &mut Vec<Wish>) {
        let context = &ui.ctx().clone();
        let world = ui.interact(ui.max_rect(), ui.scope_id().with("world"), Sense::CLICK);
        wishes.extend((world.clicked() && !desk.shows_results).then_some(Wish::Look));
        race::countdown(context, self);

        let won_at = self
            .outcome()
            .and_then(RaceOutcome::winner)
            .map(|(_, it)| it.scored_at.seconds());
        match self.outcome().filter(|_| desk.shows_results) {
            // The winning korok has its dance before the page covers it.
            Some(_)
                if won_at.is_some_and(|at| {
                    (-1.0..DANCE_SECONDS).contains(&(self.view.seconds - at))
                }) =>
            {
                race::progress(context, self)
            }
            Some(outcome) => results::show(context, self, outcome, desk, wishes),
            None if self.board.phase.is_race() => self.show_race(context, desk),
            None => {
                match (self.is_looking, self.mode) {
                    (false, _) => lobby::show(context, self, desk, wishes),
                    (true, Mode::Explore) => {}
                    (true, _) => race::standings(context, self),
                }
                // A host's advice on the router may need all of that side.
                (self.is_looking || self.hosting.is_none())
                    .then(|| prompts::controls(context, self));
                prompts::prompt(context, self);
            }
        }
        link::banner(context, self);
        figures::show(context, self);
        captions::captions(context, self);
        talk::chat(context, self, desk, wishes);
        (self.is_calm && self.is_looking).then(|| guides::resting_dot(context));
    }

    /// Labels players and markers. Call it last, since they give way to everything else.
    pub(crate) fn show_tags(&self, context: &Context, desk: &Desk) {
        talk::markers(context, self, desk);
        race::name_tags(context, self);
    }

    fn show_race(&self, context: &Context, desk: &Desk) {
        race::standings(context, self);
        race::progress(context, self);
        guides::compass(context, self, desk);
        if self.board.is_racing(self.me) {
            guides::sensor(context, self);
            guides::work_ring(context, self);
        } else {
            prompts::controls(context, self);
        }
        prompts::prompt(context, self);
    }

    fn outcome(&self) -> Option<&RaceOutcome> {
        if let RacePhase::Results(outcome) = &self.board.phase {
            Some(outcome)
        } else {
            None
        }
    }

    fn is_host(&self) -> bool {
        self.board
            .players
            .get(&self.me)
            .is_some_and(|me| me.role == PlayerRole::Host)
    }
}

/// A bar that fills as the world is grown.
pub(crate) fn loading(context: &Context, progress: f32, is_over_a_page: bool) {
    let anchor = if is_over_a_page {
        Align2::CENTER_TOP
    } else {
        Align2::CENTER_CENTER
    };
    style::notice(context, "loading", anchor, vec2(0.0, style::MARGIN), |ui| {
        ui.label(style::text("Growing the world…", 19.0, style::INK));
        let (bar, _) = ui.allocate_exact_size(vec2(240.0, 12.0), Sense::hover());
        ui.painter().rect_filled(bar, 6.0, style::EMPTY);
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + 12.0 + 228.0 * progress),
            6.0,
            style::LEAF,
        );
        ui.add_space(4.0);
    });
}

/// A key going down and up, for a gamepad to work a menu with.
pub(crate) fn key_press_events(key: egui::Key) -> [egui::Event; 2] {
    let modifiers = egui::Modifiers::NONE;
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
