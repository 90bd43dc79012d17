//! From the menu into a game, and out again: starting a server, dialling, and what can go wrong.

use std::net::Ipv4Addr;

use korok_server::{Config, Server, StartError, print_invite};
use korok_shared::{
    protocol::{Invite, InviteError, PlayerName, PlayerRole},
    transport::TransportError,
    world::Seed,
};

use super::{App, Backdrop, Place, Play};
use crate::{
    net::{ClientHandle, ConnectAttempt, ConnectOptions},
    ui::{Mode, Page, Trouble},
};

const SOLO_RIVALS: u8 = 3;
/// From the menu, this many ports are tried, from the usual one up. The invite names the one taken.
const PORTS_TRIED: u16 = 10;

/// A game to be in.
#[derive(Clone)]
pub(crate) enum GameRequest {
    Solo,
    Explore,
    Host(Box<Config>),
    /// With a password, which may be empty.
    Join(Invite, String),
}

/// How the program was started.
pub(crate) enum Launch {
    Menu,
    /// By a click on a link: whatever goes wrong is shown in the window.
    Link(Result<Invite, InviteError>),
    /// From a terminal, and perhaps under another name: whatever goes wrong is told there.
    Command(GameRequest, Option<PlayerName>),
}

pub(super) struct Journey {
    dialling: ConnectAttempt,
    server: Option<Server>,
    plan: GameRequest,
}

impl App {
    pub(super) fn begin(&mut self, start: Launch) -> anyhow::Result<()> {
        match start {
            Launch::Menu => {}
            Launch::Link(link) => self.open_link(link),
            Launch::Command(plan, name) => {
                let name = name.unwrap_or_else(|| self.settings.name.clone());
                let mut journey = self.prepare(plan, name, 1)?;
                if let Some(server) = &journey.server {
                    print_invite(&server.invite());
                }
                let remote = journey.dialling.wait()?;
                self.arrive(journey, remote);
            }
        }
        Ok(())
    }

    /// Joins by a clicked link. Someone who is in a game is asked first.
    pub(crate) fn open_link(&mut self, link: Result<Invite, InviteError>) {
        if self.journey.is_some() {
            self.back();
        }
        self.pages.pop_if(|page| page.trouble().is_some());
        match (
            link.map(|invite| GameRequest::Join(invite, String::new())),
            &self.place,
        ) {
            (Ok(plan), Place::Menu(_)) => self.set_out(plan),
            (Ok(plan), Place::Game(_)) => self.open(Page::Trouble(Trouble::already_playing(plan))),
            (Err(error), _) => self.open(Page::Trouble(Trouble::starting(&error.into()))),
        }
    }

    pub(super) fn set_out(&mut self, plan: GameRequest) {
        self.pages.pop_if(|page| page.trouble().is_some());
        match self.prepare(plan.clone(), self.settings.name.clone(), PORTS_TRIED) {
            Ok(journey) => {
                let whither = if let GameRequest::Join(invite, _) = &plan {
                    invite.addresses().first()
                } else {
                    None
                };
                self.open(Page::Connecting {
                    address: whither.cloned(),
                    retry: None,
                });
                self.journey = Some(journey);
            }
            Err(error) => self.open(Page::Trouble(Trouble::starting(&error))),
        }
    }

    fn prepare(&self, plan: GameRequest, name: PlayerName, ports: u16) -> anyhow::Result<Journey> {
        let mut caller = ConnectOptions::new(self.profile.key.clone(), name.clone());
        caller.colour = Some(self.settings.colour);
        let mut config = Config::default();
        // Alone, the game is in the world behind the menu, which is loaded already.
        if let Place::Menu(backdrop) = &self.place {
            config.seed = Some(backdrop.world.seed().clone());
        }
        (config.bind, config.is_fleeting) = ((Ipv4Addr::LOCALHOST, 0).into(), true);
        match &plan {
            GameRequest::Solo => config.bots = SOLO_RIVALS,
            GameRequest::Explore => {}
            GameRequest::Host(wanted) => config = Config::clone(wanted),
            GameRequest::Join(invite, password) => {
                let invite = self.profile.with_known_fingerprint(invite.clone())?;
                caller.password.clone_from(password);
                let dialling = ConnectAttempt::start(invite, caller, self.audio.clone())?;
                return Ok(Journey {
                    dialling,
                    server: None,
                    plan,
                });
            }
        }
        config.host = Some((caller.key.clone(), name));
        let server = serve(config, ports)?;
        let dialling = ConnectAttempt::start(server.local_invite(), caller, self.audio.clone())?;
        Ok(Journey {
            dialling,
            server: Some(server),
            plan,
        })
    }

    /// Notices a game being reached, or lost.
    pub(super) fn follow_journey(&mut self) {
        if let Some(journey) = &self.journey
            && let Some(Page::Connecting { retry, .. }) = self.pages.last_mut()
        {
            *retry = journey.dialling.retry_number();
        }
        if let Some(answer) = self
            .journey
            .as_mut()
            .and_then(|journey| journey.dialling.poll())
            && let Some(journey) = self.journey.take()
        {
            self.pages.pop();
            match answer {
                Ok(remote) => self.arrive(journey, remote),
                Err(error) => self.open(Page::Trouble(Trouble::joining(&error, journey.plan))),
            }
        }
        if let Place::Game(play) = &self.place
            && let Some(error) = play.remote.failure()
        {
            let trouble = Trouble::playing(&error, play.plan.clone());
            self.leave();
            self.open(Page::Trouble(trouble));
        }
    }

    fn arrive(&mut self, journey: Journey, remote: ClientHandle) {
        let mode = match &journey.plan {
            GameRequest::Solo => Mode::Solo,
            GameRequest::Explore => Mode::Explore,
            GameRequest::Host(_) => Mode::Friends,
            GameRequest::Join(invite, _) => {
                let board = remote.session.lock().scoreboard().clone();
                let host = board
                    .players
                    .values()
                    .find(|player| player.role == PlayerRole::Host);
                let name = host.map(|host| format!("{}'s game", host.name));
                if let Err(error) = self.profile.remember_server(invite, &remote.server, name) {
                    self.notify(error.to_string());
                }
                Mode::Friends
            }
        };
        self.pages.clear();
        self.place = Place::Game(Box::new(Play::new(
            remote,
            journey.server,
            journey.plan,
            mode,
        )));
    }

    pub(super) fn leave(&mut self) {
        self.place = Place::Menu(Box::new(Backdrop::new(&Seed::random())));
        (self.pages, self.hud) = (vec![Page::title()], None);
    }
}

fn serve(mut config: Config, mut ports: u16) -> Result<Server, StartError> {
    loop {
        match Server::start(&config) {
            Err(StartError::PortInUse(port)) if ports > 1 => {
                config.bind.set_port(port.wrapping_add(1))
            }
            // A second copy of the game, or a dedicated server, has the usual folder.
            Err(StartError::FolderInUse(_)) if config.data.is_none() => config.is_fleeting = true,
            started => return started,
        }
        ports = ports.saturating_sub(1);
    }
}

impl GameRequest {
    /// Whether a certificate that is not the expected one is only unlike the one remembered.
    pub(crate) fn could_trust(&self, error: &TransportError) -> bool {
        matches!(error, TransportError::OtherCertificate(_))
            && matches!(self, Self::Join(invite, _) if invite.fingerprint.is_none())
    }
}
