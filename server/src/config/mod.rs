//! A server's options, which are also its command-line flags.
//!
//! `layers` fills them in from variables and a file as well, and `parse` checks their values.

mod layers;
mod log_format;
pub(crate) mod parse;

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    path::PathBuf,
};

use clap::{ArgAction, Args};
use korok_shared::{
    bot::{BotExploit, BotSkill},
    climate::Season,
    files::{self, FileError, values},
    protocol::{
        DEFAULT_PORT, PlayerName, RelayChoice, limits, matches::MatchSettings, parse_page_url,
    },
    rules::{ModeKind, RuleSet, Rules},
    transport::PlayerKey,
    world::{Seed, World},
};

use crate::room::{BotTrial, RoomOptions};
pub use log_format::LogFormat;

/// Every address of the machine, IPv4 and IPv6.
const DEFAULT_BIND: SocketAddr = SocketAddr::new(IpAddr::V6(Ipv6Addr::UNSPECIFIED), DEFAULT_PORT);
const MAX_GOAL: u8 = 99;
/// Each bot is a whole client's worth of work on the server's thread.
const MAX_BOTS: u8 = 64;

/// A server's options. Start from [`Config::default`].
#[derive(Args, Clone)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the help text"
)]
#[non_exhaustive]
#[command(about = None, long_about = None)]
pub struct Config {
    /// The address and UDP port to listen on
    #[arg(long, value_name = "ADDR:PORT", default_value_t = DEFAULT_BIND)]
    #[arg(value_parser = parse::socket_address)]
    pub bind: SocketAddr,
    /// Any number or text; a random one if not given
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// party, with gusts, stealing and puzzles; or classic, without them
    #[arg(long, value_name = "NAME", default_value_t)]
    pub rules: RuleSet,
    /// race; teams; together, against the sunset; or hide, for hide-and-seek
    #[doc(hidden)]
    #[arg(long, value_name = "NAME", default_value_t)]
    pub mode: ModeKind,
    /// Play a cup of this many rounds, with points for each place; 0 for none
    #[arg(long, value_name = "ROUNDS", default_value_t = 0)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(0..=MatchSettings::MAX_CUP_ROUNDS)))]
    pub cup: u8,
    /// Koroks needed to win
    #[arg(long, value_name = "N", default_value_t = RoomOptions::DEFAULT_GOAL)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(1..=MAX_GOAL)))]
    pub goal: u8,
    /// Rivals that the server plays itself
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(0..=MAX_BOTS)))]
    pub bots: u8,
    /// How good those rivals are: easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    pub skill: BotSkill,
    /// How many may join, not counting the server's own bots
    #[arg(long, value_name = "N", default_value_t = RoomOptions::DEFAULT_MAX_PLAYERS)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(1..=limits::MAX_PLAYERS)))]
    pub max_players: u16,
    /// The hour of day at which races start, from 0 to 24
    #[arg(long, value_name = "H", default_value_t = RoomOptions::DEFAULT_START_HOUR)]
    #[arg(value_parser = Config::parse_hour)]
    pub hour: f64,
    /// spring, summer, autumn or winter; each world's own if not given
    #[arg(long, value_name = "NAME")]
    pub season: Option<Season>,
    /// What players must give to join
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    #[arg(value_parser = Config::parse_password)]
    pub password: Option<String>,
    /// A file whose first line is the password
    #[arg(long, value_name = "FILE")]
    pub(crate) password_file: Option<PathBuf>,
    /// What lists of games call it
    #[arg(long, value_name = "N", value_parser = parse::server_name)]
    pub server_name: Option<String>,
    /// The folder for the certificate, results and bans; `server` among the user's files if not
    /// given
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Save a replay of each round in this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Ask the router to forward the port, so that friends can join from the internet
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, value_parser = values::parse_bool)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(default_value = "false", hide_default_value = true)]
    pub open_port: bool,
    /// A host name or address to put first in the invite, such as that of a port forwarded by hand
    #[arg(long, value_name = "HOST[:PORT]", value_parser = parse::public_address)]
    pub public_address: Option<String>,
    /// Serve /metrics and /health over HTTP here
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse::socket_address)]
    pub metrics: Option<SocketAddr>,
    /// Serve a web page here, and let browsers connect: HTTP on loopback, HTTPS anywhere else
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse::socket_address)]
    pub web: Option<SocketAddr>,
    /// The folder of that page; the one that came with this program if not given
    #[arg(long, value_name = "DIR")]
    pub web_root: Option<PathBuf>,
    /// Let browsers connect, and link to a copy of the page that is hosted at this URL
    #[arg(long, value_name = "URL", value_parser = parse_page_url)]
    pub web_page: Option<String>,
    /// Wait at this relay too, for friends who cannot reach this machine. `public` takes the
    /// nearest public relay of n0, who make iroh
    #[arg(long, value_name = "URL")]
    pub relay: Option<RelayChoice>,
    /// How logs are written: text or json
    #[doc(hidden)]
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log: LogFormat,
    /// A TOML file of these options, which `korok-server example` prints. Each is also read from a
    /// variable, such as KOROK_MAX_PLAYERS; flags override variables, which override the file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Whether the server keeps nothing on disk, and so has a new certificate at each start.
    #[arg(skip)]
    pub is_fleeting: bool,
    /// The key and name of the host, who starts each race. Without a host, everyone votes.
    #[arg(skip)]
    pub host: Option<(PlayerKey, PlayerName)>,
    /// Fixes the seed that decides where koroks hide, for tests. A real server keeps that seed
    /// secret, since anyone who knew it would know where to look.
    #[doc(hidden)]
    #[arg(skip)]
    pub rng_seed: Option<u64>,
    /// The world of `seed`, for tests to share. The server then generates tiles only as it needs
    /// them, and unloads none.
    #[doc(hidden)]
    #[arg(skip)]
    pub world: Option<World>,
    /// Makes the first bot use an exploit, in order to measure that the exploit does not pay.
    #[doc(hidden)]
    #[arg(skip)]
    pub bot_exploit: Option<BotExploit>,
    /// Makes some of the bots differ from the rest, to measure what that is worth.
    #[doc(hidden)]
    #[arg(skip)]
    pub bot_trial: Option<BotTrial>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: DEFAULT_BIND,
            seed: None,
            rules: RuleSet::default(),
            mode: ModeKind::default(),
            cup: 0,
            goal: RoomOptions::DEFAULT_GOAL,
            bots: 0,
            skill: BotSkill::Normal,
            max_players: RoomOptions::DEFAULT_MAX_PLAYERS,
            hour: RoomOptions::DEFAULT_START_HOUR,
            season: None,
            password: None,
            password_file: None,
            server_name: None,
            data: None,
            record: None,
            open_port: false,
            public_address: None,
            metrics: None,
            web: None,
            web_root: None,
            web_page: None,
            relay: None,
            log: LogFormat::Text,
            config: None,
            is_fleeting: false,
            host: None,
            rng_seed: None,
            world: None,
            bot_exploit: None,
            bot_trial: None,
        }
    }
}

