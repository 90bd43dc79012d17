//! Token buckets, which allow a burst at once and a steady rate after it.
//!
//! Every `now` here is the time since some fixed start, so nothing here reads a clock.

use std::{collections::HashMap, hash::Hash, time::Duration};

/// The most keys that one [`RateLimiter`] tracks. While it is full, new ones are refused.
const MAX_KEYS: usize = 4096;

/// The size of a bucket, and the time in which it regains one token.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// A token bucket, stored as the time at which it will be full again (the generic cell rate
/// algorithm).
#[derive(Clone, Copy, Default)]
pub(crate) struct TokenBucket {
    full_at: Duration,
}

impl TokenBucket {
    pub(crate) fn is_empty(self, rate: Rate, now: Duration) -> bool {
        self.full_at + rate.interval > now + rate.interval * rate.burst
    }

    /// Takes a token, and returns whether there was one.
    pub(crate) fn try_take(&mut self, rate: Rate, now: Duration) -> bool {
        if self.is_empty(rate, now) {
            return false;
        }
        self.full_at = self.full_at.max(now) + rate.interval;
        true
    }
}

/// A token bucket for each key, such as an address.
pub(crate) struct RateLimiter<Key> {
    rate: Rate,
    buckets: HashMap<Key, TokenBucket>,
}

impl<Key: Copy + Eq + Hash> RateLimiter<Key> {
    pub(crate) fn new(rate: Rate) -> Self {
        Self {
            rate,
            buckets: HashMap::new(),
        }
    }

    /// Whether [`Self::try_take`] would fail.
    pub(crate) fn is_limited(&mut self, key: Key, now: Duration) -> bool {
        if self.buckets.len() >= MAX_KEYS {
            self.buckets.retain(|_, bucket| bucket.full_at > now);
        }
        match self.buckets.get(&key) {
            Some(bucket) => bucket.is_empty(self.rate, now),
            None => self.buckets.len() >= MAX_KEYS,
        }
    }

    /// Takes a token from a key's bucket, and returns whether there was one.
    pub(crate) fn try_take(&mut self, key: Key, now: Duration) -> bool {
        if self.is_limited(key, now) {
            return false;
        }
        let bucket = self.buckets.entry(key).or_default();
        bucket.try_take(self.rate, now)
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;
    use crate::address::IpPrefix;

    const RATE: Rate = Rate {
        burst: 3,
        interval: Duration::from_secs(2),
    };

    #[test]
    fn a_burst_is_allowed_and_then_one_each_interval() {
        let mut bucket = TokenBucket::default();
        let tries = [0, 0, 0, 0, 1, 2, 2, 60, 60, 60, 60].map(Duration::from_secs);
        let granted = tries.map(|now| u8::from(bucket.try_take(RATE, now)));
        assert_eq!(granted, [1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn a_limiter_stays_bounded_and_makes_room_as_buckets_refill() {
        let mut limiter = RateLimiter::new(RATE);
        let address = |index: u32| IpPrefix::from(IpAddr::from(index.to_be_bytes()));
        let served = (0..5000)
            .filter(|&index| limiter.try_take(address(index), Duration::ZERO))
            .count();
        assert_eq!(served, MAX_KEYS);
        assert!(limiter.try_take(address(9999), RATE.interval));
    }
}
