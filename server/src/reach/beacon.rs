//! Announces a server on the local network, by multicast DNS.

use std::{net::SocketAddr, time::Duration};

use korok_shared::protocol::{Fingerprint, LAN_FINGERPRINT_KEY, LAN_SERVICE_TYPE};
use mdns_sd::{ServiceDaemon, ServiceInfo};

/// Long enough for the goodbye to leave, so that lists are not left showing a game that has ended.
const GOODBYE_WAIT: Duration = Duration::from_millis(200);

/// It announces until it is dropped.
pub(crate) struct LanAnnouncer {
    daemon: ServiceDaemon,
    name: String,
}

impl LanAnnouncer {
    pub(crate) fn start(
        bound: SocketAddr,
        fingerprint: Fingerprint,
    ) -> Result<Self, mdns_sd::Error> {
        let (fingerprint, addresses) =
            (fingerprint.to_string(), super::local_addresses(bound.ip()));
        // What the game is called is asked of the server itself, so this need only be unique.
        let instance = format!("korok-{}-{}", &fingerprint[..8], bound.port());
        let (host, text) = (
            format!("{instance}.local."),
            [(LAN_FINGERPRINT_KEY, &fingerprint)],
        );
        let mut service = ServiceInfo::new(
            LAN_SERVICE_TYPE,
            &instance,
            &host,
            &addresses[..],
            bound.port(),
            &text[..],
        )?;
        if bound.ip().is_unspecified() {
            service = service.enable_addr_auto();
        }
        let beacon = Self {
            daemon: ServiceDaemon::new()?,
            name: service.get_fullname().into(),
        };
        beacon.daemon.register(service).map(|()| beacon)
    }
}

impl Drop for LanAnnouncer {
    fn drop(&mut self) {
        self.daemon
            .unregister(&self.name)
            .map(|done| done.recv_timeout(GOODBYE_WAIT))
            .ok();
        self.daemon.shutdown().ok();
    }
}
