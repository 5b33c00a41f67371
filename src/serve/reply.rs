//! Streams an answer to the web page as lines of JSON: any number of partial results `{"part": …}`, and then one
//! `{"answer": …}` or `{"error": "…"}`. A worker computes the answer, and passes the lines to the HTTP connection
//! through a channel.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_core::Stream;
use serde_json::Value;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::refusal::Refusal;

pub fn json(text: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, "application/json")], text.into()).into_response()
}

/// Each request in progress holds a semaphore permit, so the number of such requests is limited. Both ends of the
/// channel share the permit. It is released only when the worker and the connection have both dropped their ends.
pub type Permit = Arc<OwnedSemaphorePermit>;

/// The sending end of the channel, to which the worker writes. The channel is unbounded so that the worker never waits
/// for the page. The handler of each request must therefore limit how much it writes.
#[derive(Clone)]
pub struct Reply {
    sender: UnboundedSender<String>,
    /// Set when the page has closed the connection.
    pub cancel: Arc<AtomicBool>,
    _permit: Permit,
}

/// The receiving end of the channel, from which the connection reads. Dropping this end cancels the work.
pub struct Lines {
    receiver: UnboundedReceiver<String>,
    cancel: Arc<AtomicBool>,
    _permit: Permit,
}

pub fn channel(permit: Permit) -> (Reply, Lines) {
    let ((sender, receiver), cancel) = (unbounded_channel(), Arc::default());
    let reply = Reply { sender, cancel: Arc::clone(&cancel), _permit: Arc::clone(&permit) };
    (reply, Lines { receiver, cancel, _permit: permit })
}

impl Reply {
    pub fn part(&self, part: &Value) {
        self.send("part", part);
    }

    pub fn finish(self, result: Result<Value, Refusal>) {
        match result {
            Ok(answer) => self.send("answer", &answer),
            Err(refusal) => self.send("error", &refusal.to_string().into()),
        }
    }

    /// Waits until the page has closed the connection.
    pub async fn abandoned(&self) {
        self.sender.closed().await;
    }

    fn send(&self, kind: &str, value: &Value) {
        _ = self.sender.send(format!("{{\"{kind}\":{value}}}\n"));
    }
}

impl Stream for Lines {
    type Item = Result<String, Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.receiver.poll_recv(context).map(|line| line.map(Ok))
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl IntoResponse for Lines {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(self)).into_response()
    }
}
