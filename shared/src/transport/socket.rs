//! UDP sockets for QUIC: quinn's own where the system supports it, and a plain one as a fallback.

use std::{
    io::{self, IoSliceMut},
    net::SocketAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use quinn::{
    AsyncUdpSocket, Runtime, TokioRuntime, UdpPoller,
    udp::{RecvMeta, Transmit, UdpSocketState},
};
use socket2::{Domain, Protocol, SockRef, Socket, Type};
use tokio::{io::ReadBuf, net::UdpSocket};

const SOCKET_BUFFER_BYTES: usize = 2 * 1024 * 1024;

/// A source of UDP sockets, which is either the system or a network simulator.
#[doc(hidden)]
pub trait SocketFactory: Send + Sync {
    /// Opens a socket at `address`. It must be called inside a tokio runtime.
    fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>>;

    /// The seed for QUIC's random choices. A simulator gives one, so that its runs repeat exactly.
    fn rng_seed(&self) -> Option<u64> {
        None
    }
}

/// Opens the operating system's own sockets.
#[doc(hidden)]
pub struct SystemSockets;

impl SocketFactory for SystemSockets {
    fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        let socket = Socket::new(
            Domain::for_address(address),
            Type::DGRAM,
            Some(Protocol::UDP),
        )?;
        // The socket works without any of these options, so their errors are ignored.
        if address.is_ipv6() {
            socket.set_only_v6(false).ok();
        }
        socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES).ok();
        socket.set_send_buffer_size(SOCKET_BUFFER_BYTES).ok();
        socket.bind(&address.into())?;

        // quinn's own socket is preferred, because it answers from the address that was called.
        // On Windows it needs options that Wine lacks: ECN, and IPV6_V6ONLY on an IPv4 socket.
        match UdpSocketState::new((&socket).into()) {
            Ok(_) => TokioRuntime.wrap_udp_socket(socket.into()),
            Err(_) => Ok(Arc::new(PlainSocket::new(socket.into())?)),
        }
    }
}

/// A socket that uses only `sendto` and `recvfrom`, which every system has.
#[derive(Debug)]
pub(super) struct PlainSocket(UdpSocket);

impl PlainSocket {
    pub(super) fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        UdpSocket::from_std(socket).map(Self)
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    /// A packet that cannot be sent counts as lost, and QUIC recovers from that.
    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        SockRef::from(&self.0)
            .send_to(transmit.contents, &transmit.destination.into())
            .ok();
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        let Ok(sender) = ready!(self.0.poll_recv_from(context, &mut buffer)) else {
            // Windows reports an ICMP message about one peer, such as "TTL expired", as an error
            // here. Passing it on would stop quinn's driver, and so disconnect every player.
            context.waker().wake_by_ref();
            return Poll::Pending;
        };
        let length = buffer.filled().len();
        meta[0] = RecvMeta {
            addr: sender,
            len: length,
            stride: length,
            ..RecvMeta::default()
        };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

/// The poller of a socket whose sends never wait.
#[doc(hidden)]
#[derive(Debug)]
pub struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
