//! `/metrics` for Prometheus, and `/health`. They have a thread of their own, so that they still
//! answer when the game does not.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use prometheus_client::{encoding::text::encode, registry::Registry};
use tokio::sync::oneshot;

use crate::{
    net::{Handle, Metrics},
    output::DROPPED_LINES,
};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// It serves until it is dropped.
pub(crate) struct MetricsServer {
    _stop: oneshot::Sender<()>,
}

impl MetricsServer {
    pub(crate) fn serve(address: SocketAddr, game: Handle) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (_stop, stopped) = oneshot::channel();
        let serving = async {
            tokio::select! {
                () = super::http::serve(listener, routes(game)) => {}
                _ = stopped => {}
            }
        };
        thread::spawn(move || runtime.block_on(serving));
        Ok(Self { _stop })
    }
}

fn routes(game: Handle) -> Router {
    let registry = Arc::new(registry(&game.vitals));
    let metrics = async move || {
        let mut text = String::new();
        encode(&mut text, &registry).ok();
        ([(CONTENT_TYPE, OPEN_METRICS)], text)
    };
    let health = async move || match game.is_healthy().await {
        true => (StatusCode::OK, "ok\n"),
        false => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the game loop has stalled\n",
        ),
    };
    Router::new()
        .route("/metrics", get(metrics))
        .route("/health", get(health))
}

/// Nothing has a label, so nothing that a player types can reach it.
fn registry(vitals: &Metrics) -> Registry {
    let mut registry = Registry::with_prefix("korok");
    registry.register("players", "People who have a place", vitals.players.clone());
    registry.register(
        "round_seconds",
        "The work of two ticks and everyone's snapshots",
        vitals.round_seconds.clone(),
    );
    for (name, help, counter) in [
        ("races", "Races finished", &vitals.races),
        ("catches", "Koroks caught", &vitals.catches),
        (
            "refusals",
            "Connections and joins turned away",
            &vitals.refusals,
        ),
        (
            "unsaved_results",
            "Results that could not be stored at once",
            &vitals.unsaved,
        ),
        (
            "dropped_lines",
            "Lines of log and console output that nobody read",
            &*DROPPED_LINES,
        ),
        ("sent_datagrams", "Snapshots sent", &vitals.sent.messages),
        (
            "sent_bytes",
            "Their size, without headers",
            &vitals.sent.bytes,
        ),
        (
            "received_datagrams",
            "Input packets received",
            &vitals.received.messages,
        ),
        (
            "received_bytes",
            "Their size, without headers",
            &vitals.received.bytes,
        ),
    ] {
        registry.register(name, help, counter.clone());
    }
    registry
}
