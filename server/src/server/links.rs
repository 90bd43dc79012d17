//! A server's invites and links, which follow its addresses, its router and its relay.

use std::net::SocketAddr;

use korok_shared::protocol::{Invite, ServerAddress};

use super::Server;
use crate::{reach, terminal::print_invite};

impl Server {
    /// An invite with every route by which a friend might reach it, as of now.
    pub fn invite(&self) -> Invite {
        let port = self.address.port();
        let mut addresses = Vec::from_iter(self.public_address.clone());
        if let Some(forwarded) = self.forwarding().and_then(|status| status.public_address()) {
            addresses.push(forwarded.into());
        }
        for ip in reach::local_addresses(self.address.ip()) {
            addresses.push(SocketAddr::new(ip, port).into());
        }
        let invite = Invite::new(addresses, port, self.identity.fingerprint());
        match self.relay.as_ref().and_then(|relay| relay.state().route) {
            Some(route) => invite.with_relay_route(route),
            None => invite,
        }
    }

    /// A link that opens the game in a browser, as of now, if the server or its relay has a page.
    pub fn browser_link(&self) -> Option<String> {
        let page = match &self.web_page {
            Some(page) => page.url(self.public_address.as_ref()),
            None => self.relay_page(),
        };
        Some(self.link_on_page(&page?))
    }

    /// Whether the server's own page is linked at an address that the internet can reach.
    #[doc(hidden)]
    pub fn is_page_public(&self) -> bool {
        let forwarded = self
            .page_forwarding()
            .and_then(|status| status.public_address());
        self.public_address.is_some() || forwarded.is_some()
    }

    /// The URL of the game's page at the relay, if that serves one.
    #[doc(hidden)]
    pub fn relay_page(&self) -> Option<String> {
        self.relay.as_ref()?.state().page
    }

    /// A page's URL, with the invite in its fragment, which a browser never sends to a web host.
    #[doc(hidden)]
    pub fn link_on_page(&self, page: &str) -> String {
        let invite = match self.browser_key {
            Some(key) => self.invite().with_browser_key(key),
            None => self.invite(),
        };
        format!("{page}#{}", invite.link())
    }

    /// Prints the lines that tell whoever started the server how to join it.
    #[doc(hidden)]
    pub fn print_links(&self) {
        print_invite(&self.invite(), self.browser_link().as_deref());
    }

    /// An invite for this machine, which stays valid when its networks come and go.
    pub fn local_invite(&self) -> Invite {
        let is_specific = !self.address.ip().is_unspecified();
        let address = is_specific.then(|| ServerAddress::from(self.address));
        Invite::new(address, self.address.port(), self.identity.fingerprint())
    }

    /// Sets the address that goes first in the invite.
    pub fn set_public_address(&mut self, address: Option<ServerAddress>) {
        self.public_address = address;
    }
}
