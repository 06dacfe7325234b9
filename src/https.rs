//! Calling other people's servers.

use reqwest::{Client, ClientBuilder};

/// A minimal system may have no certificate authorities, so Mozilla's are added to its own.
pub fn client_builder() -> ClientBuilder {
    let mut roots = rustls::RootCertStore::from_iter(webpki_roots::TLS_SERVER_ROOTS.to_vec());
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "the process has installed its provider")]
    let tls = rustls::ClientConfig::builder().with_root_certificates(roots);
    Client::builder()
        .tls_backend_preconfigured(tls.with_no_client_auth())
        .user_agent(concat!("tengen/", env!("CARGO_PKG_VERSION")))
}
