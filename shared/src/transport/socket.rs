//! UDP sockets for QUIC.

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

const SOCKET_BUFFER_BYTES: usize = 1 << 21;

/// Where sockets come from: the system, or a simulator.
#[doc(hidden)]
pub trait SocketFactory: Send + Sync {
    /// Call it inside a tokio runtime.
    fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>>;

    /// A simulator gives a seed for QUIC's random choices, so that its runs repeat exactly.
    fn rng_seed(&self) -> Option<u64> {
        None
    }
}

/// The system's own sockets.
#[doc(hidden)]
pub struct SystemSockets;

impl SocketFactory for SystemSockets {
    fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        let socket = Socket::new(
            Domain::for_address(address),
            Type::DGRAM,
            Some(Protocol::UDP),
        )?;
        // The socket works without any of these options.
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
struct PlainSocket(UdpSocket);

impl PlainSocket {
    fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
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
        let Ok(addr) = ready!(self.0.poll_recv_from(context, &mut buffer)) else {
            // Windows reports an ICMP message about one peer, such as "TTL expired", as an error
            // here. Passing it on would stop quinn's driver, and so disconnect every player.
            context.waker().wake_by_ref();
            return Poll::Pending;
        };
        let len = buffer.filled().len();
        meta[0] = RecvMeta {
            addr,
            len,
            stride: len,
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

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;
    use crate::{
        protocol::Invite,
        transport::{ServerIdentity, TransportError, dial_with, listen},
    };

    struct PlainNetwork;

    impl SocketFactory for PlainNetwork {
        fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
            Ok(Arc::new(PlainSocket::new(std::net::UdpSocket::bind(
                address,
            )?)?))
        }
    }

    struct NoSockets;

    impl SocketFactory for NoSockets {
        fn bind(&self, _: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
            Err(io::Error::other("not supported"))
        }
    }

    #[tokio::test]
    async fn plain_sockets_carry_a_handshake() {
        let identity = ServerIdentity::generate().unwrap();
        let socket = PlainNetwork.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let server = listen(socket, &identity).unwrap();
        let invite: Invite = server.local_addr().unwrap().to_string().parse().unwrap();

        let accepting = async { server.accept().await.unwrap().await.unwrap() };
        let (dialled, _) = tokio::join!(dial_with(Arc::new(PlainNetwork), &invite), accepting);

        assert_eq!(dialled.unwrap().fingerprint, identity.fingerprint());
    }

    #[tokio::test]
    async fn a_socket_that_will_not_open_is_not_blamed_on_the_host() {
        let invite = "127.0.0.1".parse().unwrap();
        let error = dial_with(Arc::new(NoSockets), &invite).await.err();
        assert_eq!(
            error,
            Some(TransportError::NoSocket("not supported".into()))
        );
    }

    /// A connected socket is the one kind to which every system reports ICMP errors.
    #[tokio::test]
    async fn an_icmp_error_does_not_end_receiving_on_either_kind_of_socket() {
        for is_plain in [true, false] {
            let bind = || std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
            let (socket, closed_port) = (bind(), bind().local_addr().unwrap());
            socket.connect(closed_port).unwrap();
            socket.send(b"is anyone there").unwrap();
            let peer = std::net::UdpSocket::bind(closed_port).unwrap();
            peer.send_to(b"now there is", socket.local_addr().unwrap())
                .unwrap();
            let socket: Arc<dyn AsyncUdpSocket> = match is_plain {
                true => Arc::new(PlainSocket::new(socket).unwrap()),
                false => TokioRuntime.wrap_udp_socket(socket).unwrap(),
            };

            let (mut bytes, mut meta) = ([0; 64], [RecvMeta::default()]);
            let buffers = &mut [IoSliceMut::new(&mut bytes)];
            poll_fn(|context| socket.poll_recv(context, buffers, &mut meta))
                .await
                .unwrap();

            assert_eq!(&bytes[..meta[0].len], b"now there is");
        }
    }
}
