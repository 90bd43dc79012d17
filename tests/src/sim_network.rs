//! Machines, their sockets, and the packets on their way between them. No real socket is opened.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    fmt,
    hash::{DefaultHasher, Hash},
    io::{self, IoSliceMut},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    pin::Pin,
    sync::{Arc, Mutex},
    task::{Context, Poll, Waker},
};

use korok_shared::{
    lock,
    math::Rng,
    transport::{AlwaysWritable, SocketFactory},
};
use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use tokio::time::{Instant, Sleep, sleep_until};

use crate::conditions::{Lane, LinkConditions};

/// The start of the range that is set aside for benchmarks, and routed nowhere.
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 1);
const DOWN: usize = 0;
const UP: usize = 1;

#[derive(Default)]
pub(crate) struct SimNetwork {
    hosts: Vec<Host>,
    /// Which host has each address that was ever given out, if one still does.
    routes: Vec<Option<usize>>,
    inboxes: HashMap<(usize, u16), Inbox>,
    packets_sent: u64,
    /// The seed of every random choice that the network and its QUIC endpoints make.
    seed: u64,
    /// When the first packet was sent.
    began: Option<Instant>,
    /// A hash of the time, sender, destination and size of every packet so far.
    pub packet_hasher: DefaultHasher,
}

struct Host {
    address: IpAddr,
    /// None for the server, so that a link is impaired once.
    conditions: Option<LinkConditions>,
    lanes: [Lane; 2],
    is_cut_off: bool,
    bytes: [u64; 2],
    last_port: u16,
}

/// When it is due, its place in the order of sending, where it is from, and its bytes.
type Packet = (Instant, u64, SocketAddr, Vec<u8>);

#[derive(Default)]
struct Inbox {
    packets: BinaryHeap<Reverse<Packet>>,
    waker: Option<Waker>,
}

impl SimNetwork {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    fn give_address(&mut self, host: usize) -> IpAddr {
        self.routes.push(Some(host));
        Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + self.routes.len() as u32 - 1).into()
    }

    fn send(&mut self, (from, port): (usize, u16), to: SocketAddr, bytes: &[u8]) -> Option<()> {
        let IpAddr::V4(address) = to.ip() else {
            return None;
        };
        let receiver = (*self
            .routes
            .get(address.to_bits().checked_sub(FIRST_ADDRESS.to_bits())? as usize)?)?;
        let source = SocketAddr::new(self.hosts[from].address, port);
        let elapsed = self.began.get_or_insert_with(Instant::now).elapsed();
        (elapsed, source, to, bytes.len()).hash(&mut self.packet_hasher);
        let (host, way) = if self.hosts[from].conditions.is_some() {
            (from, UP)
        } else {
            (receiver, DOWN)
        };
        let host = &mut self.hosts[host];
        host.bytes[way] += bytes.len() as u64;
        let delays = host.lanes[way].carry(host.conditions.filter(|_| !host.is_cut_off)?);

        let inbox = self.inboxes.get_mut(&(receiver, to.port()))?;
        for delay in delays {
            self.packets_sent += 1;
            inbox.packets.push(Reverse((
                Instant::now() + delay,
                self.packets_sent,
                source,
                bytes.into(),
            )));
        }
        inbox.waker.take().map(Waker::wake)
    }
}

/// A computer with one link to the server.
#[derive(Clone)]
pub struct SimHost {
    wires: Arc<Mutex<SimNetwork>>,
    host: usize,
}

impl SimHost {
    pub(crate) fn new(shared: &Arc<Mutex<SimNetwork>>, conditions: Option<LinkConditions>) -> Self {
        let mut wires = lock(shared);
        let (host, seed) = (wires.hosts.len(), wires.seed);
        let address = wires.give_address(host);
        let lanes = [DOWN, UP].map(|way| Lane::new(Rng::new(&[seed, host as u64, way as u64])));
        wires.hosts.push(Host {
            address,
            conditions,
            lanes,
            is_cut_off: false,
            bytes: [0; 2],
            last_port: 0,
        });
        Self {
            wires: shared.clone(),
            host,
        }
    }

    /// Begins or ends an outage.
    pub fn set_offline(&self, is_cut_off: bool) {
        lock(&self.wires).hosts[self.host].is_cut_off = is_cut_off;
    }

    /// Changes the kind of link.
    pub fn set_conditions(&self, conditions: LinkConditions) {
        lock(&self.wires).hosts[self.host].conditions = Some(conditions);
    }

    /// Gives it a new address, as moving to another network does. Its sockets are not told.
    pub fn change_address(&self) {
        let mut wires = lock(&self.wires);
        wires
            .routes
            .iter_mut()
            .filter(|route| **route == Some(self.host))
            .for_each(|route| *route = None);
        wires.hosts[self.host].address = wires.give_address(self.host);
    }

    /// The UDP payload sent to it and by it so far, whether or not that arrived.
    pub fn traffic(&self) -> [u64; 2] {
        lock(&self.wires).hosts[self.host].bytes
    }
}

impl SocketFactory for SimHost {
    fn bind(&self, _: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        let mut wires = lock(&self.wires);
        wires.hosts[self.host].last_port += 1;
        let Host {
            address, last_port, ..
        } = wires.hosts[self.host];
        wires
            .inboxes
            .insert((self.host, last_port), Inbox::default());
        let alarm = Mutex::new(Box::pin(sleep_until(Instant::now())));
        Ok(Arc::new(Socket {
            machine: self.clone(),
            address: (address, last_port).into(),
            alarm,
        }))
    }

    fn rng_seed(&self) -> Option<u64> {
        let wires = lock(&self.wires);
        let port = wires.hosts[self.host].last_port;
        Some(Rng::new(&[wires.seed, self.host as u64, port.into()]).next_u64())
    }
}

struct Socket {
    machine: SimHost,
    address: SocketAddr,
    alarm: Mutex<Pin<Box<Sleep>>>,
}

impl Socket {
    fn key(&self) -> (usize, u16) {
        (self.machine.host, self.address.port())
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        lock(&self.machine.wires).send(self.key(), transmit.destination, transmit.contents);
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut wires = lock(&self.machine.wires);
        let inbox = wires.inboxes.get_mut(&self.key()).unwrap();
        inbox.waker = Some(context.waker().clone());
        let Some(&Reverse((due, ..))) = inbox.packets.peek() else {
            return Poll::Pending;
        };
        if due > Instant::now() {
            let mut alarm = lock(&self.alarm);
            alarm.as_mut().reset(due);
            std::task::ready!(alarm.as_mut().poll(context));
        }
        let Reverse((.., addr, bytes)) = inbox.packets.pop().unwrap();
        buffers[0][..bytes.len()].copy_from_slice(&bytes);
        meta[0] = RecvMeta {
            addr,
            len: bytes.len(),
            stride: bytes.len(),
            ..RecvMeta::default()
        };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        lock(&self.machine.wires).inboxes.remove(&self.key());
    }
}

impl fmt::Debug for Socket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(formatter)
    }
}
