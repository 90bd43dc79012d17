//! Hears a router announce that it has restarted or has a new address, and so may have lost its
//! mappings (RFC 6886, section 3.2.1, and RFC 6887, section 14.1.3).

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use korok_shared::transport::random_secret;
use socket2::{Domain, Socket, Type};
use tokio::{net::UdpSocket, time::sleep};

use super::lease::Route;

const ALL_HOSTS: Ipv4Addr = Ipv4Addr::new(224, 0, 0, 1);
const PORT: u16 = 5350;
/// Both standards ask for a random wait of up to five seconds, so that a home's machines do not all
/// ask at once. The shortest wait here also limits how often announcements can cause a renewal.
const DELAY_MILLIS: std::ops::Range<u64> = 1000..5000;
/// The longest PCP message.
const MAX_MESSAGE_BYTES: usize = 1100;

pub(super) struct Announcements {
    socket: UdpSocket,
    router: Ipv4Addr,
}

impl Announcements {
    pub(super) fn listen(route: Route) -> io::Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
        // Other programs on this machine may be listening too.
        socket.set_reuse_address(true)?;
        socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, PORT)).into())?;
        socket.join_multicast_v4(&ALL_HOSTS, &route.local)?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket: UdpSocket::from_std(socket.into())?,
            router: route.router,
        })
    }

    /// Returns when it is time to renew the mapping because of an announcement.
    pub(super) async fn wait_for_restart(self) -> io::Result<()> {
        let mut message = [0; MAX_MESSAGE_BYTES];
        loop {
            let (length, sender) = self.socket.recv_from(&mut message).await?;
            // The version of NAT-PMP is 0 and that of PCP is 2. In both, 0x80 is this message.
            if sender.ip() == self.router && matches!(message[..length], [0 | 2, 0x80, ..]) {
                let spread = DELAY_MILLIS.end - DELAY_MILLIS.start;
                sleep(Duration::from_millis(
                    DELAY_MILLIS.start + random_secret() % spread,
                ))
                .await;
                return Ok(());
            }
        }
    }
}
