//! What the system asks of a running game, other than through its window.

use std::io;

use korok_server::StopSignal;

#[cfg(target_os = "macos")]
use super::apple_events::LinkHandler;
use super::task::spawn;

/// Calls `on_stop` on Ctrl-C, when the terminal closes, or when the system asks the game to end.
///
/// From this call on, those signals no longer end the process by themselves.
pub(crate) fn listen_for_stop(on_stop: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let signal = StopSignal::listen()?;
    spawn("stop signal", move || {
        signal.wait();
        on_stop();
    });
    Ok(())
}

/// Calls `on_link` with each `korok://` link that the system hands to this process.
///
/// Only macOS does so. Linux and Windows start a new process, with the link as its argument.
/// Call this before the event loop runs, and keep the listener until the loop has ended.
pub(crate) fn listen_for_links(on_link: impl Fn(String) + 'static) -> LinkListener {
    #[cfg(not(target_os = "macos"))]
    drop(on_link);
    LinkListener {
        #[cfg(target_os = "macos")]
        _handler: LinkHandler::install(Box::new(on_link)),
    }
}

/// Keeps alive whatever the system sends links to.
#[must_use]
pub(crate) struct LinkListener {
    #[cfg(target_os = "macos")]
    _handler: objc2::rc::Retained<LinkHandler>,
}
