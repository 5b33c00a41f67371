//! Where questions are taken in and wait their turn, so that their size and number stay within the limits.

use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::limits;
use super::refusal::Refusal;
use super::reply::{self, Lines, Reply, Ticket};
use crate::run::Options;

pub struct Desk {
    options: Options,
    open: Arc<Semaphore>,
    working: Arc<Semaphore>,
}

impl Desk {
    pub fn new(options: Options) -> Self {
        let [open, working] = [limits::OPEN, limits::WORKING].map(|places| Arc::new(Semaphore::new(places)));
        Self { options, open, working }
    }

    /// The questions that are open, and how many of them have a thread at work.
    pub fn status(&self) -> Value {
        json!({
            "open": limits::OPEN - self.open.available_permits(),
            "working": limits::WORKING - self.working.available_permits(),
        })
    }

    /// Takes a request in. Its body is read only once it has a ticket.
    pub async fn admit(&self, body: Body) -> Result<(Ticket, Bytes), Refusal> {
        let ticket = Arc::clone(&self.open).try_acquire_owned().map_err(|_| Refusal::Busy)?;
        let body = tokio::time::timeout(limits::UPLOAD_TIME, to_bytes(body, limits::REQUEST_BYTES)).await;
        Ok((Arc::new(ticket), body.map_err(|_| Refusal::TooSlow)?.map_err(|_| Refusal::TooLong)?))
    }

    /// Gives `work` a thread when its turn comes, unless the page has hung up by then. Its time runs from there.
    pub fn begin(
        &self,
        ticket: Ticket,
        work: impl FnOnce(&Options, &Reply) -> Result<Value, Refusal> + Send + 'static,
    ) -> Lines {
        let (reply, lines) = reply::channel(ticket);
        let (working, options) =
            (Arc::clone(&self.working), self.options.clone().cancel_flag(Arc::clone(&reply.cancel)));
        tokio::spawn(async move {
            let turn = tokio::select! {
                biased;
                () = reply.abandoned() => return,
                turn = working.acquire_owned() => turn,
            };
            let parts = reply.clone();
            let result = tokio::task::spawn_blocking(move || work(&options.with_clock_started(), &parts)).await;
            drop(turn);
            reply.finish(result.unwrap_or(Err(Refusal::Failed)));
        });
        lines
    }
}
