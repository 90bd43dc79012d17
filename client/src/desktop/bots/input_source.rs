//! Lets a [`Bot`] control a network client, and decides when that client leaves.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use korok_shared::{
    bot::Bot,
    movement::Input,
    protocol::{
        Command, Event, RacePhase, RaceReport,
        matches::{MatchEvent, RoundResult},
    },
    session::Session,
};

use super::BotOptions;
use crate::{net::InputSource, platform::Instant};

/// Long enough to ride out an outage, and short enough for a script whose server has died.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(20);
/// A command that is still needed is sent again this often, in case a reconnection lost it.
const COMMAND_RESEND_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct BotInputSource {
    bot: Bot,
    joined_at: Instant,
    time_limit: Option<Duration>,
    race_limit: Option<usize>,
    finished_races: Vec<RaceReport>,
    last_result: RoundResult,
    /// No bot says that it is ready until all have joined, so that they start a race together.
    have_all_joined: Arc<AtomicBool>,
    last_command_at: Option<Instant>,
}

impl BotInputSource {
    pub(super) fn new(options: &BotOptions, have_all_joined: Arc<AtomicBool>) -> Self {
        Self {
            bot: Bot::new(options.skill, fastrand::u64(..)),
            joined_at: Instant::now(),
            time_limit: options.seconds,
            race_limit: options.races,
            finished_races: Vec::new(),
            last_result: RoundResult::default(),
            have_all_joined,
            last_command_at: None,
        }
    }

    pub(super) fn into_races(self) -> Vec<RaceReport> {
        self.finished_races
    }
}

impl InputSource for BotInputSource {
    fn input(&mut self, session: &Session, now: f64) -> Input {
        self.bot.input(session, now)
    }

    fn command(&mut self, session: &Session) -> Option<Command> {
        let is_due = self
            .last_command_at
            .is_none_or(|sent_at| sent_at.elapsed() > COMMAND_RESEND_INTERVAL);
        if !is_due || !self.have_all_joined.load(Ordering::Relaxed) {
            return None;
        }
        let command = Bot::command(session)?;
        self.last_command_at = Some(Instant::now());
        Some(command)
    }

    fn on_event(&mut self, event: &Event) {
        match event {
            Event::Match(MatchEvent::Decided(result)) => self.last_result.clone_from(result),
            Event::Phase(RacePhase::Results(outcome)) => self
                .finished_races
                .push(RaceReport::of_round(outcome, &self.last_result)),
            _ => {}
        }
    }

    fn reconnect_timeout(&self) -> Duration {
        RECONNECT_TIMEOUT
    }

    fn is_done(&self) -> bool {
        let has_raced_enough = self
            .race_limit
            .is_some_and(|limit| self.finished_races.len() >= limit);
        let is_out_of_time = self
            .time_limit
            .is_some_and(|limit| self.joined_at.elapsed() >= limit);
        has_raced_enough || is_out_of_time
    }
}
