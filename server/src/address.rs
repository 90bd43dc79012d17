//! Classifies where players come from, for rate limits and bans.

use std::{
    fmt,
    net::{IpAddr, Ipv6Addr, SocketAddr},
};

/// Where a connection came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The player dialled the server from this address.
    Address(SocketAddr),
    /// The player came through a relay, which does not say from where.
    Relay,
}

impl Origin {
    pub(crate) fn ip(self) -> Option<IpAddr> {
        match self {
            Self::Address(address) => Some(address.ip().to_canonical()),
            Self::Relay => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(formatter),
            Self::Relay => formatter.write_str("a guest of the relay"),
        }
    }
}

/// An IPv4 address or an IPv6 /64 prefix. One home has one of these, and can use any part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct IpPrefix(IpAddr);

impl From<IpAddr> for IpPrefix {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// Whether an address can be reached from the internet.
pub(crate) fn is_public(address: IpAddr) -> bool {
    let is_local = match address {
        IpAddr::V4(address) => {
            let is_carrier_nat = matches!(address.octets(), [100, 64..128, ..]);
            address.is_private() || address.is_link_local() || is_carrier_nat
        }
        IpAddr::V6(address) => address.is_unique_local() || address.is_unicast_link_local(),
    };
    !(is_local || address.is_unspecified() || address.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prefix(address: &str) -> IpPrefix {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn one_home_has_one_prefix_however_it_writes_its_address() {
        assert_eq!(prefix("2001:db8::1"), prefix("2001:db8::ffff:2"));
        assert_ne!(prefix("2001:db8::1"), prefix("2001:db8:0:1::1"));
        assert_eq!(prefix("::ffff:192.0.2.1"), prefix("192.0.2.1"));
        assert_ne!(prefix("::ffff:192.0.2.1"), prefix("::ffff:192.0.2.2"));
    }
}
