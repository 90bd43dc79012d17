//! Checks the password, and limits how fast anyone can guess it.
//!
//! Guesses are counted by address. Someone who comes through a relay has none, and can make new keys
//! for nothing, so all who come that way share one limit. Three things keep that from shutting
//! friends out: each key has a smaller limit of its own, a key that has once given the password is
//! past the shared one, and a client that meets it tries again by itself.

use std::{collections::HashSet, time::Duration};

use korok_shared::protocol::{DisconnectReason, PlayerToken};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use crate::{
    address::{IpPrefix, Origin},
    rate_limit::{Rate, RateLimiter, TokenBucket},
};

/// The limit on wrong passwords from one address, and from all relayed players together. Twenty
/// friends can each mistype it once.
const GUESS_RATE: Rate = Rate {
    burst: 30,
    interval: Duration::from_secs(10),
};
/// The limit for one relayed player, which is too low to use up the shared one.
const RELAYED_KEY_GUESS_RATE: Rate = Rate {
    burst: 6,
    interval: Duration::from_secs(30),
};
/// The room forgets who has given the password when there are this many.
const MAX_TRUSTED: usize = 4096;

pub(super) struct PasswordCheck {
    password: String,
    by_address: RateLimiter<IpPrefix>,
    by_relayed_key: RateLimiter<PlayerToken>,
    all_relayed: TokenBucket,
    trusted: HashSet<PlayerToken>,
}

impl PasswordCheck {
    pub(super) fn new(password: &str) -> Self {
        Self {
            password: normalize(password),
            by_address: RateLimiter::new(GUESS_RATE),
            by_relayed_key: RateLimiter::new(RELAYED_KEY_GUESS_RATE),
            all_relayed: TokenBucket::default(),
            trusted: HashSet::new(),
        }
    }

    /// Once the guesses are used up the right password is refused too, or guessing would go on.
    pub(super) fn check(
        &mut self,
        given: &str,
        token: PlayerToken,
        origin: Origin,
        now: Duration,
    ) -> Result<(), DisconnectReason> {
        if self.password.is_empty() {
            return Ok(());
        }
        self.check_limits(token, origin, now)?;
        if normalize(given)
            .as_bytes()
            .ct_eq(self.password.as_bytes())
            .into()
        {
            if self.trusted.len() == MAX_TRUSTED {
                self.trusted.clear();
            }
            self.trusted.insert(token);
            return Ok(());
        }
        if !given.is_empty() {
            self.count_guess(token, origin, now);
        }
        Err(DisconnectReason::WrongPassword)
    }

    fn check_limits(
        &mut self,
        token: PlayerToken,
        origin: Origin,
        now: Duration,
    ) -> Result<(), DisconnectReason> {
        if let Some(ip) = origin.ip() {
            if self.by_address.is_limited(ip.into(), now) {
                return Err(DisconnectReason::TooManyGuesses);
            }
        } else if self.by_relayed_key.is_limited(token, now)
            || (self.all_relayed.is_empty(GUESS_RATE, now) && !self.trusted.contains(&token))
        {
            return Err(DisconnectReason::TooManyRelayedGuesses);
        }
        Ok(())
    }

    fn count_guess(&mut self, token: PlayerToken, origin: Origin, now: Duration) {
        if let Some(ip) = origin.ip() {
            self.by_address.try_take(ip.into(), now);
        } else {
            self.by_relayed_key.try_take(token, now);
            self.all_relayed.try_take(GUESS_RATE, now);
        }
    }
}

/// Systems differ in whether they type `é` as one character or two, so passwords are compared in
/// one Unicode normal form.
fn normalize(password: &str) -> String {
    password.trim().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITED: Result<(), DisconnectReason> = Err(DisconnectReason::TooManyRelayedGuesses);

    fn relayed(
        check: &mut PasswordCheck,
        key: u8,
        given: &str,
        seconds: u64,
    ) -> Result<(), DisconnectReason> {
        check.check(
            given,
            PlayerToken([key; 32]),
            Origin::Relay,
            Duration::from_secs(seconds),
        )
    }

    #[test]
    fn one_relayed_player_who_keeps_guessing_shuts_out_no_one_else() {
        let mut check = PasswordCheck::new("acorn");
        for second in 0..600 {
            relayed(&mut check, 1, "wrong", second).unwrap_err();
            assert_eq!(
                relayed(&mut check, 2 + (second % 200) as u8, "acorn", second),
                Ok(())
            );
        }
        assert_eq!(relayed(&mut check, 1, "acorn", 599), LIMITED);
    }

    #[test]
    fn fresh_keys_buy_no_guesses_and_hold_up_only_relayed_newcomers() {
        let mut check = PasswordCheck::new("acorn");
        assert_eq!(relayed(&mut check, 0, "acorn", 0), Ok(()));
        let answered = (1..200).filter(|key| relayed(&mut check, *key, "wrong", 0) != LIMITED);
        assert_eq!(answered.count(), 30);

        assert_eq!(relayed(&mut check, 200, "acorn", 0), LIMITED);
        assert_eq!(relayed(&mut check, 0, "acorn", 0), Ok(()));
        let direct = Origin::Address(([192, 0, 2, 1], 1).into());
        let token = PlayerToken([201; 32]);
        assert_eq!(check.check("acorn", token, direct, Duration::ZERO), Ok(()));
        assert_eq!(relayed(&mut check, 200, "acorn", 10), Ok(()));
    }
}
