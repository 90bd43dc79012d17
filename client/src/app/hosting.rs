//! Keeps a hosted game's invite at hand for the interface.

use crate::{hosting::HostingView, platform::HostedGame};

/// Listing the machine's addresses is too slow for every frame, so the invite is kept this long.
const REFRESH_SECONDS: f64 = 0.5;

/// The invite and the router's state, as they were last read from the server.
#[derive(Default)]
pub(super) struct HostingCache {
    view: Option<HostingView>,
    read_at_seconds: f64,
}

impl HostingCache {
    /// The cached view, which is read again if it is old and may be on screen.
    pub(super) fn get(
        &mut self,
        server: &HostedGame,
        now_seconds: f64,
        may_be_visible: bool,
    ) -> HostingView {
        if may_be_visible && now_seconds - self.read_at_seconds > REFRESH_SECONDS {
            self.invalidate();
        }
        if let Some(view) = &self.view {
            return view.clone();
        }
        let view = server.view();
        self.view = Some(view.clone());
        self.read_at_seconds = now_seconds;
        view
    }

    pub(super) fn invalidate(&mut self) {
        self.view = None;
    }
}
