//! The `korok-server` command line.

mod reports;

use std::{path::PathBuf, process::ExitCode};

use clap::{ArgMatches, Parser, Subcommand, value_parser};
use korok_server::{Config, RelayOptions, print, serve, serve_relay};
use korok_shared::{
    bot::BotSkill,
    files::values,
    protocol::Invite,
    rules::{ModeKind, RuleSet},
    world::Seed,
};

use reports::{print_replay, print_results, print_simulated_races, print_status};

/// This many races take hours, and their results are held in memory until the end.
const MAX_SIMULATED_RACES: usize = 100_000;
/// The dedicated server of Korok Hunt
#[derive(Parser)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
#[command(name = "korok-server", version, args_conflicts_with_subcommands = true)]
struct ServerArguments {
    #[command(subcommand)]
    command: Option<ServerSubcommand>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
enum ServerSubcommand {
    /// Ask a running server who is there and how the race stands
    Status {
        /// A host, host:port or invite
        address: Invite,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Show the stored wins, best times and races
    Results {
        /// The server's data folder
        #[arg(long, value_name = "DIR")]
        data: Option<PathBuf>,
        /// The server's config file, if that names the folder
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
        /// Print one JSON object, with every race
        #[arg(long)]
        json: bool,
    },
    /// Tell what happened in a replay
    Replay {
        /// The replay's file
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Run a relay, through which friends reach a host that has no open port
    Relay(RelayOptions),
    /// Print a config file with every option explained
    Example,
    /// Race bots against each other, with no sockets and as fast as possible
    Simulate {
        /// Any number or text; a random one if not given
        #[arg(long, value_name = "S", allow_hyphen_values = true)]
        seed: Option<Seed>,
        /// party or classic
        #[arg(long, value_name = "NAME", default_value_t)]
        rules: RuleSet,
        /// race, teams, together or hide
        #[arg(long, value_name = "NAME", default_value_t)]
        mode: ModeKind,
        /// How many race
        #[arg(long, value_name = "N", default_value_t = 4)]
        #[arg(value_parser = value_parser!(u8).range(1..))]
        bots: u8,
        /// How good they are: easy, normal or hard
        #[arg(long, value_name = "LEVEL", default_value = "normal")]
        skill: BotSkill,
        /// How many races, one after another in the same world
        #[arg(long, value_name = "R", default_value_t = 1)]
        #[arg(value_parser = |text: &str| values::parse_number(text, &(0..=MAX_SIMULATED_RACES)))]
        races: usize,
        /// Save a replay of each in this folder
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    korok_server::run_program(run)
}

fn run(arguments: ServerArguments, flags: &ArgMatches) -> anyhow::Result<()> {
    match arguments.command {
        None => {
            let config = Config::from_layers(flags)?;
            config.log.init_logging();
            serve(&config)
        }
        Some(ServerSubcommand::Status { address, json }) => print_status(&address, json),
        Some(ServerSubcommand::Results { json, .. }) => {
            let flags = flags.subcommand().map_or(flags, |(_, flags)| flags);
            print_results(&Config::from_layers(flags)?, json)
        }
        Some(ServerSubcommand::Replay { file, json }) => print_replay(&file, json),
        Some(ServerSubcommand::Relay(options)) => serve_relay(&options),
        Some(ServerSubcommand::Example) => {
            print(Config::EXAMPLE.trim_end());
            Ok(())
        }
        Some(ServerSubcommand::Simulate {
            seed,
            rules,
            mode,
            bots,
            skill,
            races,
            record,
            json,
        }) => {
            let mut config = Config::default();
            config.rules = rules;
            config.mode = mode;
            config.bots = bots;
            config.skill = skill;
            config.record = record;
            print_simulated_races(config, &seed.unwrap_or_else(Seed::random), races, json)
        }
    }
}
