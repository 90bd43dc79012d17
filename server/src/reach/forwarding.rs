//! How asking the router for a port has gone, as advice for the host.

use std::{fmt, net::SocketAddr};

const OTHER_WAYS: &str = "let a friend host, play over a shared VPN, or run a dedicated server";

/// How far asking the router has got. It prints as advice for the host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PortForwardStatus {
    /// No answer yet.
    Asking,
    /// The internet reaches the server here.
    Open(SocketAddr),
    /// It failed, for the server at this address on the home network.
    Failed(PortForwardError, SocketAddr),
    /// The port was opened here and its lease has not run out, but a renewal has failed.
    Unconfirmed(SocketAddr),
}

/// Why a port could not be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PortForwardError {
    /// This machine has no route to a router, or the server listens only on loopback.
    Missing,
    /// It answers none of the protocols.
    Silent,
    /// It said no.
    Refused,
    /// It has no public address of its own.
    CarrierNat,
    /// Its answer made no sense.
    Unreadable,
    /// It names no address on the internet's side, or says that its network has failed.
    Offline,
}

impl PortForwardStatus {
    /// The address that is worth putting in an invite.
    pub(crate) fn public_address(&self) -> Option<SocketAddr> {
        match *self {
            Self::Open(address) | Self::Unconfirmed(address) => Some(address),
            Self::Asking | Self::Failed(..) => None,
        }
    }
}

impl PortForwardError {
    /// Of what two protocols have shown, the one that tells the host more.
    pub(super) fn most_telling(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |trouble| match trouble {
            Self::Missing | Self::Silent => 0,
            Self::Unreadable => 1,
            Self::Refused => 2,
            Self::Offline => 3,
            Self::CarrierNat => 4,
        })
    }
}

impl fmt::Display for PortForwardStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, local) = match self {
            Self::Asking => return write!(formatter, "Asking the router to open a port…"),
            Self::Open(public) => return write!(formatter, "Open to the internet at {public}."),
            Self::Unconfirmed(public) => {
                return write!(
                    formatter,
                    "Your router did not confirm that {public} is still open. It may well be, and \
                     the game goes on asking."
                );
            }
            Self::Failed(PortForwardError::Offline, _) => {
                return write!(
                    formatter,
                    "Your router names no public address: it is offline, or behind carrier NAT or \
                     another router. Check your connection, or {OTHER_WAYS}."
                );
            }
            Self::Failed(PortForwardError::Missing, _) => {
                return write!(
                    formatter,
                    "No router leads to this game; check the network, or {OTHER_WAYS}."
                );
            }
            Self::Failed(PortForwardError::CarrierNat, _) => {
                return write!(
                    formatter,
                    "Your router has no public address: it is behind carrier NAT or another \
                     router, so no rule on it can help. Friends with IPv6 may still get in. \
                     Otherwise, {OTHER_WAYS}."
                );
            }
            Self::Failed(PortForwardError::Silent, local) => {
                ("does not answer UPnP, NAT-PMP or PCP", local)
            }
            Self::Failed(PortForwardError::Unreadable, local) => {
                ("gave an answer that the game could not read", local)
            }
            Self::Failed(PortForwardError::Refused, local) => ("refused to open a port", local),
        };
        let (ip, port) = (local.ip(), local.port());
        write!(
            formatter,
            "Your router {what}. In its settings, forward UDP port {port} to {ip}, port {port}, \
             and add your public address to the invite. Or {OTHER_WAYS}."
        )
    }
}
