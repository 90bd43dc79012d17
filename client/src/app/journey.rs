//! From the menu into a game, and out again: starting a server, dialling, and what can go wrong.

use std::net::Ipv4Addr;

use korok_server::{Config, Server, StartError, print_invite};
use korok_shared::{
    protocol::{Invite, InviteError, Name, Role},
    transport::LinkError,
    world::Seed,
};

use super::{App, Backdrop, Place, Play};
use crate::{
    net::{Caller, Dialling, Remote},
    ui::{Mode, Page, Trouble},
};

const SOLO_RIVALS: u8 = 3;
/// From the menu, this many ports are tried, from the usual one up. The invite names the one taken.
const PORTS_TRIED: u16 = 10;

/// A game to be in.
#[derive(Clone)]
pub(crate) enum Plan {
    Solo,
    Explore,
    Host(Box<Config>),
    /// With a password, which may be empty.
    Join(Invite, String),
}

/// How the program was started.
pub(crate) enum Start {
    Menu,
    /// By a click on a link: whatever goes wrong is shown in the window.
    Link(Result<Invite, InviteError>),
    /// From a terminal, and perhaps under another name: whatever goes wrong is told there.
    Command(Plan, Option<Name>),
}

pub(super) struct Journey {
    dialling: Dialling,
    server: Option<Server>,
    plan: Plan,
}

impl App {
    pub(super) fn begin(&mut self, start: Start) -> anyhow::Result<()> {
        match start {
            Start::Menu => {}
            Start::Link(link) => self.open_link(link),
            Start::Command(plan, name) => {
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
            link.map(|invite| Plan::Join(invite, String::new())),
            &self.place,
        ) {
            (Ok(plan), Place::Menu(_)) => self.set_out(plan),
            (Ok(plan), Place::Game(_)) => self.open(Page::Trouble(Trouble::already_playing(plan))),
            (Err(error), _) => self.open(Page::Trouble(Trouble::starting(&error.into()))),
        }
    }

    pub(super) fn set_out(&mut self, plan: Plan) {
        self.pages.pop_if(|page| page.trouble().is_some());
        match self.prepare(plan.clone(), self.settings.name.clone(), PORTS_TRIED) {
            Ok(journey) => {
                let whither = if let Plan::Join(invite, _) = &plan {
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

    fn prepare(&self, plan: Plan, name: Name, ports: u16) -> anyhow::Result<Journey> {
        let mut caller = Caller::new(self.profile.key.clone(), name.clone());
        caller.colour = Some(self.settings.colour);
        let mut config = Config::default();
        // Alone, the game is in the world behind the menu, which is loaded already.
        if let Place::Menu(backdrop) = &self.place {
            config.seed = Some(backdrop.world.seed().clone());
        }
        (config.bind, config.is_fleeting) = ((Ipv4Addr::LOCALHOST, 0).into(), true);
        match &plan {
            Plan::Solo => config.bots = SOLO_RIVALS,
            Plan::Explore => {}
            Plan::Host(wanted) => config = Config::clone(wanted),
            Plan::Join(invite, password) => {
                let invite = self.profile.with_known_fingerprint(invite.clone())?;
                caller.password.clone_from(password);
                let dialling = Dialling::start(invite, caller, self.audio.clone())?;
                return Ok(Journey {
                    dialling,
                    server: None,
                    plan,
                });
            }
        }
        config.host = Some((caller.key.clone(), name));
        let server = serve(config, ports)?;
        let dialling = Dialling::start(server.local_invite(), caller, self.audio.clone())?;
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
            *retry = journey.dialling.retry();
        }
        if let Some(answer) = self
            .journey
            .as_mut()
            .and_then(|journey| journey.dialling.answer())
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

    fn arrive(&mut self, journey: Journey, remote: Remote) {
        let mode = match &journey.plan {
            Plan::Solo => Mode::Solo,
            Plan::Explore => Mode::Explore,
            Plan::Host(_) => Mode::Friends,
            Plan::Join(invite, _) => {
                let board = remote.live.lock().board().clone();
                let host = board
                    .players
                    .values()
                    .find(|player| player.role == Role::Host);
                let name = host.map(|host| format!("{}'s game", host.name));
                if let Err(error) = self.profile.remember(invite, &remote.answered, name) {
                    self.tell(error.to_string());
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

impl Plan {
    /// Whether a certificate that is not the expected one is only unlike the one remembered.
    pub(crate) fn could_trust(&self, error: &LinkError) -> bool {
        matches!(error, LinkError::OtherCertificate(_))
            && matches!(self, Self::Join(invite, _) if invite.fingerprint.is_none())
    }
}
