//! What surrounds a dedicated server: its console, its metrics, and the fleet that it may be in.

mod console;
mod fleet;
mod http;
mod metrics;

use std::time::Duration;

use anyhow::ensure;

use crate::{
    Config, PortForwardStatus, Server, StopSignal,
    terminal::{flush_output, print_invite},
};
use fleet::Sidecar;
pub(crate) use metrics::MetricsServer;

/// Each step of stopping has a shorter limit of its own. Docker waits ten seconds in all.
const STOPPING_LIMIT: Duration = Duration::from_secs(9);
/// Between looks at what the router has said.
const NEWS_INTERVAL: Duration = Duration::from_millis(500);

/// Runs a server until a signal or its console stops it.
pub fn serve(config: &Config) -> anyhow::Result<()> {
    let (signal, sidecar) = (StopSignal::listen()?, Sidecar::from_environment()?);
    let server = Server::start(config)?;
    tracing::info!(
        "listening on UDP {} with seed {}",
        server.address(),
        server.seed()
    );
    let mut has_failed = false;
    signal.run_until_signalled(async {
        let fleet = async {
            match sidecar {
                Some(sidecar) => sidecar.attend(&server.handle).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = tell_invites(&server) => {}
            () = console::attend(&server.handle) => {}
            () = fleet => {}
            () = server.handle.until_ended() => has_failed = true,
        }
    });
    // Whatever is stuck by now must not keep the process alive.
    std::thread::spawn(move || {
        std::thread::sleep(STOPPING_LIMIT);
        flush_output();
        std::process::exit(has_failed.into());
    });
    tracing::info!("stopping");
    std::thread::scope(|scope| {
        scope.spawn(|| sidecar.map(Sidecar::shut_down));
        drop(server);
    });
    ensure!(
        !has_failed,
        "The game ended unexpectedly; start the server again, and report its log."
    );
    Ok(())
}

/// Prints the invite, and again whenever the router changes it. It never returns.
async fn tell_invites(server: &Server) {
    let (mut invite, mut news) = (server.invite(), Some(PortForwardStatus::Asking));
    print_invite(&invite);
    while let Some(forwarding) = server.forwarding() {
        if news.replace(forwarding.clone()).as_ref() != Some(&forwarding) {
            tracing::info!("{forwarding}");
            if std::mem::replace(&mut invite, server.invite()) != invite {
                print_invite(&invite);
            }
        }
        tokio::time::sleep(NEWS_INTERVAL).await;
    }
    std::future::pending().await
}
