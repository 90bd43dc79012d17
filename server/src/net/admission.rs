//! Who is let in, and as what.

use std::{collections::HashMap, net::IpAddr, time::Duration};

use korok_shared::{
    protocol::{DisconnectReason, Fingerprint, JoinRequest, PlayerRole, PlayerToken},
    world::terrain_hash,
};
use subtle::ConstantTimeEq;
use tokio::time::Instant;
use unicode_normalization::UnicodeNormalization;

use crate::{
    Config,
    address::IpPrefix,
    rate_limit::{Rate, RateLimiter},
    store::Ban,
};

/// Wrong passwords from one address. Twenty friends can each mistype it once.
const GUESSES: Rate = Rate {
    burst: 30,
    interval: Duration::from_secs(10),
};
/// How long someone who was kicked is kept out.
const KICKED_FOR: Duration = Duration::from_secs(120);

pub(super) struct Admission {
    host: Option<PlayerToken>,
    password: String,
    max_players: u16,
    pub bans: Vec<Ban>,
    guesses: RateLimiter,
    started: Instant,
    kicked_until: HashMap<PlayerToken, Instant>,
}

impl Admission {
    pub(super) fn new(config: &Config, fingerprint: Fingerprint, bans: Vec<Ban>) -> Self {
        // Worked out now, so that the first player to join does not hold up a tick with it.
        terrain_hash();
        Self {
            host: config
                .host
                .as_ref()
                .map(|(key, _)| key.token_for(fingerprint)),
            password: normalized(config.password.as_deref().unwrap_or_default()),
            max_players: config.max_players,
            bans,
            started: Instant::now(),
            guesses: RateLimiter::new(GUESSES),
            kicked_until: HashMap::new(),
        }
    }

    /// `has_seat` is whether a place is already theirs, among the `seats` that are taken.
    pub(super) fn judge(
        &mut self,
        join: &JoinRequest,
        from: IpAddr,
        has_seat: bool,
        seats: usize,
    ) -> Result<PlayerRole, DisconnectReason> {
        if join.terrain_hash != terrain_hash() {
            return Err(DisconnectReason::OtherTerrain);
        }
        if self.host == Some(join.token) {
            return Ok(PlayerRole::Host);
        }
        let (player, household) = (join.token.public_id(), Some(IpPrefix::from(from)));
        let is_theirs = |ban: &Ban| {
            ban.player == player || (!has_seat && ban.address.map(IpPrefix::from) == household)
        };
        if self.bans.iter().any(is_theirs) {
            return Err(DisconnectReason::Banned);
        }
        if self.kicked_until.get(&join.token) > Some(&Instant::now()) {
            return Err(DisconnectReason::Kicked);
        }
        if !has_seat {
            self.check_password(&join.password, from)?;
            if seats >= self.max_players.into() {
                return Err(DisconnectReason::Full(self.max_players));
            }
        }
        Ok(PlayerRole::Guest)
    }

    pub(super) fn kick(&mut self, token: PlayerToken) {
        self.kicked_until.retain(|_, until| *until > Instant::now());
        self.kicked_until.insert(token, Instant::now() + KICKED_FOR);
    }

    /// Once the guesses are used up the right password is refused too, or guessing would go on.
    fn check_password(&mut self, given: &str, from: IpAddr) -> Result<(), DisconnectReason> {
        if self.password.is_empty() {
            return Ok(());
        }
        if self.guesses.is_limited(from.into(), self.started.elapsed()) {
            return Err(DisconnectReason::TooManyGuesses);
        }
        if normalized(given)
            .as_bytes()
            .ct_eq(self.password.as_bytes())
            .into()
        {
            return Ok(());
        }
        if !given.is_empty() {
            self.guesses.try_take(from.into(), self.started.elapsed());
        }
        Err(DisconnectReason::WrongPassword)
    }
}

/// Systems differ in whether they type `é` as one character or two, so passwords are compared in
/// one normal form.
fn normalized(password: &str) -> String {
    password.trim().nfc().collect()
}
