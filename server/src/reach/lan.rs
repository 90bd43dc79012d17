//! Announces a server on the local network, by multicast DNS service discovery (mDNS and DNS-SD).

use std::{net::SocketAddr, time::Duration};

use korok_shared::protocol::{Fingerprint, LAN_FINGERPRINT_KEY, LAN_SERVICE_TYPE};
use mdns_sd::{ServiceDaemon, ServiceInfo};

use super::addresses::local_addresses;

/// The time allowed for the goodbye packet to leave, so that no list shows a game that has ended.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(200);

/// Announces a server until it is dropped.
pub(crate) struct LanAnnouncer {
    daemon: ServiceDaemon,
    service_name: String,
}

impl LanAnnouncer {
    pub(crate) fn start(
        bound: SocketAddr,
        fingerprint: Fingerprint,
    ) -> Result<Self, mdns_sd::Error> {
        let service = describe_service(bound, &fingerprint.to_string())?;
        let announcer = Self {
            daemon: ServiceDaemon::new()?,
            service_name: service.get_fullname().into(),
        };
        announcer.daemon.register(service)?;
        Ok(announcer)
    }
}

impl Drop for LanAnnouncer {
    fn drop(&mut self) {
        if let Ok(unregistered) = self.daemon.unregister(&self.service_name) {
            unregistered.recv_timeout(GOODBYE_TIMEOUT).ok();
        }
        self.daemon.shutdown().ok();
    }
}

fn describe_service(bound: SocketAddr, fingerprint: &str) -> Result<ServiceInfo, mdns_sd::Error> {
    // Clients ask the server itself for the game's name, so this name need only be unique.
    let instance = format!("korok-{}-{}", &fingerprint[..8], bound.port());
    let host_name = format!("{instance}.local.");
    let addresses = local_addresses(bound.ip());
    let txt_records = [(LAN_FINGERPRINT_KEY, fingerprint)];
    let service = ServiceInfo::new(
        LAN_SERVICE_TYPE,
        &instance,
        &host_name,
        &addresses[..],
        bound.port(),
        &txt_records[..],
    )?;
    if bound.ip().is_unspecified() {
        Ok(service.enable_addr_auto())
    } else {
        Ok(service)
    }
}
