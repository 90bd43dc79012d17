//! A test's handle on one simulated computer.

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use korok_shared::{lock, math::Rng, transport::SocketFactory};
use quinn::AsyncUdpSocket;

use super::{HostTraffic, SimNetwork, socket::SimSocket};
use crate::conditions::LinkConditions;

/// A simulated computer, with one link to the server.
#[derive(Clone)]
pub struct SimHost {
    network: Arc<Mutex<SimNetwork>>,
    index: usize,
}

impl SimHost {
    /// Adds a host to the network. Only the server's host has no `conditions`.
    pub(crate) fn new(
        network: &Arc<Mutex<SimNetwork>>,
        conditions: Option<LinkConditions>,
    ) -> Self {
        Self {
            index: lock(network).add_host(conditions),
            network: network.clone(),
        }
    }

    /// Begins or ends an outage, in which every packet to or from this host is lost.
    pub fn set_offline(&self, is_offline: bool) {
        lock(&self.network).hosts[self.index].is_offline = is_offline;
    }

    /// Changes the quality of this host's link.
    pub fn set_conditions(&self, conditions: LinkConditions) {
        lock(&self.network).hosts[self.index].conditions = Some(conditions);
    }

    /// Gives this host a new address, as moving to another network does. Its sockets are not told.
    pub fn change_address(&self) {
        lock(&self.network).change_address(self.index);
    }

    /// Returns this host's traffic so far.
    pub fn traffic(&self) -> HostTraffic {
        lock(&self.network).hosts[self.index].traffic
    }
}

impl SocketFactory for SimHost {
    fn bind(&self, _: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        Ok(Arc::new(SimSocket::bind(&self.network, self.index)))
    }

    fn rng_seed(&self) -> Option<u64> {
        let network = lock(&self.network);
        let port = network.hosts[self.index].last_bound_port;
        Some(Rng::new(&[network.seed, self.index as u64, port.into()]).next_u64())
    }
}
