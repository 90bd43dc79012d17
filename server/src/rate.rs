//! How often something may happen: a burst at once, and so many a second after that.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    ops::Add,
    time::Duration,
};

use tokio::time::Instant;

/// Addresses that one [`Ledger`] remembers. While it is full, new ones are refused.
const MAX_ADDRESSES: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// One party's use of a [`Rate`]: the time at which it will all have been paid off.
#[derive(Clone, Copy)]
pub(crate) struct Allowance<Time = Instant>(Option<Time>);

impl<Time> Default for Allowance<Time> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Time: Copy + Ord + Add<Duration, Output = Time>> Allowance<Time> {
    pub(crate) fn is_spent(self, rate: Rate, now: Time) -> bool {
        self.0
            .is_some_and(|paid_off| paid_off + rate.interval > now + rate.interval * rate.burst)
    }

    /// Returns whether there was any left.
    pub(crate) fn spend(&mut self, rate: Rate, now: Time) -> bool {
        let has_any = !self.is_spent(rate, now);
        if has_any {
            self.0 = Some(self.0.unwrap_or(now).max(now) + rate.interval);
        }
        has_any
    }
}

/// An allowance for each address.
pub(crate) struct Ledger {
    rate: Rate,
    allowances: HashMap<Household, Allowance>,
}

impl Ledger {
    pub(crate) fn new(rate: Rate) -> Self {
        Self {
            rate,
            allowances: HashMap::new(),
        }
    }

    pub(crate) fn is_spent(&mut self, who: Household, now: Instant) -> bool {
        if self.allowances.len() >= MAX_ADDRESSES {
            self.allowances
                .retain(|_, allowance| allowance.0 > Some(now));
        }
        match self.allowances.get(&who) {
            Some(allowance) => allowance.is_spent(self.rate, now),
            None => self.allowances.len() >= MAX_ADDRESSES,
        }
    }

    /// Returns whether there was any left.
    pub(crate) fn spend(&mut self, who: Household, now: Instant) -> bool {
        !self.is_spent(who, now)
            && self
                .allowances
                .entry(who)
                .or_default()
                .spend(self.rate, now)
    }
}

/// An IPv4 address or an IPv6 /64: what one home has, and can use any part of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Household(IpAddr);

impl From<IpAddr> for Household {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: Rate = Rate {
        burst: 3,
        interval: Duration::from_secs(2),
    };

    fn home(address: &str) -> Household {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn a_burst_is_allowed_and_then_one_each_interval() {
        let (mut allowance, start) = (Allowance::default(), Instant::now());
        let tries = [0, 0, 0, 0, 1, 2, 2, 60, 60, 60, 60];
        let granted =
            tries.map(|at| u8::from(allowance.spend(RATE, start + Duration::from_secs(at))));
        assert_eq!(granted, [1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn one_home_is_one_party_however_it_writes_its_address() {
        assert!(home("2001:db8::1") == home("2001:db8::ffff:2"));
        assert!(home("2001:db8::1") != home("2001:db8:0:1::1"));
        assert!(home("::ffff:192.0.2.1") == home("192.0.2.1"));
        assert!(home("::ffff:192.0.2.1") != home("::ffff:192.0.2.2"));
    }

    #[test]
    fn a_ledger_stays_bounded_and_makes_room_as_debts_are_paid() {
        let (mut ledger, start) = (Ledger::new(RATE), Instant::now());
        let stranger = |index: u32| Household(IpAddr::from(index.to_be_bytes()));
        let served = (0..5000)
            .filter(|&index| ledger.spend(stranger(index), start))
            .count();
        assert_eq!(served, MAX_ADDRESSES);
        assert!(ledger.spend(stranger(9999), start + RATE.interval));
    }
}
