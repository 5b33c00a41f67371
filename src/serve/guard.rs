//! Who may ask, and what the page may do.
//!
//! Any site that the user has open can send requests to the loopback address, or have its own name resolve
//! to it. So a request must name this server as its `Host`, and must not come from another origin.

use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::{self, HeaderName};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// Only the server's own files run or load, and no text can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(&request, port) { next.run(request).await } else { Refusal::Foreign.into_response() };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn is_own(request: &Request, port: u16) -> bool {
    let values = |name| request.headers().get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default());
    let names_us = |authority: &str| {
        let (name, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && named_port == port.to_string()
    };
    values(header::HOST).count() == 1
        && values(header::HOST).all(names_us)
        && request.uri().authority().is_none_or(|authority| names_us(authority.as_str()))
        && values(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(names_us))
}
