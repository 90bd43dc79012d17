//! Parsers for the values of options. Each fails with advice on what to give instead.

use std::net::SocketAddr;

use korok_shared::{
    files::values,
    protocol::{DEFAULT_PORT, ServerAddress, limits, sanitize_line},
};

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
pub(crate) fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().to_lowercase().replace("localhost", "127.0.0.1");
    text.parse()
        .map_err(|_| "give an IP address and a port, such as 0.0.0.0:24620 or [::]:24620")
}

/// Checks an address, but keeps it as text, because its default port is not known yet.
pub(crate) fn public_address(text: &str) -> Result<String, &'static str> {
    match ServerAddress::parse_with_default_port(text, DEFAULT_PORT) {
        Ok(_) => Ok(text.into()),
        Err(_) => Err("give a host name or an IP address, with a port from 1 to 65535 or none"),
    }
}

pub(super) fn server_name(text: &str) -> Result<String, &'static str> {
    let name = sanitize_line(text);
    match name.chars().count() {
        1..=48 => Ok(name),
        _ => Err("give 1 to 48 characters"),
    }
}
