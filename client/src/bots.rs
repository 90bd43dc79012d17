//! `korok bot`: real network clients with no window.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use clap::{Args, value_parser};
use glam::Vec3Swizzles;
use korok_server::print;
use korok_shared::{
    bot::{Bot, Skill},
    movement::Input,
    protocol::{Command, Event, Phase, RaceReport, limits::MAX_PLAYERS},
    session::Session,
    transport::{LinkError, PlayerKey},
    world::{Streamer, World},
};
use serde_json::json;
use tokio::task::JoinSet;

use crate::{
    cli::Destination,
    net::{Credentials, Link, LiveSession, Pilot},
};

const STREAM_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Args)]
#[group(id = "bot")]
#[command(about = None, long_about = None)]
pub(crate) struct Options {
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=2 * i64::from(MAX_PLAYERS)))]
    count: u16,
    /// How good they are: easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    skill: Skill,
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
    let seconds = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("give a number of seconds, such as 30")
}

struct BotPilot {
    bot: Bot,
    started: Instant,
    seconds: Option<Duration>,
    races_wanted: Option<usize>,
    races: Vec<RaceReport>,
    /// It has asked to race since the phase last changed.
    has_asked: bool,
}

impl Pilot for BotPilot {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        self.bot.input(session, now)
    }

    fn command(&mut self, session: &Session) -> Option<Command> {
        Bot::command(session).filter(|_| !std::mem::replace(&mut self.has_asked, true))
    }

    fn event(&mut self, event: &Event) {
        if let Event::Phase(phase) = event {
            self.has_asked = false;
            if let Phase::Results(outcome) = phase {
                self.races.push(outcome.into());
            }
        }
    }

    fn is_done(&self) -> bool {
        self.races_wanted.is_some_and(|wanted| self.races.len() >= wanted)
            || self.seconds.is_some_and(|limit| self.started.elapsed() >= limit)
    }
}

/// Reports on all the bots, and then fails if any was turned away or dropped.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(destination: &Destination, options: &Options) -> anyhow::Result<()> {
    let (links, refusal) = join_all(destination, options.count).await;
    let sessions: Vec<_> = links.iter().map(|link| link.live.clone()).collect();
    if let (None, Some(refusal)) = (sessions.first(), &refusal) {
        return Err(refusal.clone().into());
    }
    tokio::spawn(stream_around(sessions.clone()));

    let play = |link: Link| {
        let mut pilot = BotPilot {
            bot: Bot::new(options.skill, fastrand::u64(..)),
            started: Instant::now(),
            seconds: options.seconds,
            races_wanted: options.races,
            races: Vec::new(),
            has_asked: false,
        };
        async move { (link.play(&mut pilot).await.err(), pilot.races) }
    };
    let ends = links.into_iter().map(play).collect::<JoinSet<_>>().join_all().await;

    let drops: Vec<_> = ends.iter().filter_map(|(failure, _)| failure.clone()).collect();
    let races = ends.into_iter().map(|(_, races)| races).max_by_key(Vec::len).unwrap_or_default();
    let corrections: u64 = sessions.iter().map(|live| live.lock().corrections()).sum();
    let (joined, dropped) = (sessions.len(), drops.len());
    if options.json {
        print(json!({
            "joined": joined, "dropped": dropped, "corrections": corrections, "races": races,
        }));
    } else {
        races.iter().for_each(print);
        print(format_args!("{joined} joined, {dropped} dropped, {corrections} corrections"));
    }
    refusal.or(drops.into_iter().next()).map_or(Ok(()), |failure| Err(failure.into()))
}

/// All are in before any is ready, so that they start the first race together.
async fn join_all(destination: &Destination, count: u16) -> (Vec<Link>, Option<LinkError>) {
    let world = std::sync::Arc::new(OnceLock::new());
    let join = |_| {
        let (invite, world) = (destination.address.clone(), world.clone());
        let credentials = Credentials {
            key: PlayerKey::random(),
            name: destination.name.clone().unwrap_or_default(),
            password: destination.password.clone().unwrap_or_default(),
        };
        async move {
            Link::join(&invite, credentials, |seed| world.get_or_init(|| World::new(seed)).clone())
                .await
        }
    };
    let answers = (0..count).map(join).collect::<JoinSet<_>>().join_all().await;
    let refusal = answers.iter().find_map(|answer| answer.as_ref().err().cloned());
    (answers.into_iter().flatten().collect(), refusal)
}

/// The bots share one world, which is kept loaded around all of them.
async fn stream_around(sessions: Vec<LiveSession>) {
    let streamer = Streamer::new(sessions[0].lock().world().clone());
    loop {
        let place = |live: &LiveSession| live.lock().view(live.now()).me.position.xz();
        streamer.follow(sessions.iter().map(place).collect(), None);
        tokio::time::sleep(STREAM_INTERVAL).await;
    }
}
