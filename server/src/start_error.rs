//! What can keep a server from starting.

use std::{io, net::SocketAddr, path::PathBuf};

use korok_shared::files::FileError;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Another program has the port.
    #[error("UDP port {0} is already in use; stop the other server, or pick a port with --bind.")]
    PortInUse(u16),
    /// The address is not this machine's, or may not be used.
    #[error("Could not listen on {0} ({1}); give an address of this machine with --bind.")]
    Listen(SocketAddr, io::Error),
    /// Another server has the data folder.
    #[error(
        "Another server is using {}; stop it, or give this one its own folder with --data.",
        .0.display()
    )]
    FolderInUse(PathBuf),
    /// The data folder is a file.
    #[error("{} is a file; give a folder with --data.", .0.display())]
    NotAFolder(PathBuf),
    /// The address for metrics is taken, or is not this machine's.
    #[error("Could not serve metrics on {0} ({1}); give another address with --metrics.")]
    Metrics(SocketAddr, io::Error),
    /// Something in the data folder is damaged, too new, or unreadable.
    #[error(transparent)]
    Data(#[from] FileError),
    /// The address for the page is taken, or is not this machine's.
    #[error("Could not serve the page on {0} ({1}); give another address with --web.")]
    Web(SocketAddr, io::Error),
    /// The page's folder is missing, unreadable or too large.
    #[error("Could not read the page in {} ({}); give its folder with --web-root.", .0.display(), .1)]
    WebRoot(PathBuf, io::Error),
    /// The server's certificate was replaced by one whose key is not ECDSA P-384.
    #[error("Browsers cannot use this server's key; move certificate.toml away to get a new one.")]
    KeyNotForBrowsers,
    /// The server could not begin to use a relay.
    #[error("This server cannot use a relay ({0}); start it without --relay.")]
    Relay(io::Error),
}

impl StartError {
    pub(crate) fn from_listening(address: SocketAddr, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::AddrInUse => Self::PortInUse(address.port()),
            _ => Self::Listen(address, error),
        }
    }
}
