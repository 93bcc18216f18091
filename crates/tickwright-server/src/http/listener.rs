//! The accept loop. The engine runs its own so that an upgraded connection is still a plain TCP
//! stream, which a shard can take.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tower_service::Service;

/// Every client of a restarted server comes back within moments.
const ACCEPT_BACKLOG: u32 = 4096;
/// HTTP connections at once. More wait in the kernel's queue; upgraded sockets do not count.
const MAX_CONNECTIONS: usize = 4096;
/// For a request's head to arrive, and so also for a connection to sit idle.
const HEAD_TIME_LIMIT: Duration = Duration::from_secs(10);
/// After this long a connection is given no further request.
const LIFETIME: Duration = Duration::from_secs(60);
/// How long a connection's last answer may take, so a client that never reads cannot keep its place.
const LAST_ANSWER: Duration = Duration::from_secs(120);
const MAX_HEAD_BYTES: usize = 16 << 10;
/// Accepting fails when file descriptors run out, and would at once fail again.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(250);

/// Listens on `address`, and gives the address that was bound, which tells the port.
pub(crate) fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let another program take the port too.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let bound = socket.local_addr()?;
    Ok((socket.listen(ACCEPT_BACKLOG)?, bound))
}

/// Serves `router` until this future is dropped, which ends its connections too.
pub(crate) async fn serve(listener: TcpListener, router: Router) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut connections = JoinSet::new();
    loop {
        let accept = async {
            let permit = permits.clone().acquire_owned().await;
            (permit, listener.accept().await)
        };
        let (permit, accepted) = tokio::select! {
            accepted = accept => accepted,
            Some(_) = connections.join_next() => continue,
        };
        match accepted {
            Ok((stream, address)) => {
                let router = router.clone();
                connections.spawn(async move {
                    serve_connection(stream, address, router).await;
                    drop(permit);
                });
            }
            Err(error) => {
                tracing::warn!(%error, "a connection could not be accepted");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

async fn serve_connection(stream: TcpStream, address: SocketAddr, router: Router) {
    // Failing to turn Nagle off means the client has gone, which serving it will find too.
    stream.set_nodelay(true).ok();
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(address));
        router.clone().call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME_LIMIT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());
    let mut served = timeout(LIFETIME, &mut connection).await;
    if served.is_err() {
        connection.as_mut().graceful_shutdown();
        served = timeout(LAST_ANSWER, connection).await;
    }
    if let Ok(Err(error)) = served {
        tracing::trace!(%error, %address, "an HTTP connection failed");
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn a_client_that_never_reads_its_answer_is_dropped() {
        const LENGTH: usize = 64 << 20;
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        tokio::spawn(serve(listener, Router::new().route("/", get(async || vec![0u8; LENGTH]))));
        client.write_all(b"GET / HTTP/1.1\r\nhost: game\r\n\r\n").await.unwrap();
        client.read_u8().await.unwrap();

        tokio::time::pause();
        tokio::time::sleep(LIFETIME + LAST_ANSWER + Duration::from_secs(1)).await;
        tokio::time::resume();
        let received = tokio::io::copy(&mut client, &mut tokio::io::sink()).await.unwrap();
        assert!(received < LENGTH as u64, "the whole answer was kept for it");
    }
}
