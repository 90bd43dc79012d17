//! A UDP socket on the simulated network, in the form that quinn takes.

use std::{
    cmp::Reverse,
    fmt,
    io::{self, IoSliceMut},
    net::SocketAddr,
    pin::Pin,
    sync::{Arc, Mutex},
    task::{Context, Poll, ready},
};

use korok_shared::{lock, transport::AlwaysWritable};
use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use tokio::time::{Instant, Sleep, sleep_until};

use super::{SimNetwork, SocketId, SocketQueue};

pub(super) struct SimSocket {
    network: Arc<Mutex<SimNetwork>>,
    id: SocketId,
    /// The address at the time of binding, which is stale once the host has changed its address.
    address: SocketAddr,
    /// Wakes the reader when the next packet arrives.
    arrival_timer: Mutex<Pin<Box<Sleep>>>,
}

impl SimSocket {
    /// Binds the next unused port of a host.
    pub(super) fn bind(network: &Arc<Mutex<SimNetwork>>, host: usize) -> Self {
        let mut state = lock(network);
        state.hosts[host].last_bound_port += 1;
        let port = state.hosts[host].last_bound_port;
        let id = SocketId { host, port };
        state.inboxes.insert(id, SocketQueue::default());
        Self {
            network: network.clone(),
            id,
            address: SocketAddr::new(state.hosts[host].address, port),
            arrival_timer: Mutex::new(Box::pin(sleep_until(Instant::now()))),
        }
    }
}

impl AsyncUdpSocket for SimSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        lock(&self.network).send(self.id, transmit.destination, transmit.contents);
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut network = lock(&self.network);
        let inbox = network.inboxes.get_mut(&self.id).unwrap();
        inbox.reader = Some(context.waker().clone());
        let Some(Reverse(next)) = inbox.packets.peek() else {
            return Poll::Pending;
        };
        if next.arrives_at > Instant::now() {
            let mut timer = lock(&self.arrival_timer);
            timer.as_mut().reset(next.arrives_at);
            ready!(timer.as_mut().poll(context));
        }

        let Reverse(packet) = inbox.packets.pop().unwrap();
        let length = packet.payload.len();
        buffers[0][..length].copy_from_slice(&packet.payload);
        meta[0] = RecvMeta {
            addr: packet.source,
            len: length,
            stride: length,
            ..RecvMeta::default()
        };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

impl Drop for SimSocket {
    fn drop(&mut self) {
        lock(&self.network).inboxes.remove(&self.id);
    }
}

impl fmt::Debug for SimSocket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(formatter)
    }
}
