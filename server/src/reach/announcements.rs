//! Listens for a router's announcement that it has restarted or has a new address, and so may have
//! lost its mappings (RFC 6886, section 3.2.1, and RFC 6887, section 14.1.3).

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    ops::Range,
    time::Duration,
};

use korok_shared::transport::random_secret;
use socket2::{Domain, Socket, Type};
use tokio::{net::UdpSocket, time::sleep};

use super::route::RouterRoute;

const ALL_HOSTS_GROUP: Ipv4Addr = Ipv4Addr::new(224, 0, 0, 1);
const ANNOUNCEMENT_PORT: u16 = 5350;
const NAT_PMP_VERSION: u8 = 0;
const PCP_VERSION: u8 = 2;
/// Both protocols mark an announcement with this second byte.
const ANNOUNCE_OPCODE: u8 = 0x80;
/// Both standards ask for a random wait of up to five seconds, so that a home's machines do not all
/// ask at once. The shortest wait here also limits how often announcements can cause a renewal.
const RENEWAL_DELAY_MS: Range<u64> = 1000..5000;
/// The length of the longest PCP message.
const MAX_MESSAGE_BYTES: usize = 1100;

pub(super) struct AnnouncementListener {
    socket: UdpSocket,
    router_ip: Ipv4Addr,
}

impl AnnouncementListener {
    pub(super) fn bind(route: RouterRoute) -> io::Result<Self> {
        let socket = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
        // Other programs on this machine may be listening too.
        socket.set_reuse_address(true)?;
        socket.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, ANNOUNCEMENT_PORT)).into())?;
        socket.join_multicast_v4(&ALL_HOSTS_GROUP, &route.local_ip)?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket: UdpSocket::from_std(socket.into())?,
            router_ip: route.router_ip,
        })
    }

    /// Returns when it is time to renew the mapping because of an announcement.
    pub(super) async fn wait_for_restart(self) -> io::Result<()> {
        let mut buffer = [0; MAX_MESSAGE_BYTES];
        loop {
            let (length, sender) = self.socket.recv_from(&mut buffer).await?;
            if sender.ip() == self.router_ip && is_announcement(&buffer[..length]) {
                sleep(random_renewal_delay()).await;
                return Ok(());
            }
        }
    }
}

fn is_announcement(message: &[u8]) -> bool {
    matches!(
        message,
        [NAT_PMP_VERSION | PCP_VERSION, ANNOUNCE_OPCODE, ..]
    )
}

fn random_renewal_delay() -> Duration {
    let spread_ms = RENEWAL_DELAY_MS.end - RENEWAL_DELAY_MS.start;
    Duration::from_millis(RENEWAL_DELAY_MS.start + random_secret() % spread_ms)
}
