//! The server behind the browser page. It serves the files in the folder `page`. It also answers the page's *questions*
//! (requests about a board) by calling the library.
//!
//! The server keeps no state between requests, so each question includes its board. The server works on a question only
//! while the question's HTTP connection is open. So the page can cancel a question by closing that connection. If the
//! user closes the page, all its questions are cancelled.

mod assets;
mod catalogue;
mod connection;
mod queue;
mod guard;
mod limits;
mod numbering;
mod questions;
mod reading;
mod refusal;
mod reply;
mod sketch;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};

pub use reading::Shelf;
pub use sketch::Sketch;

use crate::run::Options;
use questions::Request;
use queue::RequestQueue;
use refusal::Refusal;

/// How often [`Server::run`] checks its `stop` flag. With a shorter interval the server would stop sooner, but would
/// wake more often while idle.
const TICK: Duration = Duration::from_millis(50);

/// A server that is bound to a port of the loopback address. Incoming connections wait until [`Self::run`] is called.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Binds to `port`, or to any free port if that is 0.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until `stop` is set. `shelf` holds the boards that the page offers when it is first opened. `options`
    /// configures the solver for every question. The work on a question is abandoned after `timeout`.
    pub fn run(self, shelf: Shelf, options: Options, timeout: Duration, stop: &AtomicBool) -> io::Result<()> {
        let catalogue = Bytes::from(catalogue::catalogue(&shelf, timeout).to_string());
        let router = Router::new()
            .route("/api/catalogue", get(async || reply::json(catalogue)))
            .route(
                "/api/status",
                get(async |State(queue): State<Arc<RequestQueue>>| reply::json(queue.status().to_string())),
            )
            .route("/api/ask", post(ask))
            .route("/api/read", post(read))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn(guard::guard))
            .with_state(Arc::new(RequestQueue::new(options.timeout(timeout))));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let result = runtime.block_on(async {
            tokio::spawn(connection::accept_all(tokio::net::TcpListener::from_std(self.listener)?, router));
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(TICK).await;
            }
            Ok(())
        });
        runtime.shutdown_background();
        result
    }
}

async fn ask(State(queue): State<Arc<RequestQueue>>, body: Body) -> Result<Response, Refusal> {
    let (permit, body) = queue.admit(body).await?;
    let request: Request = serde_json::from_slice(&body).map_err(Refusal::malformed)?;
    Ok(queue.begin(permit, move |options, reply| request.answer(options, reply)).into_response())
}

/// Parses boards for the page. The request's body holds the text or file to parse. The URL's query string holds the
/// options for reading it, such as the format.
async fn read(
    State(queue): State<Arc<RequestQueue>>,
    spelling: Result<Query<reading::Spelling>, QueryRejection>,
    body: Body,
) -> Result<Response, Refusal> {
    let (permit, body) = queue.admit(body).await?;
    let Query(spelling) = spelling.map_err(Refusal::malformed)?;
    Ok(queue.begin(permit, move |options, _| Ok(spelling.read(&body, options)?.to_json())).into_response())
}
