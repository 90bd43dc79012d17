//! The `korok-server` command line.

use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};
use korok_server::{Config, Server, print, simulate};
use korok_shared::{
    bot::Skill,
    protocol::{Invite, printable},
    transport,
    world::Seed,
};
use serde_json::json;

/// The dedicated server of Korok Hunt
#[derive(Parser)]
#[command(name = "korok-server", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Ask a running server who is there and how the race stands
    Status {
        /// A host, host:port or invite
        address: Invite,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Race bots against each other, with no sockets and as fast as possible
    Simulate {
        /// Any number or text; a random one if not given
        #[arg(long, value_name = "S", allow_hyphen_values = true)]
        seed: Option<Seed>,
        /// How many race
        #[arg(long, value_name = "N", default_value_t = 4)]
        #[arg(value_parser = value_parser!(u8).range(1..))]
        bots: u8,
        /// How good they are: easy, normal or hard
        #[arg(long, value_name = "LEVEL", default_value = "normal")]
        skill: Skill,
        /// How many races, one after another in the same world
        #[arg(long, value_name = "R", default_value_t = 1)]
        races: usize,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

fn main() -> ExitCode {
    korok_server::run(|arguments: Arguments| match arguments.command {
        None => serve(&arguments.config),
        Some(Command::Status { address, json }) => status(&address, json),
        Some(Command::Simulate { seed, bots, skill, races, json }) => {
            let seed = seed.unwrap_or_else(Seed::random);
            let mut config = Config::default();
            (config.seed, config.bots, config.skill) = (Some(seed.clone()), bots, skill);
            let races = simulate(&config).take(races);
            if json {
                print(json!({ "seed": seed, "races": races.collect::<Vec<_>>() }));
            } else {
                print(format_args!("Seed {seed}"));
                races.for_each(|race| print(race.report));
            }
            Ok(())
        }
    })
}

fn serve(config: &Config) -> anyhow::Result<()> {
    let server = Server::start(config)?;
    tracing::info!("listening on UDP {} with seed {}", server.address(), server.seed());
    let (mut told, mut invited) = (None, None);
    Ok(until_a_signal(|| {
        let forwarding = server.forwarding();
        if invited.is_none() || forwarding != told {
            forwarding.iter().for_each(|news| tracing::info!("{news}"));
            let invite = server.invite();
            if invited.replace(invite.clone()).as_ref() != Some(&invite) {
                print(format_args!("Join with: korok join {invite}"));
            }
            told = forwarding;
        }
    })?)
}

/// Calls `watch` a few times a second.
#[tokio::main(flavor = "current_thread")]
async fn until_a_signal(mut watch: impl FnMut()) -> std::io::Result<()> {
    let mut signal = std::pin::pin!(wait_for_a_signal());
    loop {
        if let Ok(ended) =
            tokio::time::timeout(std::time::Duration::from_millis(250), &mut signal).await
        {
            return ended;
        }
        watch();
    }
}

async fn wait_for_a_signal() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut terminate = signal(SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => Ok(()),
            interrupt = tokio::signal::ctrl_c() => interrupt,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}

#[tokio::main(flavor = "current_thread")]
async fn status(address: &Invite, json: bool) -> anyhow::Result<()> {
    let status = transport::status(address).await?;
    if json {
        print(serde_json::to_string(&status)?);
        return Ok(());
    }
    print(printable(&format!(
        "{} (version {}): {}, first to {}, seed {}",
        status.name, status.version, status.phase, status.goal, status.seed
    )));
    for player in &status.players {
        print(format_args!("{:>4}  {}", player.score, printable(&player.name)));
    }
    Ok(())
}
