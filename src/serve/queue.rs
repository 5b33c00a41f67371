//! Admission control for requests from the browser page. This module limits the size and the number of requests, and
//! makes each request wait until a thread is free.

use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::limits;
use super::refusal::Refusal;
use super::reply::{self, Lines, Permit, Reply};
use crate::run::Options;

/// The queue of requests. A request is *open* from its admission until its answer has been sent. An open request is
/// *working* while it has a thread.
pub struct RequestQueue {
    options: Options,
    open: Arc<Semaphore>,
    working: Arc<Semaphore>,
}

impl RequestQueue {
    pub fn new(options: Options) -> Self {
        let [open, working] = [limits::OPEN, limits::WORKING].map(|places| Arc::new(Semaphore::new(places)));
        Self { options, open, working }
    }

    /// The number of open requests and the number of working requests.
    pub fn status(&self) -> Value {
        json!({
            "open": limits::OPEN - self.open.available_permits(),
            "working": limits::WORKING - self.working.available_permits(),
        })
    }

    /// Admits a request and reads its body. The number of open requests is limited, and the returned permit reserves
    /// one place among them. The body is read only after admission, so the limit also bounds the number of bodies in
    /// memory.
    pub async fn admit(&self, body: Body) -> Result<(Permit, Bytes), Refusal> {
        let permit = Arc::clone(&self.open).try_acquire_owned().map_err(|_| Refusal::Busy)?;
        let body = tokio::time::timeout(limits::UPLOAD_TIME, to_bytes(body, limits::REQUEST_BYTES)).await;
        Ok((Arc::new(permit), body.map_err(|_| Refusal::TooSlow)?.map_err(|_| Refusal::TooLong)?))
    }

    /// Queues `work` to run on a thread, and returns the stream that will carry its answer. If the page closes the
    /// connection while the work is still queued, the work is skipped. Time in the queue does not count towards the
    /// work's time limit.
    pub fn begin(
        &self,
        permit: Permit,
        work: impl FnOnce(&Options, &Reply) -> Result<Value, Refusal> + Send + 'static,
    ) -> Lines {
        let (reply, lines) = reply::channel(permit);
        let (working, options) =
            (Arc::clone(&self.working), self.options.clone().cancel_flag(Arc::clone(&reply.cancel)));
        tokio::spawn(async move {
            let thread = tokio::select! {
                biased;
                () = reply.abandoned() => return,
                thread = working.acquire_owned() => thread,
            };
            let parts = reply.clone();
            let result = tokio::task::spawn_blocking(move || work(&options.with_clock_started(), &parts)).await;
            drop(thread);
            reply.finish(result.unwrap_or(Err(Refusal::Failed)));
        });
        lines
    }
}
