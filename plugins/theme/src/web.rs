//! Downloads, each capped in size and time. Nothing else in the plugin touches the network.

use std::sync::Arc;
use std::time::Duration;

use encoding_rs::Encoding;
use ludogen_sdk::{Result, error, fail};
use ureq::http::Uri;
use ureq::tls::TlsConfig;

pub struct Web {
    pub timeout: Duration,
    user_agent: String,
}

pub struct HttpReply {
    pub status: u16,
    /// The seconds that the server asks a client to wait.
    pub retry_after: Option<u64>,
    /// The `charset` of its content type.
    pub encoding: Option<&'static Encoding>,
    pub body: Vec<u8>,
}

pub fn is_url(place: &str) -> bool {
    let scheme = place
        .split_once("://")
        .map(|(scheme, _)| scheme.to_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

impl Web {
    /// `contact` is how a site's operators can reach the user, or empty.
    pub fn new(timeout: Duration, contact: &str) -> Result<Self> {
        let mut user_agent = concat!("Ludogen/", env!("CARGO_PKG_VERSION")).to_owned();
        if !contact.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            fail!(
                BadValue,
                "`contact` goes in an HTTP header, so it must be printable ASCII, such as an email address or a URL"
            );
        } else if !contact.is_empty() {
            let escaped = contact
                .replace('\\', r"\\")
                .replace('(', r"\(")
                .replace(')', r"\)");
            user_agent += &format!(" ({escaped})");
        }
        Ok(Self {
            timeout,
            user_agent,
        })
    }

    /// Any reply of at most so many MiB. A secure address is never redirected to a plain one.
    pub fn get(&self, url: &str, query: &[(&str, &str)], mebibytes: u64) -> Result<HttpReply> {
        let failed = |cause: ureq::Error| match cause {
            ureq::Error::Timeout(_) => error!(NoFile, "it took over {:?}", self.timeout),
            ureq::Error::BodyExceedsLimit(_) => error!(TooLarge, "it is over {mebibytes} MiB"),
            other => error!(NoFile, "{other}"),
        };
        let Some(uri) = url.parse::<Uri>().ok().filter(|_| is_url(url)) else {
            fail!(BadValue, "it is not an http or https address");
        };
        // The other provider, which has post-quantum ciphers, takes minutes to build.
        #[allow(deprecated)]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let mut config = ureq::Agent::config_builder()
            .tls_config(
                TlsConfig::builder()
                    .unversioned_rustls_crypto_provider(crypto)
                    .build(),
            )
            .user_agent(&self.user_agent)
            .timeout_global(Some(self.timeout))
            .https_only(uri.scheme_str() == Some("https"))
            .max_redirects(5)
            .http_status_as_error(false);
        // A proxy's loopback is not ours.
        if matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            config = config.proxy(None);
        }
        let request = config
            .build()
            .new_agent()
            .get(uri)
            .query_pairs(query.iter().copied());
        let mut reply = request.call().map_err(failed)?;
        let wait = reply.headers().get("retry-after");
        Ok(HttpReply {
            status: reply.status().as_u16(),
            retry_after: wait.and_then(|wait| wait.to_str().ok()?.parse().ok()),
            encoding: (reply.body().charset())
                .and_then(|label| Encoding::for_label(label.trim_matches('"').as_bytes())),
            body: reply
                .body_mut()
                .with_config()
                .limit(mebibytes << 20)
                .read_to_vec()
                .map_err(failed)?,
        })
    }

    /// A reply that succeeded. An error names the address.
    pub fn download(&self, url: &str, mebibytes: u64) -> Result<HttpReply> {
        let reply = self
            .get(url, &[], mebibytes)
            .and_then(|reply| match reply.status {
                200 => Ok(reply),
                status => fail!(NoFile, "the server answered with status {status}"),
            });
        reply.map_err(|error| error.within(format_args!("{url:.160}")))
    }
}
