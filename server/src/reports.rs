//! What the commands that only report something print, as text or as JSON.

use std::path::Path;

use anyhow::ensure;
use korok_server::{Config, RaceHistory, ReplayFolder, print, read_replay, simulate};
use korok_shared::{
    protocol::{Invite, RaceReport, ServerStatus, StatusDetails, sanitize_line},
    transport,
    world::Seed,
};
use serde::Serialize;
use serde_json::json;

/// Without `--json`, `results` lists this many of the latest races.
const LISTED_RACES: usize = 10;

pub(crate) fn print_simulated_races(
    mut config: Config,
    seed: &Seed,
    count: usize,
    json: bool,
) -> anyhow::Result<()> {
    config.seed = Some(seed.clone());
    let mut folder = config
        .record
        .as_deref()
        .map(ReplayFolder::open)
        .transpose()?;
    if !json {
        print(format_args!("Seed {seed}"));
    }
    // Each race is held as text, which is far smaller than a tree of values.
    let mut races = Vec::new();
    for race in simulate(&config).take(count) {
        if let (Some(folder), Some(replay)) = (&mut folder, &race.replay) {
            folder.save(replay)?;
        }
        if json {
            races.push(json!(race).to_string());
        } else {
            print(race.report);
        }
    }
    if json {
        print(format_args!(
            r#"{{"races":[{}],"seed":{}}}"#,
            races.join(","),
            json!(seed)
        ));
    }
    Ok(())
}

pub(crate) fn print_replay(path: &Path, json: bool) -> anyhow::Result<()> {
    let summary = read_replay(path)?.summary();
    if json {
        print(serde_json::to_string(&summary)?);
        return Ok(());
    }
    print(format_args!(
        "Seed {}, mode {}, {} rules",
        summary.seed, summary.mode, summary.rules
    ));
    for event in &summary.events {
        print(format_args!("{:>6.1} s  {}", event.seconds, event.text));
    }
    let mode = summary.mode.parse().unwrap_or_default();
    print(
        RaceReport::new(None, summary.scores, summary.seconds, summary.timed_out)
            .in_mode(mode, summary.winners),
    );
    Ok(())
}

pub(crate) fn print_results(config: &Config, json: bool) -> anyhow::Result<()> {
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
pub(crate) async fn print_status(address: &Invite, json: bool) -> anyhow::Result<()> {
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
