//! The request to stop: Ctrl-C, a terminal that closes, or what a service manager sends.

use std::{future::poll_fn, io, pin::Pin, task::Poll};

use tokio::runtime::Runtime;

/// From the moment that it exists, those no longer end the program.
pub struct StopSignal {
    runtime: Runtime,
    arrival: Pin<Box<dyn Future<Output = ()> + Send>>,
}

impl StopSignal {
    /// Begins listening.
    pub fn listen() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let _inside = runtime.enter();
        let arrival = Box::pin(first_signal()?);
        Ok(Self { runtime, arrival })
    }

    /// Waits for it.
    pub fn wait(self) {
        self.run_until_signalled(std::future::pending());
    }

    /// Does `work` until either that ends or the signal comes.
    pub(crate) fn run_until_signalled(self, work: impl Future<Output = ()>) {
        self.runtime.block_on(async {
            tokio::select! {
                () = self.arrival => {}
                () = work => {}
            }
        });
        self.runtime.shutdown_background();
    }
}

#[cfg(unix)]
fn first_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut signals = vec![
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    ];
    if !is_hangup_ignored()? {
        signals.push(signal(SignalKind::hangup())?);
    }
    Ok(poll_fn(move |context| {
        let has_come = signals
            .iter_mut()
            .any(|signal| signal.poll_recv(context).is_ready());
        if has_come {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }))
}

/// Whether the program was started under `nohup`, and so is meant to outlive its terminal.
#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "the only way to read a signal's action is to set it"
)]
fn is_hangup_ignored() -> io::Result<bool> {
    use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal::SIGHUP, sigaction};

    let ignore = SigAction::new(SigHandler::SigIgn, SaFlags::empty(), SigSet::empty());
    // SAFETY: Ignoring a signal runs no handler, and the action that is put back was already set.
    let previous = unsafe {
        let previous = sigaction(SIGHUP, &ignore)?;
        sigaction(SIGHUP, &previous)?;
        previous
    };
    Ok(matches!(previous.handler(), SigHandler::SigIgn))
}

#[cfg(windows)]
fn first_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let (mut interrupt, mut pause) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(poll_fn(move |context| {
        let has_come = interrupt.poll_recv(context).is_ready()
            || pause.poll_recv(context).is_ready()
            || close.poll_recv(context).is_ready()
            || shutdown.poll_recv(context).is_ready();
        if has_come {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }))
}
