//! What a server is told at its start.

mod layers;

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    path::PathBuf,
};

use clap::{ArgAction, Args};
use korok_shared::{
    bot::{BotExploit, BotSkill},
    files::{self, FileError, values},
    protocol::{DEFAULT_PORT, PlayerName, ServerAddress, limits},
    transport::PlayerKey,
    world::{Seed, World},
};

use crate::LogFormat;

const EVERYWHERE: SocketAddr = SocketAddr::new(IpAddr::V6(Ipv6Addr::UNSPECIFIED), DEFAULT_PORT);
const DEFAULT_GOAL: u8 = 5;
const DEFAULT_MAX_PLAYERS: u16 = 32;
const DEFAULT_HOUR: f64 = 15.0;
/// Each is a whole client's worth of work on the server's thread.
const MAX_BOTS: u8 = 64;

/// A server's options. Start from [`Config::default`].
#[derive(Args, Clone)]
#[non_exhaustive]
#[command(about = None, long_about = None)]
pub struct Config {
    /// The address and UDP port to listen on
    #[arg(long, value_name = "ADDR:PORT", default_value_t = EVERYWHERE)]
    #[arg(value_parser = parse_socket)]
    pub bind: SocketAddr,
    /// Any number or text; a random one if not given
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// Koroks needed to win
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GOAL)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(1..=99_u8)))]
    pub goal: u8,
    /// Rivals that the server plays itself
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(0..=MAX_BOTS)))]
    pub bots: u8,
    /// How good those rivals are: easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    pub skill: BotSkill,
    /// How many may join, not counting the server's own bots
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PLAYERS)]
    #[arg(value_parser = |text: &str| values::parse_number(text, &(1..=limits::MAX_PLAYERS)))]
    pub max_players: u16,
    /// The hour of day at which races start, from 0 to 24
    #[arg(long, value_name = "H", default_value_t = DEFAULT_HOUR)]
    #[arg(value_parser = Config::parse_hour)]
    pub hour: f64,
    /// What players must give to join
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    #[arg(value_parser = Config::parse_password)]
    pub password: Option<String>,
    /// A file whose first line is the password
    #[arg(long, value_name = "FILE")]
    pub(crate) password_file: Option<PathBuf>,
    /// What lists of games call it
    #[arg(long, value_name = "N", value_parser = parse_server_name)]
    pub server_name: Option<String>,
    /// The folder for the certificate, results and bans; `server` among the user's files if not
    /// given
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Ask the router to forward the port, so that friends can join from the internet
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, value_parser = values::parse_bool)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(default_value = "false", hide_default_value = true)]
    pub open_port: bool,
    /// A host name or address to put first in the invite, such as that of a port forwarded by hand
    #[arg(long, value_name = "HOST[:PORT]", value_parser = parse_public_address)]
    pub public_address: Option<String>,
    /// Serve /metrics and /health over HTTP here
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse_socket)]
    pub metrics: Option<SocketAddr>,
    /// How logs are written: text or json
    #[doc(hidden)]
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log: LogFormat,
    /// A TOML file of these options, which `korok-server example` prints. Each is also read from a
    /// variable, such as KOROK_MAX_PLAYERS; flags override variables, which override the file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Keeps nothing on disk, and has a new certificate.
    #[arg(skip)]
    pub is_fleeting: bool,
    /// The player who starts each race, and their name. Without one, everyone votes.
    #[arg(skip)]
    pub host: Option<(PlayerKey, PlayerName)>,
    /// Fixes where koroks hide, for tests. Anyone who knew it would know where to look.
    #[doc(hidden)]
    #[arg(skip)]
    pub rng_seed: Option<u64>,
    /// The world of `seed`, for tests to share. The server then grows tiles only as it needs them,
    /// and unloads none.
    #[doc(hidden)]
    #[arg(skip)]
    pub world: Option<World>,
    /// Makes the first rival play in a way that should not pay, to measure that it does not.
    #[doc(hidden)]
    #[arg(skip)]
    pub quirk: Option<BotExploit>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: EVERYWHERE,
            seed: None,
            goal: DEFAULT_GOAL,
            bots: 0,
            skill: BotSkill::Normal,
            max_players: DEFAULT_MAX_PLAYERS,
            hour: DEFAULT_HOUR,
            password: None,
            password_file: None,
            server_name: None,
            data: None,
            open_port: false,
            public_address: None,
            metrics: None,
            log: LogFormat::Text,
            config: None,
            is_fleeting: false,
            host: None,
            rng_seed: None,
            world: None,
            quirk: None,
        }
    }
}

#[doc(hidden)]
impl Config {
    /// A file of every option, commented.
    pub const EXAMPLE: &str = include_str!("example.toml");

    /// The data folder: the one given, or the usual one.
    pub fn data_folder(&self) -> Result<PathBuf, FileError> {
        self.data
            .clone()
            .map_or_else(|| files::home_folder().map(|home| home.join("server")), Ok)
    }

    /// For any option that takes an hour.
    pub fn parse_hour(text: &str) -> Result<f64, &'static str> {
        values::parse_number(text, &(0.0..=24.0))
            .map_err(|_| "give an hour from 0 to 24, such as 17.5")
    }

    /// For any option that takes a password. Space round it is a slip of copying, and is dropped.
    pub fn parse_password(text: &str) -> Result<String, String> {
        if text.len() > limits::MAX_PASSWORD_BYTES {
            return Err(format!("use at most {} bytes", limits::MAX_PASSWORD_BYTES));
        }
        Ok(text.trim().into())
    }
}

fn parse_socket(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_lowercase().replace("localhost", "127.0.0.1");
    text.parse()
        .map_err(|_| "give an IP address and a port, such as 0.0.0.0:24620 or [::]:24620")
}

fn parse_public_address(text: &str) -> Result<String, &'static str> {
    let read = ServerAddress::parse_with_default_port(text, DEFAULT_PORT).map(|_| text.into());
    read.map_err(|_| "give a host name or an IP address, with a port from 1 to 65535 or none")
}

fn parse_server_name(text: &str) -> Result<String, &'static str> {
    let name = korok_shared::protocol::sanitize_line(text);
    (1..=48)
        .contains(&name.chars().count())
        .then_some(name)
        .ok_or("give 1 to 48 characters")
}
