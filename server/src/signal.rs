//! The request to stop: Ctrl-C, or what a service manager sends.

use std::{io, pin::Pin};

use tokio::runtime::Runtime;

/// From the moment that it exists, those no longer end the program.
pub struct StopSignal {
    runtime: Runtime,
    arrival: Pin<Box<dyn Future<Output = ()> + Send>>,
}

impl StopSignal {
    /// Begins listening.
    pub fn listen() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _inside = runtime.enter();
        #[cfg(unix)]
        let (mut interrupt, mut terminate) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut interrupt, mut terminate) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
        let arrival = Box::pin(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        });
        Ok(Self { runtime, arrival })
    }

    /// Waits for it.
    pub fn wait(self) {
        self.wait_during(std::future::pending());
    }

    /// Does `work` until either that ends or the signal comes.
    pub(crate) fn wait_during(self, work: impl Future<Output = ()>) {
        self.runtime.block_on(async {
            tokio::select! {
                () = self.arrival => {}
                () = work => {}
            }
        });
        self.runtime.shutdown_background();
    }
}
