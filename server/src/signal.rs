//! Catches the signals that ask a program to stop, so that it can shut down gracefully.
//!
//! They are Ctrl-C, the closing of the terminal, and a service manager's request to terminate.

use std::{future::poll_fn, io, pin::Pin, task::Poll};

use tokio::runtime::Runtime;

/// A listener for the stop signals. Once one has been made, they no longer end the program.
pub struct StopSignal {
    runtime: Runtime,
    received: Pin<Box<dyn Future<Output = ()> + Send>>,
}

impl StopSignal {
    /// Begins listening for the signals.
    pub fn listen() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let _runtime_guard = runtime.enter();
        let received = Box::pin(any_stop_signal()?);
        Ok(Self { runtime, received })
    }

    /// Blocks until a stop signal arrives.
    pub fn wait(self) {
        self.run_until_signalled(std::future::pending());
    }

    /// Runs `work` until it ends or a stop signal arrives.
    pub(crate) fn run_until_signalled(self, work: impl Future<Output = ()>) {
        self.runtime.block_on(async {
            tokio::select! {
                () = self.received => {}
                () = work => {}
            }
        });
        self.runtime.shutdown_background();
    }
}

#[cfg(unix)]
fn any_stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut signals = vec![
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    ];
    if !is_hangup_ignored()? {
        signals.push(signal(SignalKind::hangup())?);
    }
    Ok(poll_fn(move |context| {
        let has_arrived = signals
            .iter_mut()
            .any(|signal| signal.poll_recv(context).is_ready());
        if has_arrived {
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
fn any_stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let mut interrupt = ctrl_c()?;
    let mut break_key = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(poll_fn(move |context| {
        let has_arrived = interrupt.poll_recv(context).is_ready()
            || break_key.poll_recv(context).is_ready()
            || close.poll_recv(context).is_ready()
            || shutdown.poll_recv(context).is_ready();
        if has_arrived {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }))
}
