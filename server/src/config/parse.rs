//! Parsers for the values of options. Each fails with advice on what to give instead.

use std::net::SocketAddr;

use korok_shared::{
    files::values,
    protocol::{DEFAULT_PORT, ServerAddress, limits, sanitize_line},
};
use url::{Host, Url};

use super::Config;

#[doc(hidden)]
impl Config {
    /// Parses an hour of the day, for any option that takes one.
    pub fn parse_hour(text: &str) -> Result<f64, &'static str> {
        values::parse_number(text, &(0.0..=24.0))
            .map_err(|_| "give an hour from 0 to 24, such as 17.5")
    }

    /// Parses a password, for any option that takes one. Space around it is taken to be a slip of
    /// copying, and is dropped.
    pub fn parse_password(text: &str) -> Result<String, String> {
        if text.len() > limits::MAX_PASSWORD_BYTES {
            return Err(format!("use at most {} bytes", limits::MAX_PASSWORD_BYTES));
        }
        Ok(text.trim().into())
    }
}

/// Parses an IP address and a port. The only host name that is accepted is `localhost`.
pub(super) fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_lowercase().replace("localhost", "127.0.0.1");
    text.parse()
        .map_err(|_| "give an IP address and a port, such as 0.0.0.0:24620 or [::]:24620")
}

/// Checks an address, but keeps it as text, because its default port is not known yet.
pub(super) fn public_address(text: &str) -> Result<String, &'static str> {
    match ServerAddress::parse_with_default_port(text, DEFAULT_PORT) {
        Ok(_) => Ok(text.into()),
        Err(_) => Err("give a host name or an IP address, with a port from 1 to 65535 or none"),
    }
}

/// Parses the URL of a page. A missing scheme is taken to be HTTPS, and a fragment is dropped.
pub(super) fn page_url(text: &str) -> Result<String, &'static str> {
    const ADVICE: &str = "give a URL such as https://example.org/korok/";
    const MAX_URL_BYTES: usize = 1024;
    let text = text.trim();
    let scheme = if text.contains("://") { "" } else { "https://" };
    let mut url = Url::parse(&format!("{scheme}{text}")).map_err(|_| ADVICE)?;
    url.set_fragment(None);
    let is_loopback = match url.host().ok_or(ADVICE)? {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(ip) => ip.is_loopback(),
        Host::Ipv6(ip) => ip.is_loopback(),
    };
    match url.scheme() {
        _ if url.as_str().len() > MAX_URL_BYTES => Err("give a URL of at most 1,024 characters"),
        "http" if !is_loopback => {
            Err("give an https URL, since browsers run no game from plain HTTP")
        }
        "http" | "https" => Ok(url.into()),
        _ => Err(ADVICE),
    }
}

pub(super) fn server_name(text: &str) -> Result<String, &'static str> {
    let name = sanitize_line(text);
    match name.chars().count() {
        1..=48 => Ok(name),
        _ => Err("give 1 to 48 characters"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(page_url(typed).ok().as_deref(), expected, "{typed}");
        }
    }
}
