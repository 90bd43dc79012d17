//! The way to a running game from any task or thread.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use super::{
    Metrics,
    table::{Order, Request},
};

/// A game that takes longer than this to answer has stalled.
const STALL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Handle {
    pub(super) requests: mpsc::Sender<Request>,
    pub vitals: Metrics,
}

impl Handle {
    /// `None` if the game has ended.
    pub(super) async fn ask<Answer>(
        &self,
        request: impl FnOnce(oneshot::Sender<Answer>) -> Request,
    ) -> Option<Answer> {
        let (answer, answered) = oneshot::channel();
        self.requests.send(request(answer)).await.ok()?;
        answered.await.ok()
    }

    /// The game's loop itself must answer, so this holds for one that is asleep and not for one
    /// that is stuck.
    pub(crate) async fn is_healthy(&self) -> bool {
        timeout(STALL, self.ask(Request::Status))
            .await
            .is_ok_and(|status| status.is_some())
    }

    /// Returns what to tell whoever gave it.
    pub(crate) async fn order(&self, order: Order) -> String {
        let answer = timeout(STALL, self.ask(|answer| Request::Order(order, answer))).await;
        answer
            .ok()
            .flatten()
            .unwrap_or_else(|| "The game does not answer.".into())
    }

    pub(crate) async fn until_ended(&self) {
        self.requests.closed().await;
    }
}
