//! The fake router's addresses, behaviours and port mappings, which its threads share.

use std::{
    collections::BTreeMap,
    net::Ipv4Addr,
    sync::{Mutex, MutexGuard},
};

pub(super) const ROUTER_ADDRESS: Ipv4Addr = Ipv4Addr::new(192, 168, 7, 1);
pub(super) const EXTERNAL_ADDRESS: Ipv4Addr = Ipv4Addr::new(11, 0, 0, 2);
/// The address of the computer that hosts the game.
pub(super) const GAME_HOST: &str = "192.168.7.5";
pub(super) const GAME_PORT: u16 = 24620;

/// A protocol that the router speaks, or a way in which it misbehaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RouterBehaviour {
    Upnp,
    Pcp,
    NatPmp,
    /// PCP and NAT-PMP leases are short, so that a test soon sees a renewal.
    ShortLeases,
    /// Requests over UDP are carried out, but their responses are not sent.
    Mute,
    /// PCP requests are refused for lack of resources.
    Full,
    /// The router has no external address.
    Offline,
    /// Responses are in no known format.
    Garbled,
    /// UPnP searches are answered late.
    Slow,
    /// The list of UPnP mappings is secret, and asking for another computer's port is a conflict.
    Unlisted,
    /// Asking by UPnP for a port that is already mapped is a conflict, even for its owner.
    NoRenewals,
}

impl RouterBehaviour {
    pub(super) fn from_command(command: &str) -> Self {
        match command {
            "upnp" => Self::Upnp,
            "pcp" => Self::Pcp,
            "nat-pmp" => Self::NatPmp,
            "short-leases" => Self::ShortLeases,
            "mute" => Self::Mute,
            "full" => Self::Full,
            "offline" => Self::Offline,
            "garbled" => Self::Garbled,
            "slow" => Self::Slow,
            "unlisted" => Self::Unlisted,
            "no-renewals" => Self::NoRenewals,
            _ => panic!("the fake router has no command '{command}'"),
        }
    }
}

pub(super) struct RouterState {
    pub behaviours: Vec<RouterBehaviour>,
    /// The address of the computer that each external port is mapped to.
    pub mappings: BTreeMap<u16, &'static str>,
}

pub(super) fn state() -> MutexGuard<'static, RouterState> {
    static STATE: Mutex<RouterState> = Mutex::new(RouterState {
        behaviours: Vec::new(),
        mappings: BTreeMap::new(),
    });
    STATE.lock().unwrap()
}

pub(super) fn has(behaviour: RouterBehaviour) -> bool {
    state().behaviours.contains(&behaviour)
}

/// Maps a port to the game's host. Like many real routers, this one lets anyone replace a mapping.
pub(super) fn add_mapping(port: u16) {
    let previous_owner = state().mappings.insert(port, GAME_HOST);
    match previous_owner {
        Some(_) => println!("renewed {port}"),
        None => println!("mapped {port}"),
    }
}

/// Deletes a mapping. Like many real routers, this one does not check whose it is.
pub(super) fn delete_mapping(port: u16) {
    let previous_owner = state().mappings.remove(&port);
    match previous_owner {
        Some(_) => println!("deleted {port}"),
        None => println!("found no {port}"),
    }
}