#[doc(hidden)]
impl Config {
    /// An example config file, which explains every option.
    pub const EXAMPLE: &str = include_str!("example.toml");

    /// The data folder that was given, or else `server` among the user's files.
    pub fn data_folder(&self) -> Result<PathBuf, FileError> {
        match &self.data {
            Some(folder) => Ok(folder.clone()),
            None => Ok(files::home_folder()?.join("server")),
        }
    }
}

impl Config {
    /// The options of a room that plays by this config, and has no host and no history yet.
    pub(crate) fn room_options(&self, rng_seed: u64) -> RoomOptions {
        let world = match (&self.world, &self.seed) {
            (Some(world), _) => world.clone(),
            (None, Some(seed)) => World::new(seed),
            (None, None) => World::new(&Seed::random()),
        };
        let defaults = RoomOptions::new(world, rng_seed);
        let mut rules = Rules::CLASSIC;
        rules.set = self.rules;
        rules.mode = self.mode;
        RoomOptions {
            rules,
            name: self.listed_name().unwrap_or(defaults.name),
            goal: self.goal,
            cup_rounds: self.cup,
            records_replays: self.record.is_some(),
            start_hour: self.hour,
            season: self.season,
            bots: self.bots,
            bot_skill: self.skill,
            bot_exploit: self.bot_exploit,
            bot_trial: self.bot_trial,
            max_players: self.max_players,
            password: self.password.clone().unwrap_or_default(),
            ..defaults
        }
    }

    /// The name that was given, or else one made from the host's.
    fn listed_name(&self) -> Option<String> {
        match (&self.server_name, &self.host) {
            (Some(name), _) => Some(name.clone()),
            (None, Some((_, host))) if *host != PlayerName::default() => {
                Some(format!("{host}'s game"))
            }
            (None, _) => None,
        }
    }
}
