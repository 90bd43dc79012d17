//! Runs a dedicated server: its console, the fleet that it may be in, and how it stops.

mod console;
mod fleet;

use std::{thread, time::Duration};

use anyhow::ensure;

use crate::{
    config::Config, reach::PortForwardStatus, server::Server, signal::StopSignal,
    terminal::flush_output,
};
use fleet::AgonesSidecar;

/// Each step of stopping has a shorter limit of its own. Docker waits ten seconds in all.
const STOP_TIMEOUT: Duration = Duration::from_secs(9);
/// The time between two checks of what the router and the relay have answered.
const REACH_POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Runs a server until a signal, its console or its fleet stops it.
pub fn serve(config: &Config) -> anyhow::Result<()> {
    let signal = StopSignal::listen()?;
    let sidecar = AgonesSidecar::from_environment()?;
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
                Some(sidecar) => sidecar.run(&server.room).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = print_invites(&server) => {}
            () = console::run(&server.room) => {}
            () = fleet => {}
            () = server.room.ended() => has_failed = true,
        }
    });

    // This watchdog keeps whatever is stuck by now from keeping the process alive.
    thread::spawn(move || {
        thread::sleep(STOP_TIMEOUT);
        flush_output();
        std::process::exit(has_failed.into());
    });
    tracing::info!("stopping");
    thread::scope(|scope| {
        if let Some(sidecar) = sidecar {
            scope.spawn(move || sidecar.shut_down());
        }
        drop(server);
    });
    ensure!(
        !has_failed,
        "The game ended unexpectedly; start the server again, and report its log."
    );
    Ok(())
}

/// Prints the invite, and again whenever the router or the relay changes it. This never returns.
async fn print_invites(server: &Server) {
    let links = || (server.invite(), server.browser_link());
    let reach = || {
        (
            server.forwarding(),
            server.page_forwarding(),
            server.relay_status(),
        )
    };
    let mut printed_links = links();
    let mut logged_reach = (None, None, None);
    server.print_links();
    while server.forwarding().is_some() || server.relay_status().is_some() {
        let current = reach();
        if current != logged_reach {
            if let Some(status) = &current.0
                && *status != PortForwardStatus::Asking
                && current.0 != logged_reach.0
            {
                tracing::info!("{status}");
            }
            if let Some(advice) = server.page_forwarding_advice() {
                tracing::warn!("{advice}");
            }
            logged_reach = current;
            if links() != printed_links {
                printed_links = links();
                server.print_links();
            }
        }
        tokio::time::sleep(REACH_POLL_INTERVAL).await;
    }
    std::future::pending::<()>().await;
}
