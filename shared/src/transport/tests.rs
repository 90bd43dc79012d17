//! Tests of dialling and of both kinds of socket, over this machine's loopback interface.

use std::{
    future::poll_fn,
    io::{self, IoSliceMut},
    net::{SocketAddr, UdpSocket},
    sync::Arc,
};

use quinn::{AsyncUdpSocket, Runtime, TokioRuntime, udp::RecvMeta};

use super::{ServerIdentity, SocketFactory, dial_with, listen, socket::PlainSocket};
use crate::connection::TransportError;
use crate::protocol::Invite;

struct PlainSockets;

impl SocketFactory for PlainSockets {
    fn bind(&self, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        wrap_in_plain_socket(UdpSocket::bind(address)?)
    }
}

struct NoSockets;

impl SocketFactory for NoSockets {
    fn bind(&self, _: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        Err(io::Error::other("not supported"))
    }
}

fn wrap_in_plain_socket(socket: UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    Ok(Arc::new(PlainSocket::new(socket)?))
}

fn wrap_in_quinn_socket(socket: UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    TokioRuntime.wrap_udp_socket(socket)
}

#[tokio::test]
async fn plain_sockets_carry_a_handshake() {
    let identity = ServerIdentity::generate().unwrap();
    let socket = PlainSockets.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let server = listen(socket, &identity).unwrap();
    let invite: Invite = server.local_addr().unwrap().to_string().parse().unwrap();

    let accepting = async { server.accept().await.unwrap().await.unwrap() };
    let (dialled, _) = tokio::join!(dial_with(Arc::new(PlainSockets), &invite), accepting);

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

#[tokio::test]
async fn an_icmp_error_does_not_end_receiving_on_either_kind_of_socket() {
    for wrap in [wrap_in_plain_socket, wrap_in_quinn_socket] {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let closed_port = UdpSocket::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        // A connected socket is the one kind to which every system reports ICMP errors.
        socket.connect(closed_port).unwrap();
        socket.send(b"is anyone there").unwrap();
        let peer = UdpSocket::bind(closed_port).unwrap();
        peer.send_to(b"now there is", socket.local_addr().unwrap())
            .unwrap();
        let socket = wrap(socket).unwrap();

        let mut bytes = [0; 64];
        let mut meta = [RecvMeta::default()];
        let buffers = &mut [IoSliceMut::new(&mut bytes)];
        poll_fn(|context| socket.poll_recv(context, buffers, &mut meta))
            .await
            .unwrap();

        assert_eq!(&bytes[..meta[0].len], b"now there is");
    }
}
