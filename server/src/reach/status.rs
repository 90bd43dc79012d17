//! The state of port forwarding, and the advice that it gives the host.

use std::{fmt, net::SocketAddr};

const OTHER_WAYS: &str = "let a friend host, play over a shared VPN, or run a dedicated server";

/// The state of the request for a forwarded port. It is displayed as advice for the host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PortForwardStatus {
    /// The router has not answered yet.
    Asking,
    /// The internet reaches the server at this address.
    Open(SocketAddr),
    /// No port could be forwarded to the server, which has this address on the home network.
    Failed(PortForwardError, SocketAddr),
    /// This public address was opened and its lease has not run out, but a renewal has failed.
    Unconfirmed(SocketAddr),
}

/// The reason why a port could not be forwarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PortForwardError {
    /// This machine has no route to a router, or the server listens only on loopback.
    Missing,
    /// The router answers none of the protocols.
    Silent,
    /// The router refused the request.
    Refused,
    /// The router has no public address of its own, because it is behind another NAT.
    CarrierNat,
    /// The router's answer made no sense.
    Unreadable,
    /// The router names no address on the internet's side, or says that its network has failed.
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

impl fmt::Display for PortForwardStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Asking => write!(formatter, "Asking the router to open a port…"),
            Self::Open(public) => write!(formatter, "Open to the internet at {public}."),
            Self::Unconfirmed(public) => write!(
                formatter,
                "Your router did not confirm that {public} is still open. It may well be, and \
                 the game goes on asking."
            ),
            Self::Failed(error, local_address) => error.write_advice(*local_address, formatter),
        }
    }
}

impl PortForwardError {
    /// Of the errors that two protocols have given, the one that tells the host more.
    pub(super) fn most_informative(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |error| match error {
            Self::Missing | Self::Silent => 0,
            Self::Unreadable => 1,
            Self::Refused => 2,
            Self::Offline => 3,
            Self::CarrierNat => 4,
        })
    }

    fn write_advice(
        self,
        local_address: SocketAddr,
        formatter: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let ip = local_address.ip();
        let port = local_address.port();
        let mut advise_manual_rule = |problem: &str| {
            write!(
                formatter,
                "Your router {problem}. In its settings, forward UDP port {port} to {ip}, port \
                 {port}, and add your public address to the invite. Or {OTHER_WAYS}."
            )
        };
        match self {
            Self::Silent => advise_manual_rule("does not answer UPnP, NAT-PMP or PCP"),
            Self::Unreadable => advise_manual_rule("gave an answer that the game could not read"),
            Self::Refused => advise_manual_rule("refused to open a port"),
            Self::Offline => write!(
                formatter,
                "Your router names no public address: it is offline, or behind carrier NAT or \
                 another router. Check your connection, or {OTHER_WAYS}."
            ),
            Self::Missing => write!(
                formatter,
                "No router leads to this game; check the network, or {OTHER_WAYS}."
            ),
            Self::CarrierNat => write!(
                formatter,
                "Your router has no public address: it is behind carrier NAT or another \
                 router, so no rule on it can help. Friends with IPv6 may still get in. \
                 Otherwise, {OTHER_WAYS}."
            ),
        }
    }
}
