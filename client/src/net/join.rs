//! Connects, says hello and waits for the welcome: once, or until a failure turns out to last.

use std::time::Duration;

use korok_shared::{
    connection::{Connection, MessageBatch, TransportError, VerifiedServer},
    protocol::{Hello, Invite, JoinRequest, PlayerToken, Welcome, codec, limits::GREETING_TIMEOUT},
};

use super::{
    local_room::{LocalRoom, SOLO_TOKEN},
    options::ConnectOptions,
};
use crate::platform::{TimerInstant, sleep, timeout};

/// How long a first join goes on trying, once the server has shown that it is there.
const JOIN_TIMEOUT: Duration = Duration::from_secs(60);
const JOIN_RETRY_PAUSE: Duration = Duration::from_secs(1);
const RECONNECT_RETRY_PAUSE: Duration = Duration::from_millis(250);

/// Where a game is.
pub(crate) enum Destination {
    /// A server on the network, which may be this machine.
    Remote(Invite),
    /// A room in this process.
    Local(LocalRoom),
}

/// A connection on which nothing has been said yet.
struct FreshConnection {
    connection: Box<dyn Connection>,
    token: PlayerToken,
    server: Option<VerifiedServer>,
}

/// A connection on which the server has sent its welcome.
pub(super) struct JoinedConnection {
    pub connection: Box<dyn Connection>,
    pub welcome: Welcome,
    /// A room in this process has no address and no certificate.
    pub server: Option<VerifiedServer>,
}

impl Destination {
    /// Joins for the first time, and calls `on_retry` with the number of each later attempt.
    ///
    /// An address that never answers is given up at once. Any answer shows that the server is
    /// there, so from then on a transient failure is tried again.
    pub(super) async fn join(
        &self,
        options: &ConnectOptions,
        on_retry: impl Fn(u32),
    ) -> Result<JoinedConnection, TransportError> {
        let deadline = TimerInstant::now() + JOIN_TIMEOUT;
        let mut attempt = 1;
        loop {
            let connected = self.connect(options).await;
            let has_answered =
                attempt > 1 || matches!(connected, Ok(_) | Err(TransportError::Busy));
            match greet(connected, options).await {
                Err(error)
                    if error.is_transient() && has_answered && TimerInstant::now() < deadline => {}
                result => return result,
            }
            attempt += 1;
            tracing::info!(
                "the server answered, but joining failed; trying again (attempt {attempt})"
            );
            on_retry(attempt);
            sleep(JOIN_RETRY_PAUSE).await;
        }
    }

    /// Joins again, and goes on trying for as long as the failure is transient.
    pub(super) async fn rejoin(
        &self,
        options: &ConnectOptions,
    ) -> Result<JoinedConnection, TransportError> {
        loop {
            match greet(self.connect(options).await, options).await {
                Err(error) if error.is_transient() => sleep(RECONNECT_RETRY_PAUSE).await,
                result => return result,
            }
        }
    }

    /// Pins the certificate that a server has shown, so that no other can take its place.
    pub(super) fn pin(&mut self, server: &VerifiedServer) {
        if let Self::Remote(invite) = self {
            invite.fingerprint = Some(server.fingerprint);
        }
    }

    async fn connect(&self, options: &ConnectOptions) -> Result<FreshConnection, TransportError> {
        match self {
            Self::Remote(invite) => {
                let (connection, server) = options.dialler.dial(invite).await?;
                Ok(FreshConnection {
                    connection,
                    token: options.key.token_for(server.fingerprint),
                    server: Some(server),
                })
            }
            Self::Local(room) => Ok(FreshConnection {
                connection: room.connect().await,
                token: SOLO_TOKEN,
                server: None,
            }),
        }
    }
}

/// Asks to join on a connection, if one could be made.
async fn greet(
    connected: Result<FreshConnection, TransportError>,
    options: &ConnectOptions,
) -> Result<JoinedConnection, TransportError> {
    let FreshConnection {
        mut connection,
        token,
        server,
    } = connected?;
    let request = JoinRequest {
        colour: options.colour,
        ..JoinRequest::new(token, options.name.clone(), options.password.clone())
    };
    connection.send_messages(MessageBatch::of(&Hello::join(&request)))?;
    let answer = timeout(GREETING_TIMEOUT, connection.receive_message()).await;
    let bytes = answer.unwrap_or(Err(TransportError::Lost))?;
    let welcome = codec::decode::<Welcome>(&bytes)?.validated()?;
    Ok(JoinedConnection {
        connection,
        welcome,
        server,
    })
}
