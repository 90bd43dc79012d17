//! Decides who may use the relay: those with its token, up to a number in all and from one address.

use std::{collections::HashMap, net::IpAddr, sync::Mutex};

use iroh::EndpointId;
use iroh_relay::server::{Access, AccessControl, ClientRequest, ConnectionId};
use korok_shared::lock;
use prometheus_client::metrics::counter::Counter;
use subtle::ConstantTimeEq;

use crate::address::IpPrefix;

/// iroh's relay does not know a client's address, so the request is given it in this header.
pub(super) const ADDRESS_HEADER: &str = "x-korok-client-address";
/// This is enough for a school behind one address, and leaves room for others.
const MAX_CLIENTS_PER_ADDRESS: usize = 64;

#[derive(Debug)]
pub(super) struct RelayAccess {
    token: Option<String>,
    max_clients: usize,
    /// Each client's address, unless that is loopback, and so probably a proxy's.
    clients: Mutex<HashMap<ConnectionId, Option<IpPrefix>>>,
    pub refusals: Counter,
}

impl RelayAccess {
    pub(super) fn new(token: Option<String>, max_clients: usize) -> Self {
        Self {
            token,
            max_clients,
            clients: Mutex::default(),
            refusals: Counter::default(),
        }
    }

    pub(super) fn client_count(&self) -> usize {
        lock(&self.clients).len()
    }

    /// An error ends the sentence that a client shows.
    fn admit(&self, request: &ClientRequest) -> Result<(), &'static str> {
        let given = request.auth_token().unwrap_or_default();
        if let Some(token) = &self.token
            && !bool::from(token.as_bytes().ct_eq(given.as_bytes()))
        {
            return Err("it has a secret, so use the whole URL that it printed, or a new invite");
        }
        let header = request.headers().get(ADDRESS_HEADER);
        let ip = header.and_then(|value| value.to_str().ok()?.parse::<IpAddr>().ok());
        let from = ip.filter(|ip| !ip.is_loopback()).map(IpPrefix::from);

        let mut clients = lock(&self.clients);
        if clients.len() >= self.max_clients {
            return Err("it is full, so try again later");
        }
        let from_same_address = clients
            .values()
            .filter(|other| from.is_some() && **other == from);
        if from_same_address.count() >= MAX_CLIENTS_PER_ADDRESS {
            return Err("it has too many clients from your address, so try again later");
        }
        clients.insert(request.connection_id(), from);
        Ok(())
    }
}

impl AccessControl for RelayAccess {
    async fn on_connect(&self, request: &ClientRequest) -> Access {
        let Err(reason) = self.admit(request) else {
            return Access::Allow;
        };
        self.refusals.inc();
        Access::Deny {
            reason: Some(reason.into()),
        }
    }

    fn on_disconnect(&self, _endpoint: EndpointId, connection: ConnectionId) {
        lock(&self.clients).remove(&connection);
    }
}
