//! What a room starts with, and what it asks its driver to do.

use std::{collections::BTreeMap, net::IpAddr, time::Duration};

use glam::DVec2;
use korok_shared::{
    bot::{BotExploit, BotSkill},
    climate::Season,
    protocol::{Event, PlayerId, PlayerToken, RaceOutcome, matches::RoundResult},
    replay::Replay,
    rules::{InvalidRules, RuleSet, Rules},
    world::{Seed, World},
};
use serde::{Deserialize, Serialize};

/// What a [`Room`](super::Room) starts with. Begin with [`Self::new`], and set the rest.
#[non_exhaustive]
pub struct RoomOptions {
    /// The world of the first race.
    pub world: World,
    /// The seed of where koroks hide and of what bots do. Keep it from the players.
    pub rng_seed: u64,
    /// The name that lists of games show.
    pub name: String,
    pub(crate) rules: Rules,
    /// The number of koroks that win a race.
    pub goal: u8,
    /// The hour of day at which races start.
    pub start_hour: f64,
    /// The season of every world. With none, each has that of its seed.
    pub season: Option<Season>,
    /// The number of rounds in a cup, or zero for no cup.
    pub cup_rounds: u8,
    /// The number of bots that the room plays itself. A mode adds more if it has gaps to fill.
    pub bots: u8,
    /// How good those bots are.
    pub bot_skill: BotSkill,
    /// Makes the first bot try an exploit, to measure that it does not pay.
    #[doc(hidden)]
    pub bot_exploit: Option<BotExploit>,
    /// Makes some of the bots differ from the rest, to measure what that is worth.
    #[doc(hidden)]
    pub bot_trial: Option<BotTrial>,
    /// Whether the first race opens with a korok for each person that no one else can catch.
    pub is_first_race: bool,
    /// Whether every race has the same start and the same hiding places, wherever its players go.
    pub(crate) is_fixed_course: bool,
    /// Whether each round is recorded.
    #[doc(hidden)]
    pub records_replays: bool,
    /// The number of players who may join, not counting the room's own bots.
    pub max_players: u16,
    /// What players must give to join. An empty password lets anyone in.
    pub password: String,
    /// The player who starts each race. Without one, everyone votes.
    pub host: Option<PlayerToken>,
    /// The players who are refused.
    pub bans: Vec<Ban>,
    /// Whether each result is held back until the driver has answered [`RoomOutput::SaveResult`].
    ///
    /// The room waits for that answer without a limit, so the driver must have one.
    pub saves_results: bool,
    /// Whether game time passes with no one connected, so that bots can race alone.
    pub runs_unattended: bool,
}

/// A way in which some of a room's bots differ from the rest. Balance is measured by these.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotTrial {
    /// The first bot has this skill.
    FirstSkill(BotSkill),
    /// The bots have these round trips, in turn.
    RoundTrips([Duration; 2]),
}

impl RoomOptions {
    /// The number of koroks that win, unless the host chooses another.
    pub const DEFAULT_GOAL: u8 = 5;
    /// The hour at which races start, unless the host chooses another.
    pub const DEFAULT_START_HOUR: f64 = 15.0;
    pub(crate) const DEFAULT_MAX_PLAYERS: u16 = 32;

    /// The options of a classic race with no bots, which anyone may join and which stores nothing.
    pub fn new(world: World, rng_seed: u64) -> Self {
        Self {
            world,
            rng_seed,
            name: "Korok Hunt".into(),
            rules: Rules::CLASSIC,
            goal: Self::DEFAULT_GOAL,
            start_hour: Self::DEFAULT_START_HOUR,
            season: None,
            cup_rounds: 0,
            bots: 0,
            bot_skill: BotSkill::Normal,
            bot_exploit: None,
            bot_trial: None,
            is_first_race: false,
            is_fixed_course: false,
            records_replays: false,
            max_players: Self::DEFAULT_MAX_PLAYERS,
            password: String::new(),
            host: None,
            bans: Vec::new(),
            saves_results: false,
            runs_unattended: false,
        }
    }

    /// Chooses between party and classic rules, and keeps their tuning.
    pub fn choose_rules(&mut self, set: RuleSet) {
        self.rules.set = set;
    }

    /// Sets the mode and its tuning, unless clients would reject them.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), InvalidRules> {
        rules.validate()?;
        self.rules = rules;
        Ok(())
    }
}

/// Something that a [`Room`](super::Room) leaves to its driver.
#[non_exhaustive]
pub enum RoomOutput {
    /// Every player has been sent this event. The driver may count or record it.
    Event(Event),
    /// Store this result, and then call [`Room::announce_result`](super::Room::announce_result).
    SaveResult(RaceResult),
    /// Store this replay of a round that has just been announced.
    #[doc(hidden)]
    SaveReplay(Box<Replay>),
    /// Store this list of bans in place of the last.
    SaveBans(Vec<Ban>),
    /// Generate these tiles ahead of time, and unload the rest.
    ///
    /// A driver that ignores this changes no result, but its ticks wait for tiles and its memory
    /// grows.
    #[non_exhaustive]
    LoadTiles {
        /// The world that the room is in now.
        world: World,
        /// The positions around which tiles will be needed.
        positions: Vec<DVec2>,
        /// The index of the clearing that the room will look for next.
        clearing_index: u32,
    },
}

/// A race that has been decided.
#[non_exhaustive]
pub struct RaceResult {
    /// The seed of its world.
    pub seed: Seed,
    /// The number of koroks that won it.
    pub goal: u8,
    /// How the race ended.
    pub outcome: RaceOutcome,
    /// Its mode, and who won it.
    #[doc(hidden)]
    pub round: RoundResult,
    /// The [`PlayerToken::public_id`] of each player who is not a bot.
    pub public_ids: BTreeMap<PlayerId, String>,
}

/// One player who may not join. A driver stores it through serde.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    /// The player's [`PlayerToken::public_id`].
    pub(crate) player: String,
    /// The name that they had when they were banned.
    pub(crate) name: String,
    /// Their address, if it was a public one. Newcomers from there are refused too.
    pub(crate) address: Option<IpAddr>,
}
