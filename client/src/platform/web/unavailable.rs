//! What a page cannot do: search its network, or hear a signal.

use std::io;

use crate::platform::types::LanGame;

/// A page cannot search the local network, so this list is always empty.
pub struct LanBrowser;

impl LanBrowser {
    /// Makes the empty list.
    pub fn start() -> Self {
        Self
    }

    /// Returns no games.
    pub fn games(&self) -> Vec<LanGame> {
        Vec::new()
    }
}

/// A page that is closed gets no time to tidy up, so `_on_stop` is never called.
pub(crate) fn listen_for_stop(_on_stop: impl FnOnce()) -> io::Result<()> {
    Ok(())
}
