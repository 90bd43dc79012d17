//! Reaches a running room from any task or thread.

use std::time::Duration;

use bytes::Bytes;
use korok_shared::connection::Connection;
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use crate::{address::Origin, metrics::Metrics, room::AdminCommand};

/// A room that takes longer than this to answer has stalled.
const STALL_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(super) requests: mpsc::Sender<RoomRequest>,
    pub metrics: Metrics,
}

/// What the room's task is asked, with the channel for its reply.
pub(super) enum RoomRequest {
    Ping(oneshot::Sender<()>),
    Greet {
        hello: Bytes,
        connection: Box<dyn Connection>,
        origin: Origin,
        reply: oneshot::Sender<Option<Box<dyn Connection>>>,
    },
    Admin(AdminCommand, oneshot::Sender<String>),
}

impl RoomHandle {
    /// Has [`Room::greet`](crate::Room::greet) answer a hello.
    pub(super) async fn greet(
        &self,
        hello: Bytes,
        connection: Box<dyn Connection>,
        origin: Origin,
    ) -> Option<Box<dyn Connection>> {
        let request = |reply| RoomRequest::Greet {
            hello,
            connection,
            origin,
            reply,
        };
        self.ask(request).await.flatten()
    }

    /// The room's own task must answer, so this is true of a room that is idle and false of one
    /// that is stuck.
    pub(crate) async fn is_healthy(&self) -> bool {
        let reply = timeout(STALL_TIMEOUT, self.ask(RoomRequest::Ping)).await;
        reply == Ok(Some(()))
    }

    /// Returns the reply to show the operator.
    pub(crate) async fn run_admin_command(&self, command: AdminCommand) -> String {
        let request = |reply| RoomRequest::Admin(command, reply);
        match timeout(STALL_TIMEOUT, self.ask(request)).await {
            Ok(Some(reply)) => reply,
            Ok(None) | Err(_) => "The game does not answer.".into(),
        }
    }

    /// Returns when the room's task has ended.
    pub(crate) async fn ended(&self) {
        self.requests.closed().await;
    }

    /// Sends a request and waits for its reply. Returns `None` if the room's task has ended.
    async fn ask<Reply>(
        &self,
        request: impl FnOnce(oneshot::Sender<Reply>) -> RoomRequest,
    ) -> Option<Reply> {
        let (sender, receiver) = oneshot::channel();
        self.requests.send(request(sender)).await.ok()?;
        receiver.await.ok()
    }
}
