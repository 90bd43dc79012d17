//! `korok bot`: joins a game with bots, each of which is a real network client with no window.
//!
//! All the bots run as tasks on one thread, and share one world.

mod input_source;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use clap::{Args, value_parser};
use glam::{DVec2, Vec3Swizzles};
use korok_server::print;
use korok_shared::{
    bot::BotSkill,
    connection::TransportError,
    player_key::PlayerKey,
    protocol::{Invite, NetRoute, RaceReport, limits::MAX_PLAYERS},
    streaming::TileStreamer,
};
use serde_json::json;
use tokio::task::JoinSet;

use crate::net::{Client, ConnectOptions, SharedSession};
use input_source::BotInputSource;

const TILE_REQUEST_INTERVAL: Duration = Duration::from_millis(250);
/// A server allows only so many unfinished handshakes from one address.
const MAX_CONCURRENT_JOINS: usize = 32;

#[derive(Args)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
#[group(id = "bot")]
#[command(about = None, long_about = None)]
pub(crate) struct BotOptions {
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_PLAYERS)))]
    count: u16,
    /// How good they are: easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    skill: BotSkill,
    /// Leave after this many races
    #[arg(long, value_name = "R")]
    races: Option<usize>,
    /// Leave after this many seconds
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    const ADVICE: &str = "give a number of seconds, such as 30";
    let seconds = text.trim().parse().map_err(|_| ADVICE)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| ADVICE)
}

/// Plays until every bot has left, and prints a report on them all. Then fails if any bot was
/// refused or dropped.
///
/// Each bot connects with `connect_options`, but with a key of its own.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(
    invite: &Invite,
    connect_options: &ConnectOptions,
    options: &BotOptions,
) -> anyhow::Result<()> {
    let mut bots = BotGroup::default();
    bots.join(invite, connect_options, options).await?;
    if bots.sessions.is_empty()
        && let Some(error) = bots.first_join_error
    {
        return Err(error.into());
    }
    bots.have_all_joined.store(true, Ordering::Relaxed);
    tokio::spawn(stream_tiles(bots.sessions.clone()));

    let outcomes = bots.playing.join_all().await;
    print_report(&bots.sessions, &outcomes, options.json);

    let first_disconnect = outcomes.into_iter().find_map(|outcome| outcome.disconnect);
    match bots.first_join_error.or(first_disconnect) {
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}

/// The bots that have joined so far.
#[derive(Default)]
struct BotGroup {
    sessions: Vec<SharedSession>,
    playing: JoinSet<BotOutcome>,
    have_all_joined: Arc<AtomicBool>,
    first_join_error: Option<TransportError>,
}

/// How one bot's time in the game ended.
struct BotOutcome {
    races: Vec<RaceReport>,
    /// Why the bot was dropped, or `None` if it left by itself.
    disconnect: Option<TransportError>,
}

impl BotGroup {
    /// Connects the bots a few at a time, and starts no more once one has failed to join.
    async fn join(
        &mut self,
        invite: &Invite,
        connect_options: &ConnectOptions,
        options: &BotOptions,
    ) -> anyhow::Result<()> {
        let mut joining = JoinSet::new();
        let mut remaining = options.count;
        loop {
            while remaining > 0
                && joining.len() < MAX_CONCURRENT_JOINS
                && self.first_join_error.is_none()
            {
                let invite = invite.clone();
                let mut connect_options = connect_options.clone();
                connect_options.key = PlayerKey::random();
                joining.spawn(async move { Client::join(&invite, connect_options).await });
                remaining -= 1;
            }
            let Some(finished) = joining.join_next().await else {
                return Ok(());
            };
            match finished? {
                Ok(client) => self.start_playing(client, options),
                Err(error) if self.first_join_error.is_none() => {
                    self.first_join_error = Some(error);
                }
                Err(_) => {}
            }
        }
    }

    fn start_playing(&mut self, client: Client, options: &BotOptions) {
        let mut input_source = BotInputSource::new(options, self.have_all_joined.clone());
        self.sessions.push(client.session.clone());
        self.playing.spawn(async move {
            let disconnect = client.play(&mut input_source).await.err();
            BotOutcome {
                races: input_source.into_races(),
                disconnect,
            }
        });
    }
}

/// Keeps the bots' shared world loaded around all of them.
async fn stream_tiles(sessions: Vec<SharedSession>) {
    let streamer = TileStreamer::new(sessions[0].lock().world().clone());
    loop {
        streamer.request(sessions.iter().map(ground_position).collect(), None);
        tokio::time::sleep(TILE_REQUEST_INTERVAL).await;
    }
}

fn ground_position(session: &SharedSession) -> DVec2 {
    let view = session.lock().view_without_players(session.now());
    view.me.position.xz()
}

/// The races that are reported are those of the bot that saw the most.
fn print_report(sessions: &[SharedSession], outcomes: &[BotOutcome], as_json: bool) {
    let joined = sessions.len();
    let dropped = outcomes
        .iter()
        .filter(|outcome| outcome.disconnect.is_some())
        .count();
    let corrections: u64 = sessions
        .iter()
        .map(|session| session.lock().correction_count())
        .sum();
    let races = outcomes
        .iter()
        .map(|outcome| outcome.races.as_slice())
        .max_by_key(|races| races.len())
        .unwrap_or_default();
    let routes = [NetRoute::Direct, NetRoute::Punched, NetRoute::Relayed].map(|route| {
        let users = sessions
            .iter()
            .filter(|session| session.net_stats().route == route);
        users.count()
    });
    let [direct, punched, relayed] = routes;
    if as_json {
        print(json!({
            "joined": joined,
            "dropped": dropped,
            "corrections": corrections,
            "races": races,
            "routes": { "direct": direct, "punched": punched, "relayed": relayed },
        }));
    } else {
        for race in races {
            print(race);
        }
        if direct < joined {
            print(format_args!(
                "Routes: {direct} direct, {punched} punched, {relayed} relayed"
            ));
        }
        print(format_args!(
            "{joined} joined, {dropped} dropped, {corrections} corrections"
        ));
    }
}
