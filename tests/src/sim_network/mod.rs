//! A deterministic network simulator: hosts, their UDP sockets, and the packets in flight.
//!
//! No real socket is opened. Every random choice comes from one seed, and time is tokio's, so a run
//! on a paused clock repeats exactly.

mod host;
mod socket;

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    hash::{DefaultHasher, Hash},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    task::Waker,
    time::Duration,
};

use korok_shared::math::Rng;
use tokio::time::Instant;

pub use self::host::SimHost;
use crate::conditions::{LinkConditions, OneWayLink};

/// The start of the address range that is set aside for benchmarks, and is routed nowhere.
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 1);

/// The state of the whole network, which its hosts and sockets share.
#[derive(Default)]
pub(crate) struct SimNetwork {
    hosts: Vec<HostState>,
    /// For each address that was ever given out, the index of the host that still has it.
    address_owners: Vec<Option<usize>>,
    inboxes: HashMap<SocketId, SocketQueue>,
    packets_queued: u64,
    /// The seed of every random choice that the network and its QUIC endpoints make.
    seed: u64,
    first_packet_sent_at: Option<Instant>,
    /// Has been fed the time, source, destination and size of every packet so far.
    pub packet_hasher: DefaultHasher,
}

/// The UDP payload that a host has been sent and has sent, whether or not it arrived.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct HostTraffic {
    /// The bytes that were sent to the host.
    pub bytes_down: u64,
    /// The bytes that the host sent.
    pub bytes_up: u64,
}

struct HostState {
    address: IpAddr,
    /// The server has no conditions, so that each packet is impaired only once.
    conditions: Option<LinkConditions>,
    downlink: OneWayLink,
    uplink: OneWayLink,
    is_offline: bool,
    traffic: HostTraffic,
    last_bound_port: u16,
}

/// A direction along a client's link. Its number is part of the seed of that direction.
#[derive(Clone, Copy)]
enum LinkDirection {
    Down = 0,
    Up = 1,
}

/// Identifies a socket, even after its host has changed its address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SocketId {
    host: usize,
    port: u16,
}

/// The packets that are on their way to one socket, earliest first.
#[derive(Default)]
struct SocketQueue {
    packets: BinaryHeap<Reverse<Packet>>,
    reader: Option<Waker>,
}

/// A packet in flight. The order of the fields sorts packets by arrival, then by sending.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Packet {
    arrives_at: Instant,
    sequence: u64,
    source: SocketAddr,
    payload: Vec<u8>,
}

impl SimNetwork {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// Adds a host with a new address, and returns its index.
    fn add_host(&mut self, conditions: Option<LinkConditions>) -> usize {
        let index = self.hosts.len();
        let address = self.allocate_address(index);
        let link = |direction: LinkDirection| {
            OneWayLink::new(Rng::new(&[self.seed, index as u64, direction as u64]))
        };
        self.hosts.push(HostState {
            address,
            conditions,
            downlink: link(LinkDirection::Down),
            uplink: link(LinkDirection::Up),
            is_offline: false,
            traffic: HostTraffic::default(),
            last_bound_port: 0,
        });
        index
    }

    fn change_address(&mut self, host: usize) {
        for owner in &mut self.address_owners {
            if *owner == Some(host) {
                *owner = None;
            }
        }
        self.hosts[host].address = self.allocate_address(host);
    }

    fn allocate_address(&mut self, host: usize) -> IpAddr {
        let offset = self.address_owners.len() as u32;
        self.address_owners.push(Some(host));
        Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + offset).into()
    }

    fn owner_of(&self, address: IpAddr) -> Option<usize> {
        let IpAddr::V4(address) = address else {
            return None;
        };
        let offset = address.to_bits().checked_sub(FIRST_ADDRESS.to_bits())?;
        *self.address_owners.get(offset as usize)?
    }

    fn send(&mut self, sender: SocketId, destination: SocketAddr, payload: &[u8]) {
        let Some(receiving_host) = self.owner_of(destination.ip()) else {
            return;
        };
        let source = SocketAddr::new(self.hosts[sender.host].address, sender.port);
        let started_at = self.first_packet_sent_at.get_or_insert_with(Instant::now);
        (started_at.elapsed(), source, destination, payload.len()).hash(&mut self.packet_hasher);

        // Each packet crosses one link, which is the client's.
        let is_from_client = self.hosts[sender.host].conditions.is_some();
        let delays = if is_from_client {
            self.hosts[sender.host].transmit(LinkDirection::Up, payload)
        } else {
            self.hosts[receiving_host].transmit(LinkDirection::Down, payload)
        };
        let receiver = SocketId {
            host: receiving_host,
            port: destination.port(),
        };
        let (Some(delays), Some(inbox)) = (delays, self.inboxes.get_mut(&receiver)) else {
            return;
        };
        for delay in delays {
            self.packets_queued += 1;
            inbox.packets.push(Reverse(Packet {
                arrives_at: Instant::now() + delay,
                sequence: self.packets_queued,
                source,
                payload: payload.into(),
            }));
        }
        if let Some(reader) = inbox.reader.take() {
            reader.wake();
        }
    }
}

impl HostState {
    /// Counts a packet, and returns the delay of each copy that arrives, or `None` if the host has
    /// no working link.
    fn transmit(&mut self, direction: LinkDirection, payload: &[u8]) -> Option<Vec<Duration>> {
        let (link, byte_count) = match direction {
            LinkDirection::Down => (&mut self.downlink, &mut self.traffic.bytes_down),
            LinkDirection::Up => (&mut self.uplink, &mut self.traffic.bytes_up),
        };
        *byte_count += payload.len() as u64;
        if self.is_offline {
            return None;
        }
        Some(link.transmit(self.conditions?))
    }
}
