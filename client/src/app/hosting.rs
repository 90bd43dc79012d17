//! Translates between a hosted game's server and the interface: its options, and its invite.

use korok_server::{Config, PortForwardStatus, Server};

use crate::ui::{HostOptions, HostingView, PortForwardView};

/// Listing the machine's addresses is too slow for every frame, so the invite is kept this long.
const REFRESH_SECONDS: f64 = 1.0;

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
        server: &Server,
        now_seconds: f64,
        may_be_visible: bool,
    ) -> HostingView {
        if may_be_visible && now_seconds - self.read_at_seconds > REFRESH_SECONDS {
            self.invalidate();
        }
        if let Some(view) = &self.view {
            return view.clone();
        }
        let view = read_view(server);
        self.view = Some(view.clone());
        self.read_at_seconds = now_seconds;
        view
    }

    pub(super) fn invalidate(&mut self) {
        self.view = None;
    }
}

fn read_view(server: &Server) -> HostingView {
    let invite = server.invite();
    let bound_ip = server.address().ip();
    // A server that is bound to one network's address has that address in its local invite too.
    let is_local_only =
        (bound_ip.is_unspecified() || bound_ip.is_loopback()) && invite == server.local_invite();
    let port_forwarding = server.forwarding().map(|status| PortForwardView {
        message: status.to_string(),
        has_failed: matches!(status, PortForwardStatus::Failed(..)),
    });
    HostingView {
        invite,
        port: server.address().port(),
        is_local_only,
        port_forwarding,
    }
}

/// The options that the host page starts with, which are the server's own defaults.
pub(super) fn default_options() -> HostOptions {
    let config = Config::default();
    HostOptions {
        seed: String::new(),
        goal: config.goal,
        start_hour: config.hour,
        bot_count: config.bots,
        bot_skill: config.skill,
        password: String::new(),
        forwards_port: config.open_port,
    }
}

pub(super) fn server_config(options: HostOptions) -> Config {
    let mut config = Config::default();
    if !options.seed.trim().is_empty() {
        config.seed = Some(options.seed.into());
    }
    config.goal = options.goal;
    config.hour = options.start_hour;
    config.bots = options.bot_count;
    config.skill = options.bot_skill;
    config.password = Some(options.password);
    config.open_port = options.forwards_port;
    config
}
