//! Accepts the server's connections. This module calls hyper directly, because `axum::serve` has no timeout for a
//! request's headers.

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::limits;

/// Accepts connections until the Tokio runtime shuts down, and serves each connection in a separate task.
pub async fn accept_all(mut listener: TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits::UPLOAD_TIME);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // A response is streamed in short parts. Turn off Nagle's algorithm, which would hold such parts back.
        _ = stream.set_nodelay(true);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())));
    }
}
