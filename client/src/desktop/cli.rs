//! The `korok` command line: its arguments, and the command that each one starts.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Parser, Subcommand};
use korok_server::{Config, read_replay};
use korok_shared::{
    player_key::PlayerKey,
    protocol::{Invite, PlayerName},
};

use super::{
    bench,
    bots::{self, BotOptions},
    play::play,
    shot,
};
use crate::{
    app::{GameRequest, LaunchMode},
    net::ConnectOptions,
    render::GraphicsOptions,
};

/// Race your friends to catch five koroks. With no command, it opens the menu.
#[derive(Parser)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
#[command(name = "korok", version, args_conflicts_with_subcommands = true)]
pub(crate) struct ClientArguments {
    #[command(subcommand)]
    command: Option<ClientSubcommand>,
    /// An invite to join by, as a click on a korok:// link gives
    #[arg(value_parser = parse_link)]
    invite: Option<String>,
    #[command(flatten)]
    graphics: GraphicsOptions,
}

#[derive(Subcommand)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
enum ClientSubcommand {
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
        destination: JoinOptions,
        #[command(flatten)]
        graphics: GraphicsOptions,
    },
    /// Join a game with bots, each a real network client without a window
    Bot {
        #[command(flatten)]
        destination: JoinOptions,
        #[command(flatten)]
        options: BotOptions,
    },
    /// Watch a replay
    Replay {
        /// The replay's file
        file: PathBuf,
        #[command(flatten)]
        graphics: GraphicsOptions,
    },
    /// Save a picture of a world, without a window
    Shot {
        #[command(flatten)]
        options: shot::ShotOptions,
        #[command(flatten)]
        graphics: GraphicsOptions,
    },
    /// Time the drawing of a fixed path through a world, without a window
    Bench {
        #[command(flatten)]
        options: bench::BenchOptions,
        #[command(flatten)]
        graphics: GraphicsOptions,
    },
}

/// Which game to join, and as whom.
#[derive(Args)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
#[command(about = None, long_about = None)]
struct JoinOptions {
    /// A host, host:port or invite
    address: Invite,
    /// What others see you as; your usual name if not given
    #[arg(long, value_name = "N")]
    name: Option<PlayerName>,
    /// The game's password, if it has one
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    #[arg(value_parser = Config::parse_password)]
    password: Option<String>,
}

/// Parses the argument that a clicked link gives.
///
/// A bare word is refused, so that a mistyped command is not taken for the name of a host. A
/// damaged link is left for the window to explain, since whoever clicked it has no terminal.
fn parse_link(text: &str) -> Result<String, String> {
    let is_word_character =
        |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    if text.chars().all(is_word_character) {
        return Err("it is neither a command nor an invite; see korok --help".into());
    }
    Ok(text.into())
}

/// Runs the command that `arguments` name. `matches` says where each value came from.
pub(crate) fn run(arguments: ClientArguments, matches: &ArgMatches) -> anyhow::Result<()> {
    // The server's options can also come from variables and a file, which clap has not read.
    let server_config = match matches.subcommand_matches("host") {
        Some(host_matches) => Config::from_layers(host_matches)?,
        None => Config::default(),
    };
    server_config.log.init_logging();

    match arguments.command {
        None => {
            let launch = arguments
                .invite
                .as_deref()
                .map_or(LaunchMode::Menu, LaunchMode::of_link);
            play(launch, arguments.graphics, matches)
        }
        Some(ClientSubcommand::Host { name, graphics, .. }) => {
            let request = GameRequest::Host(server_config.into());
            play(LaunchMode::Command(request, name), graphics, matches)
        }
        Some(ClientSubcommand::Join {
            destination,
            graphics,
        }) => {
            let password = destination.password.unwrap_or_default();
            let request = GameRequest::Join(destination.address, password);
            play(
                LaunchMode::Command(request, destination.name),
                graphics,
                matches,
            )
        }
        Some(ClientSubcommand::Bot {
            destination,
            options,
        }) => {
            let name = destination.name.unwrap_or_default();
            let mut connect_options = ConnectOptions::new(PlayerKey::random(), name);
            connect_options.password = destination.password.unwrap_or_default();
            bots::run(&destination.address, &connect_options, &options)
        }
        Some(ClientSubcommand::Replay { file, graphics }) => play(
            LaunchMode::Replay(Box::new(read_replay(&file)?)),
            graphics,
            matches,
        ),
        Some(ClientSubcommand::Shot { options, graphics }) => shot::run(&options, &graphics),
        Some(ClientSubcommand::Bench { options, graphics }) => bench::run(&options, &graphics),
    }
}
