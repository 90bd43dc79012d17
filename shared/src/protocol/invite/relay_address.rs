//! A relay's URL, as a host gives it in an option or a setting.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use url::Url;

use super::ServerAddress;
use crate::hash::sha256;

const HTTPS_PORT: u16 = 443;
/// The UDP port on which iroh's relays tell a client its public address.
const USUAL_DISCOVERY_PORT: u16 = 7842;
const MAX_URL_BYTES: usize = 1024;
/// The name of the access token, in a relay's URL and in an invite.
pub(super) const ACCESS_NAME: &str = "access";
const URL_ADVICE: &str = "give the URL that the relay printed, such as https://relay.example.org/";

pub(super) type AccessToken = [u8; 16];

/// Where a relay is, and the token that it asks for, if it has a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RelayAddress {
    pub(super) address: ServerAddress,
    pub(super) is_https: bool,
    pub(super) access: Option<AccessToken>,
}

/// The relay through which a host can be reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RelayChoice {
    /// The nearest of the public relays of n0, who make iroh.
    #[default]
    Public,
    /// A relay that the host has named.
    Own(RelayAddress),
}

impl RelayAddress {
    /// Describes a relay. Its URL and its invites will hold a hash of `secret`, and not that itself.
    pub fn new(address: ServerAddress, is_https: bool, secret: Option<&str>) -> Self {
        let access = secret.map(|secret| {
            let hash = sha256(format!("korok relay access {secret}").as_bytes());
            std::array::from_fn(|index| hash[index])
        });
        Self {
            address,
            is_https,
            access,
        }
    }

    /// The relay's host and TCP port.
    pub fn address(&self) -> &ServerAddress {
        &self.address
    }

    /// The relay's URL without its access token, which is also that of any page that it serves.
    pub fn base_url(&self) -> String {
        let scheme = if self.is_https { "https" } else { "http" };
        let url = format!("{scheme}://{}/", self.address);
        // Parsing leaves out a port that is the scheme's own.
        Url::parse(&url).map_or(url, String::from)
    }

    /// What a client must show the relay, if that has a secret.
    pub fn access_token(&self) -> Option<String> {
        self.access.map(hex::encode)
    }

    /// The UDP port for QUIC address discovery, which hole punching needs. That needs TLS too.
    pub fn discovery_port(&self) -> Option<u16> {
        match self.address.port {
            _ if !self.is_https => None,
            HTTPS_PORT => Some(USUAL_DISCOVERY_PORT),
            port => Some(port),
        }
    }
}

/// A missing scheme is taken to be HTTPS, and any path is dropped. An error is advice.
impl FromStr for RelayAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = parse_web_url(text).ok_or(URL_ADVICE)?;
        let host = url.host_str().ok_or(URL_ADVICE)?;
        let port = url.port_or_known_default().filter(|port| *port != 0);
        let token = url.query_pairs().find(|(name, _)| name == ACCESS_NAME);
        let access = token.map(|(_, digits)| hex::FromHex::from_hex(&*digits));
        Ok(Self {
            address: ServerAddress::parse_exact(host, port.ok_or(URL_ADVICE)?)
                .map_err(|_| URL_ADVICE)?,
            is_https: url.scheme() == "https",
            access: access
                .transpose()
                .map_err(|_| "copy the relay's whole URL, since its access token is cut off")?,
        })
    }
}

impl fmt::Display for RelayAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.base_url())?;
        match self.access_token() {
            Some(token) => write!(formatter, "?{ACCESS_NAME}={token}"),
            None => Ok(()),
        }
    }
}

impl TryFrom<String> for RelayAddress {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<RelayAddress> for String {
    fn from(relay: RelayAddress) -> Self {
        relay.to_string()
    }
}

impl FromStr for RelayChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("public") {
            return Ok(Self::Public);
        }
        text.parse().map(Self::Own)
    }
}

impl fmt::Display for RelayChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Public => formatter.write_str("public"),
            Self::Own(relay) => relay.fmt(formatter),
        }
    }
}

/// Parses the URL of a copy of the game's page. A fragment is dropped, and an error is advice.
#[doc(hidden)]
pub fn parse_page_url(text: &str) -> Result<String, &'static str> {
    const ADVICE: &str =
        "give a URL of at most 1,024 characters, such as https://example.org/korok/";
    let mut url = parse_web_url(text).ok_or(ADVICE)?;
    url.set_fragment(None);
    let host = url.host_str().ok_or(ADVICE)?;
    let is_loopback = host
        .parse()
        .is_ok_and(|host: ServerAddress| host.is_loopback());
    if url.scheme() == "http" && !is_loopback {
        return Err("give an https URL, since browsers run no game from plain HTTP");
    }
    Ok(url.into())
}

fn parse_web_url(text: &str) -> Option<Url> {
    let text = text.trim();
    let scheme = if text.contains("://") { "" } else { "https://" };
    let url = Url::parse(&format!("{scheme}{text}")).ok()?;
    let is_usable = matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_URL_BYTES;
    is_usable.then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relays_url_is_taken_as_people_type_it() {
        let with_token = format!("https://[::1]:8/?access={}", "ab".repeat(16));
        for (typed, expected) in [
            (" Relay.Example.org ", Some("https://relay.example.org/")),
            ("https://example.org:443/x#y", Some("https://example.org/")),
            ("http://127.0.0.1:80", Some("http://127.0.0.1/")),
            (&with_token, Some(&with_token)),
            ("https://example.org/?access=abc", None),
            ("https://example.org:0", None),
            ("korok://example.org", None),
            ("", None),
        ] {
            let parsed = typed.parse().map(|relay: RelayAddress| relay.to_string());
            assert_eq!(parsed.ok().as_deref(), expected, "{typed}");
        }
    }

    #[test]
    fn a_pages_url_is_taken_as_people_type_it_unless_no_browser_could_play_from_it() {
        for (typed, expected) in [
            (" Example.org/korok/ ", Some("https://example.org/korok/")),
            (
                "https://example.org#korok://old",
                Some("https://example.org/"),
            ),
            ("http://localhost:8000", Some("http://localhost:8000/")),
            ("http://example.org", None),
            ("file:///index.html", None),
            ("javascript:alert(1)", None),
            ("", None),
        ] {
            assert_eq!(parse_page_url(typed).ok().as_deref(), expected, "{typed}");
        }
    }
}
