//! Refuses HTTP requests that come from other web sites. Also adds response headers that restrict what our page may do.
//!
//! Any site that is open in the user's browser can send requests to the loopback address. So if a request has an
//! `Origin` header, the server requires that header to match the `Host` header.
//!
//! A site can also make its own host name resolve to the loopback address (DNS rebinding), and the two headers then
//! match. So the server also requires `Host` to be `localhost` or a loopback address. Any port is accepted, because the
//! browser might reach the server through a tunnel that listens on a different port.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// The content security policy. It stops the page from loading files from other servers. It also forbids scripts to
/// turn strings into HTML, for example through `innerHTML`.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = if is_own(&request) { next.run(request).await } else { Refusal::Foreign.into_response() };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn is_own(request: &Request) -> bool {
    let values = |name| request.headers().get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default());
    let [host] = values(header::HOST).collect::<Vec<_>>()[..] else { return false };
    let is_host = |authority: &str| authority.eq_ignore_ascii_case(host);
    is_loopback(host)
        && request.uri().authority().is_none_or(|authority| is_host(authority.as_str()))
        && values(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_host))
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
        !host.contains('@') && (is_address || name.eq_ignore_ascii_case("localhost"))
    })
}
