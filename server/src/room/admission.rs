//! Decides who may join, and in which role: bans, kicks, the password and the player limit.

use std::{collections::HashMap, time::Duration};

use korok_shared::{
    protocol::{DisconnectReason, JoinRequest, PlayerRole, PlayerToken},
    world::terrain_hash,
};

use super::{Ban, RoomOptions, password::PasswordCheck};
use crate::address::{IpPrefix, Origin};

/// How long someone who was kicked is kept out.
const KICK_DURATION: Duration = Duration::from_secs(120);

pub(super) struct Admission {
    host: Option<PlayerToken>,
    password: PasswordCheck,
    max_players: u16,
    pub bans: Vec<Ban>,
    kicked_until: HashMap<PlayerToken, Duration>,
}

/// Someone who asks to join.
pub(super) struct JoinApplicant<'a> {
    pub request: &'a JoinRequest,
    pub origin: Origin,
    /// Whether the room still keeps a slot for them.
    pub is_returning: bool,
}

impl Admission {
    pub(super) fn new(options: &RoomOptions) -> Self {
        // The hash is cached now, so that the first player to join does not hold up a tick with it.
        terrain_hash();
        Self {
            host: options.host,
            password: PasswordCheck::new(&options.password),
            max_players: options.max_players,
            bans: options.bans.clone(),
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
            self.password
                .check(&request.password, request.token, applicant.origin, now)?;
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
        let prefix = applicant.origin.ip().map(IpPrefix::from);
        self.bans.iter().any(|ban| {
            let is_same_address = prefix.is_some() && ban.address.map(IpPrefix::from) == prefix;
            ban.player == public_id || (is_same_address && !applicant.is_returning)
        })
    }
}
