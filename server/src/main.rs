//! The `korok-server` command line.

use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;
use clap::{ArgMatches, Parser, Subcommand, value_parser};
use korok_server::{Config, RaceHistory, RelayOptions, print, serve, serve_relay, simulate};
use korok_shared::{
    bot::BotSkill,
    files::values,
    protocol::{Invite, ServerStatus, StatusDetails, sanitize_line},
    rules::{ModeKind, RuleSet},
    transport,
    world::Seed,
};
use serde::Serialize;
use serde_json::json;

/// This many races take hours, and their results are held in memory until the end.
const MAX_SIMULATED_RACES: usize = 100_000;
/// Without `--json`, `results` lists this many of the latest races.
const LISTED_RACES: usize = 10;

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
            json,
        }) => {
            let mut config = Config::default();
            config.rules = rules;
            config.mode = mode;
            config.bots = bots;
            config.skill = skill;
            print_simulated_races(config, &seed.unwrap_or_else(Seed::random), races, json);
            Ok(())
        }
    }
}

fn print_simulated_races(mut config: Config, seed: &Seed, count: usize, json: bool) {
    config.seed = Some(seed.clone());
    let races = simulate(&config).take(count);
    if json {
        // Each race is held as text, which is far smaller than a tree of values.
        let races: Vec<_> = races.map(|race| json!(race).to_string()).collect();
        print(format_args!(
            r#"{{"races":[{}],"seed":{}}}"#,
            races.join(","),
            json!(seed)
        ));
    } else {
        print(format_args!("Seed {seed}"));
        for race in races {
            print(race.report);
        }
    }
}

fn print_results(config: &Config, json: bool) -> anyhow::Result<()> {
    let folder = config.data_folder()?;
    ensure!(
        config.data.is_none() || folder.is_dir(),
        "There is no folder {}; check --data.",
        folder.display()
    );
    let history = RaceHistory::read(&folder)?;
    if json {
        print(serde_json::to_string(&history)?);
    } else if history.races.is_empty() {
        print(format_args!(
            "No race has been finished with the data in {}.",
            folder.display()
        ));
    } else {
        print("Wins  Best time  Name");
        for winner in &history.winners {
            let best = winner
                .best_seconds
                .map_or("-".into(), |seconds| format!("{seconds:.1} s"));
            print(format_args!(
                "{:>4}  {best:>9}  {}",
                winner.wins, winner.name
            ));
        }
        print(format_args!(
            "\nRaces: {}. The latest:",
            history.races.len()
        ));
        for race in history.races.iter().rev().take(LISTED_RACES) {
            print(sanitize_line(&format!("{} {}", race.ended_at, race.report)));
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct DetailedStatus {
    #[serde(flatten)]
    status: ServerStatus,
    #[serde(flatten)]
    details: StatusDetails,
}

#[tokio::main(flavor = "current_thread")]
async fn print_status(address: &Invite, json: bool) -> anyhow::Result<()> {
    let (status, details) = transport::query_detailed_status(address).await?;
    if json {
        print(serde_json::to_string(&DetailedStatus { status, details })?);
        return Ok(());
    }
    print(sanitize_line(&format!(
        "{} (version {}): {}, first to {}, seed {}, mode {}, {} rules",
        status.name,
        status.version,
        status.phase,
        status.goal,
        status.seed,
        details.mode,
        details.rules
    )));
    for player in &status.players {
        print(format_args!(
            "{:>4}  {}",
            player.score,
            sanitize_line(&player.name)
        ));
    }
    Ok(())
}
