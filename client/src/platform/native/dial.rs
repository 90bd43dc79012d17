//! Connects to a server over QUIC, directly or through its relay.

use std::sync::Arc;

use korok_shared::{
    connection::DialOutcome,
    protocol::Invite,
    transport::{SocketFactory, SystemSockets, connect_by_any_route},
};

/// Makes connections to servers. The default uses the system's sockets.
#[derive(Clone)]
pub struct Dialler {
    sockets: Arc<dyn SocketFactory>,
}

impl Dialler {
    /// Creates a dialler on other sockets, such as those of a simulated network.
    pub fn with_sockets(sockets: Arc<dyn SocketFactory>) -> Self {
        Self { sockets }
    }

    /// Connects to the server of an invite, and checks its fingerprint if the invite has one.
    pub(crate) async fn dial(&self, invite: &Invite) -> DialOutcome {
        connect_by_any_route(self.sockets.clone(), invite).await
    }
}

impl Default for Dialler {
    fn default() -> Self {
        Self::with_sockets(Arc::new(SystemSockets))
    }
}
