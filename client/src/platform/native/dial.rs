//! Connects to a server over QUIC.

use std::sync::Arc;

use korok_shared::{
    connection::{Connection, TransportError},
    protocol::Invite,
    transport::{QuicConnection, SocketFactory, SystemSockets, dial_with},
};

use crate::platform::types::VerifiedServer;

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
    pub(crate) async fn dial(
        &self,
        invite: &Invite,
    ) -> Result<(Box<dyn Connection>, VerifiedServer), TransportError> {
        let dialled = dial_with(self.sockets.clone(), invite).await?;
        let server = VerifiedServer {
            address: dialled.address.clone(),
            fingerprint: dialled.fingerprint,
        };
        Ok((Box::new(QuicConnection::open(dialled).await?), server))
    }
}

impl Default for Dialler {
    fn default() -> Self {
        Self::with_sockets(Arc::new(SystemSockets))
    }
}
