//! The `korok` command line.

use clap::{ArgMatches, Args, Parser, Subcommand, parser::ValueSource};
use korok_server::Config;
use korok_shared::{
    protocol::{Invite, InviteError, PlayerName},
    transport::PlayerKey,
};

use crate::{
    app::{App, GameRequest, Launch},
    audio::Audio,
    bench, bots,
    net::ConnectOptions,
    profile::Profile,
    render::GraphicsOptions,
    shot, window,
};

/// Race your friends to catch five koroks. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "korok", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// An invite to join by, as a click on a korok:// link gives
    #[arg(value_parser = parse_link)]
    invite: Option<Result<Invite, InviteError>>,
    #[command(flatten)]
    graphics: GraphicsOptions,
}

/// A mistyped command must not be taken for the name of a host. A damaged link is for the window
/// to explain, since whoever clicked it has no terminal.
fn parse_link(text: &str) -> Result<Result<Invite, InviteError>, String> {
    if text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    {
        return Err("it is neither a command nor an invite; see korok --help".into());
    }
    Ok(text.parse())
}

#[derive(Subcommand)]
enum Command {
    /// Host a game and play in it
    Host {
        /// What others see you as; your usual name if not given
        #[arg(long, value_name = "N")]
        name: Option<PlayerName>,
        #[command(flatten, next_help_heading = "Server options")]
        config: Box<Config>,
        #[command(flatten)]
        graphics: GraphicsOptions,
    },
    /// Join someone's game
    Join {
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        graphics: GraphicsOptions,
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
        graphics: GraphicsOptions,
    },
    /// Time the drawing of a fixed path through a world, without a window
    Bench {
        #[command(flatten)]
        options: bench::Options,
        #[command(flatten)]
        graphics: GraphicsOptions,
    },
}

/// Which game to join, and as whom.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Destination {
    /// A host, host:port or invite
    pub address: Invite,
    /// What others see you as; your usual name if not given
    #[arg(long, value_name = "N")]
    pub name: Option<PlayerName>,
    /// The game's password, if it has one
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    #[arg(value_parser = Config::parse_password)]
    pub password: Option<String>,
}

impl Destination {
    pub(crate) fn caller(&self, key: PlayerKey) -> ConnectOptions {
        let password = self.password.clone().unwrap_or_default();
        ConnectOptions {
            password,
            ..ConnectOptions::new(key, self.name.clone().unwrap_or_default())
        }
    }
}

pub(crate) fn run(arguments: Arguments, flags: &ArgMatches) -> anyhow::Result<()> {
    let hosting = flags
        .subcommand_matches("host")
        .map(Config::from_layers)
        .transpose()?
        .unwrap_or_default();
    hosting.log.init_logging();
    let (start, graphics) = match arguments.command {
        None => (
            arguments.invite.map_or(Launch::Menu, Launch::Link),
            arguments.graphics,
        ),
        Some(Command::Host { name, graphics, .. }) => (
            Launch::Command(GameRequest::Host(Box::new(hosting)), name),
            graphics,
        ),
        Some(Command::Join {
            destination:
                Destination {
                    address,
                    name,
                    password,
                },
            graphics,
        }) => (
            Launch::Command(
                GameRequest::Join(address, password.unwrap_or_default()),
                name,
            ),
            graphics,
        ),
        Some(Command::Bot {
            destination,
            options,
        }) => return bots::run(&destination, &options),
        Some(Command::Shot { options, graphics }) => return shot::run(&options, &graphics),
        Some(Command::Bench { options, graphics }) => return bench::run(&options, &graphics),
    };
    let (profile, trouble) = match Profile::open() {
        Ok(profile) => (profile, None),
        Err(error) if matches!(start, Launch::Command(..)) => return Err(error.into()),
        Err(error) => (Profile::with_temporary_key(), Some(error)),
    };
    let (audio, backstage) = Audio::new();
    let mut app = App::new(profile, start, audio)?;
    trouble
        .into_iter()
        .for_each(|error| app.notify(error.to_string()));
    let own_flags = flags.subcommand().map_or(flags, |(_, flags)| flags);
    let is_size_explicit = own_flags.value_source("size") == Some(ValueSource::CommandLine);
    window::run(
        app,
        backstage,
        window::WindowOptions {
            graphics,
            is_size_explicit,
        },
    )
}
