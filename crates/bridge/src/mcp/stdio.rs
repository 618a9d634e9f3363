//! The standard input and output through which an MCP client talks to this server.
//!
//! `rmcp` waits on pipes directly, but hands every other kind of stream to a second thread. A client that is written
//! for Node gives its servers sockets, and the two hand-overs would add a twentieth to a short call.

use rmcp::transport::io::stdio_pipes;
use tokio::io::{AsyncRead, AsyncWrite};

#[cfg(unix)]
pub fn open() -> (impl AsyncRead + Unpin, impl AsyncWrite + Unpin) {
    use tokio_util::either::Either::{Left, Right};

    let (input, output) = stdio_pipes();
    (
        as_socket(std::io::stdin()).map_or(Left(input), Right),
        as_socket(std::io::stdout()).map_or(Left(output), Right),
    )
}

#[cfg(windows)]
pub fn open() -> (impl AsyncRead + Unpin, impl AsyncWrite + Unpin) {
    stdio_pipes()
}

/// Fails unless `stream` is a local socket.
#[cfg(unix)]
fn as_socket(stream: impl std::os::fd::AsFd) -> std::io::Result<tokio::net::UnixStream> {
    let socket = std::os::unix::net::UnixStream::from(stream.as_fd().try_clone_to_owned()?);
    // Only a socket has an address.
    socket.local_addr()?;
    socket.set_nonblocking(true)?;
    tokio::net::UnixStream::from_std(socket)
}
