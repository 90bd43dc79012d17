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
}

impl StartError {
    pub(crate) fn from_listening(address: SocketAddr, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::AddrInUse => Self::PortInUse(address.port()),
            _ => Self::Listen(address, error),
        }
    }
}
