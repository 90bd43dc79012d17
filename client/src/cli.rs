//! The `korok` command line.

use std::net::Ipv4Addr;

use clap::{Args, Parser, Subcommand};
use korok_server::{Config, Server, print};
use korok_shared::{
    protocol::{Invite, Name},
    transport::PlayerKey,
};

use crate::{
    audio::Audio,
    bots,
    net::{Caller, Remote},
    profile::Profile,
    render::Graphics,
    shot, window,
};

/// In the race that the game opens with when it is given no command.
const SOLO_RIVALS: u8 = 3;

/// Race your friends to catch five koroks. With no command, race three bots.
#[derive(Parser)]
#[command(name = "korok", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Host a game and play in it
    Host {
        /// What others see you as; one is made up if not given
        #[arg(long, value_name = "N")]
        name: Option<Name>,
        #[command(flatten, next_help_heading = "Server options")]
        config: Config,
        #[command(flatten)]
        graphics: Graphics,
    },
    /// Join someone's game
    Join {
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        graphics: Graphics,
    },
    /// Join a game with bots, each a real network client without a window
    Bot {
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        options: bots::Options,
    },
    /// Save a picture of a world, without a window
    Shot {
        #[command(flatten)]
        options: shot::Options,
        #[command(flatten)]
        graphics: Graphics,
    },
}

/// Which game to join, and as whom.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Destination {
    /// A host, host:port or invite
    pub address: Invite,
    /// What others see you as; one is made up if not given
    #[arg(long, value_name = "N")]
    pub name: Option<Name>,
    /// The game's password, if it has one
    #[arg(long, value_name = "P", value_parser = Config::parse_password)]
    pub password: Option<String>,
}

impl Destination {
    pub(crate) fn caller(&self, key: PlayerKey) -> Caller {
        let password = self.password.clone().unwrap_or_default();
        Caller { password, ..Caller::new(key, self.name.clone().unwrap_or_default()) }
    }
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        None => {
            let mut config = Config::default();
            (config.bind, config.bots) = ((Ipv4Addr::LOCALHOST, 0).into(), SOLO_RIVALS);
            host(Name::default(), config, Graphics::default(), false)
        }
        Some(Command::Host { name, config, graphics }) => {
            host(name.unwrap_or_default(), config, graphics, true)
        }
        Some(Command::Join { destination, graphics }) => join(destination, graphics),
        Some(Command::Bot { destination, options }) => bots::run(&destination, &options),
        Some(Command::Shot { options, graphics }) => shot::run(&options, &graphics),
    }
}

fn host(
    name: Name,
    mut config: Config,
    graphics: Graphics,
    for_friends: bool,
) -> anyhow::Result<()> {
    let profile = Profile::open()?;
    config.host = Some((profile.key.clone(), name.clone()));
    let server = Server::start(&config)?;
    if for_friends {
        print(server.directions());
    }
    let caller = Caller::new(profile.key.clone(), name);
    let audio = Audio::start();
    let (remote, _) = Remote::connect(server.invite(), caller, audio.clone())?;
    window::play(remote, audio, profile.settings(), graphics)
}

fn join(destination: Destination, graphics: Graphics) -> anyhow::Result<()> {
    let profile = Profile::open()?;
    let invite = profile.with_known_fingerprint(destination.address.clone())?;
    let caller = destination.caller(profile.key.clone());
    let audio = Audio::start();
    let (remote, (address, fingerprint)) = Remote::connect(invite, caller, audio.clone())?;
    if let Err(error) = profile.remember(&address, fingerprint) {
        tracing::warn!("{error}");
    }
    window::play(remote, audio, profile.settings(), graphics)
}
