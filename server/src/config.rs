//! What a server is told at its start.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    path::PathBuf,
};

use clap::{Args, value_parser};
use korok_shared::{
    bot::{Quirk, Skill},
    protocol::{Address, DEFAULT_PORT, InviteError, Name, limits},
    transport::PlayerKey,
    world::Seed,
};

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
    pub bind: SocketAddr,
    /// Any number or text; a random one if not given
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// Koroks needed to win
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GOAL)]
    #[arg(value_parser = value_parser!(u8).range(1..=99))]
    pub goal: u8,
    /// Rivals that the server plays itself
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u8).range(..=i64::from(MAX_BOTS)))]
    pub bots: u8,
    /// How good those rivals are: easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    pub skill: Skill,
    /// How many may join, not counting the server's own bots
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PLAYERS)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(limits::MAX_PLAYERS)))]
    pub max_players: u16,
    /// The hour of day at which races start, from 0 to 24
    #[arg(long, value_name = "H", default_value_t = DEFAULT_HOUR)]
    #[arg(value_parser = Config::parse_hour)]
    pub hour: f64,
    /// What players must give to join
    #[arg(long, value_name = "P", value_parser = Config::parse_password)]
    pub password: Option<String>,
    /// The folder for the server's certificate; `server` among the user's files if not given
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Ask the router to forward the port, so that friends can join from the internet
    #[arg(long)]
    pub open_port: bool,
    /// A host name or address to put first in the invite, such as that of a port forwarded by hand
    #[arg(long, value_name = "HOST[:PORT]", value_parser = Config::parse_public_address)]
    pub public_address: Option<String>,
    /// Keeps nothing on disk, for a game that no one else will join.
    #[arg(skip)]
    pub is_fleeting: bool,
    /// The player who starts each race, and their name. Without one, everyone votes.
    #[arg(skip)]
    pub host: Option<(PlayerKey, Name)>,
    /// Fixes where koroks hide, for tests. Anyone who knew it would know where to look.
    #[doc(hidden)]
    #[arg(skip)]
    pub luck: Option<u64>,
    /// Makes the first rival play in a way that should not pay, to measure that it does not.
    #[doc(hidden)]
    #[arg(skip)]
    pub quirk: Option<Quirk>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bind: EVERYWHERE,
            seed: None,
            goal: DEFAULT_GOAL,
            bots: 0,
            skill: Skill::Normal,
            max_players: DEFAULT_MAX_PLAYERS,
            hour: DEFAULT_HOUR,
            password: None,
            data: None,
            open_port: false,
            public_address: None,
            is_fleeting: false,
            host: None,
            luck: None,
            quirk: None,
        }
    }
}

#[doc(hidden)]
impl Config {
    /// For any option that takes an hour.
    pub fn parse_hour(text: &str) -> Result<f64, &'static str> {
        let hour = text.trim().parse().ok().filter(|hour| (0.0..=24.0).contains(hour));
        hour.ok_or("give an hour from 0 to 24, such as 17.5")
    }

    fn parse_public_address(text: &str) -> Result<String, InviteError> {
        Address::parse_at(text, DEFAULT_PORT).map(|_| text.into())
    }

    /// For any option that takes a password.
    pub fn parse_password(text: &str) -> Result<String, String> {
        if text.len() > limits::MAX_PASSWORD_BYTES {
            return Err(format!("use at most {} bytes", limits::MAX_PASSWORD_BYTES));
        }
        Ok(text.into())
    }
}
