//! `korok bot`: real network clients with no window.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use clap::{Args, value_parser};
use glam::Vec3Swizzles;
use korok_server::print;
use korok_shared::{
    bot::{Bot, BotSkill},
    movement::Input,
    protocol::{Command, Event, RacePhase, RaceReport, limits::MAX_PLAYERS},
    session::Session,
    transport::PlayerKey,
    world::TileStreamer,
};
use serde_json::json;
use tokio::task::JoinSet;

use crate::{
    cli::Destination,
    net::{Client, ConnectOptions, InputSource, SharedSession},
};

const STREAM_INTERVAL: Duration = Duration::from_millis(250);
/// A server lets only so many wait at its door from one address.
const JOINS_AT_ONCE: usize = 32;
/// Rides out an outage, and does not keep a script waiting long for a server that has died.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Args)]
#[group(id = "bot")]
#[command(about = None, long_about = None)]
pub(crate) struct Options {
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
    let seconds = text
        .trim()
        .parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("give a number of seconds, such as 30")
}

struct BotPilot {
    bot: Bot,
    started: Instant,
    seconds: Option<Duration>,
    races_wanted: Option<usize>,
    races: Vec<RaceReport>,
    /// All are in before any is ready, so that they start the first race together.
    all_are_in: Arc<AtomicBool>,
    last_asked: Option<Instant>,
}

impl BotPilot {
    fn new(options: &Options, all_are_in: Arc<AtomicBool>) -> Self {
        Self {
            bot: Bot::new(options.skill, fastrand::u64(..)),
            started: Instant::now(),
            seconds: options.seconds,
            races_wanted: options.races,
            races: Vec::new(),
            all_are_in,
            last_asked: None,
        }
    }
}

impl InputSource for BotPilot {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        self.bot.input(session, now)
    }

    fn command(&mut self, session: &Session) -> Option<Command> {
        // It asks again in a while, in case a reconnection lost the first time.
        let is_due = self
            .last_asked
            .is_none_or(|then| then.elapsed() > Duration::from_secs(1));
        let command = Bot::command(session).filter(|_| is_due && self.all_are_in.load(Relaxed))?;
        self.last_asked = Some(Instant::now());
        Some(command)
    }

    fn event(&mut self, event: &Event) {
        if let Event::Phase(RacePhase::Results(outcome)) = event {
            self.races.push(outcome.into());
        }
    }

    fn patience(&self) -> Duration {
        PATIENCE
    }

    fn is_done(&self) -> bool {
        self.races_wanted
            .is_some_and(|wanted| self.races.len() >= wanted)
            || self
                .seconds
                .is_some_and(|limit| self.started.elapsed() >= limit)
    }
}

/// Reports on all the bots, and then fails if any was turned away or dropped.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(destination: &Destination, options: &Options) -> anyhow::Result<()> {
    let (template, all_are_in) = (
        destination.caller(PlayerKey::random()),
        Arc::<AtomicBool>::default(),
    );
    let (mut joining, mut playing) = (JoinSet::new(), JoinSet::new());
    let (mut sessions, mut refusal, mut unjoined) = (Vec::new(), None, options.count);
    loop {
        while unjoined > 0 && joining.len() < JOINS_AT_ONCE && refusal.is_none() {
            let (invite, caller) = (
                destination.address.clone(),
                ConnectOptions {
                    key: PlayerKey::random(),
                    ..template.clone()
                },
            );
            joining.spawn(async move { Client::join(&invite, caller).await });
            unjoined -= 1;
        }
        match joining.join_next().await.transpose()? {
            Some(Ok(link)) => {
                let mut pilot = BotPilot::new(options, all_are_in.clone());
                sessions.push(link.session.clone());
                playing.spawn(async move { (link.play(&mut pilot).await.err(), pilot.races) });
            }
            Some(Err(error)) => refusal = refusal.or(Some(error)),
            None => break,
        }
    }
    if let (None, Some(refusal)) = (sessions.first(), &refusal) {
        return Err(refusal.clone().into());
    }
    all_are_in.store(true, Relaxed);
    tokio::spawn(stream_around(sessions.clone()));
    let ends = playing.join_all().await;

    let drops: Vec<_> = ends
        .iter()
        .filter_map(|(failure, _)| failure.clone())
        .collect();
    let races = ends
        .into_iter()
        .map(|(_, races)| races)
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let corrections: u64 = sessions
        .iter()
        .map(|live| live.lock().correction_count())
        .sum();
    let (joined, dropped) = (sessions.len(), drops.len());
    if options.json {
        print(json!({
            "joined": joined, "dropped": dropped, "corrections": corrections, "races": races,
        }));
    } else {
        races.iter().for_each(print);
        print(format_args!(
            "{joined} joined, {dropped} dropped, {corrections} corrections"
        ));
    }
    refusal
        .or(drops.into_iter().next())
        .map_or(Ok(()), |failure| Err(failure.into()))
}

/// The bots share one world, which is kept loaded around all of them.
async fn stream_around(sessions: Vec<SharedSession>) {
    let streamer = TileStreamer::new(sessions[0].lock().world().clone());
    loop {
        let place = |live: &SharedSession| {
            live.lock()
                .view_without_players(live.now())
                .me
                .position
                .xz()
        };
        streamer.request(sessions.iter().map(place).collect(), None);
        tokio::time::sleep(STREAM_INTERVAL).await;
    }
}
