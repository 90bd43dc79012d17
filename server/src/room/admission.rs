//! Decides who may join, and in which role: bans, kicks, the password and the player limit.

use std::{collections::HashMap, net::IpAddr, time::Duration};

use korok_shared::{
    protocol::{DisconnectReason, JoinRequest, PlayerRole, PlayerToken},
    world::terrain_hash,
};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use super::{Ban, RoomOptions};
use crate::{
    address::IpPrefix,
    rate_limit::{Rate, RateLimiter},
};

/// The limit on wrong passwords from one address. Twenty friends can each mistype it once.
const GUESS_RATE: Rate = Rate {
    burst: 30,
    interval: Duration::from_secs(10),
};
/// How long someone who was kicked is kept out.
const KICK_DURATION: Duration = Duration::from_secs(120);

pub(super) struct Admission {
    host: Option<PlayerToken>,
    password: String,
    max_players: u16,
    pub bans: Vec<Ban>,
    guesses: RateLimiter,
    kicked_until: HashMap<PlayerToken, Duration>,
}

/// Someone who asks to join.
pub(super) struct JoinApplicant<'a> {
    pub request: &'a JoinRequest,
    pub address: IpAddr,
    /// Whether the room still keeps a slot for them.
    pub is_returning: bool,
}

impl Admission {
    pub(super) fn new(options: &RoomOptions) -> Self {
        // The hash is cached now, so that the first player to join does not hold up a tick with it.
        terrain_hash();
        Self {
            host: options.host,
            password: normalize(&options.password),
            max_players: options.max_players,
            bans: options.bans.clone(),
            guesses: RateLimiter::new(GUESS_RATE),
            kicked_until: HashMap::new(),
        }
    }

    pub(super) fn check(
        &mut self,
        applicant: &JoinApplicant<'_>,
        slots_taken: usize,
        now: Duration,
    ) -> Result<PlayerRole, DisconnectReason> {
        let request = applicant.request;
        if request.terrain_hash != terrain_hash() {
            return Err(DisconnectReason::OtherTerrain);
        }
        if self.host == Some(request.token) {
            return Ok(PlayerRole::Host);
        }
        if self.is_banned(applicant) {
            return Err(DisconnectReason::Banned);
        }
        if self
            .kicked_until
            .get(&request.token)
            .is_some_and(|until| now < *until)
        {
            return Err(DisconnectReason::Kicked);
        }
        if !applicant.is_returning {
            self.check_password(&request.password, applicant.address.into(), now)?;
            if slots_taken >= self.max_players.into() {
                return Err(DisconnectReason::Full(self.max_players));
            }
        }
        Ok(PlayerRole::Guest)
    }

    pub(super) fn record_kick(&mut self, token: PlayerToken, now: Duration) {
        self.kicked_until.retain(|_, until| now < *until);
        self.kicked_until.insert(token, now + KICK_DURATION);
    }

    /// A ban on an address spares those from it who already have a slot.
    fn is_banned(&self, applicant: &JoinApplicant<'_>) -> bool {
        let public_id = applicant.request.token.public_id();
        let prefix = IpPrefix::from(applicant.address);
        self.bans.iter().any(|ban| {
            let is_same_address = ban.address.map(IpPrefix::from) == Some(prefix);
            ban.player == public_id || (is_same_address && !applicant.is_returning)
        })
    }

    /// Once the guesses are used up the right password is refused too, or guessing would go on.
    fn check_password(
        &mut self,
        given: &str,
        from: IpPrefix,
        now: Duration,
    ) -> Result<(), DisconnectReason> {
        if self.password.is_empty() {
            return Ok(());
        }
        if self.guesses.is_limited(from, now) {
            return Err(DisconnectReason::TooManyGuesses);
        }
        let is_correct = normalize(given).as_bytes().ct_eq(self.password.as_bytes());
        if is_correct.into() {
            return Ok(());
        }
        if !given.is_empty() {
            self.guesses.try_take(from, now);
        }
        Err(DisconnectReason::WrongPassword)
    }
}

/// Systems differ in whether they type `é` as one character or two, so passwords are compared in
/// one Unicode normal form.
fn normalize(password: &str) -> String {
    password.trim().nfc().collect()
}
