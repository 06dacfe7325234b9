//! What `sslmode` and `sslrootcert` mean, as libpq has it.

use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

/// The parameters as they were given.
pub(super) struct Wanted {
    pub mode: Option<String>,
    pub roots: Option<String>,
    pub certificate: Option<String>,
    pub key: Option<String>,
    pub home: Option<String>,
}

/// What sqlx is told, for connections that need no [`Verifier`].
pub(super) struct Mode {
    mode: PgSslMode,
    /// The client's certificate and key, in PEM.
    identity: Option<(Vec<u8>, Vec<u8>)>,
}

/// TLS that trusts the given roots and no others.
pub(super) type Verifier = tokio_rustls::TlsConnector;

pub(super) fn choose(wanted: Wanted) -> Result<(Mode, Option<Verifier>), String> {
    use PgSslMode::*;
    let is_system = wanted.roots.as_deref() == Some("system");
    let mode = match &wanted.mode {
        None if is_system => VerifyFull,
        None => Prefer,
        Some(mode) => mode.parse().map_err(
            |_| "sslmode must be disable, allow, prefer, require, verify-ca or verify-full",
        )?,
    };
    if is_system && !matches!(mode, VerifyFull) {
        return Err("sslrootcert=system needs sslmode=verify-full".to_owned());
    }
    let identity = match (&wanted.certificate, &wanted.key) {
        _ if matches!(mode, Disable) => None,
        (Some(chain), Some(key)) => Some((pem("sslcert", chain)?, pem("sslkey", key)?)),
        (None, None) => None,
        _ => return Err("sslcert and sslkey must be given together".to_owned()),
    };
    let usual_roots = wanted.home.map(|home| home + "/.postgresql/root.crt");
    let usual_roots = usual_roots.filter(|file| Path::new(file).exists());
    let (mode, roots) = match (mode, wanted.roots.or(usual_roots)) {
        (Require | VerifyCa | VerifyFull, Some(roots)) => (mode, Some(roots)),
        // sqlx then trusts the public authorities, who will certify anybody under some name.
        (VerifyCa, None) => (VerifyFull, None),
        _ => (mode, None),
    };
    let mode = Mode { mode, identity };
    let verifier = roots.map(|roots| verifier(&roots, &mode)).transpose()?;
    Ok((mode, verifier))
}

impl Mode {
    pub fn apply(&self, options: PgConnectOptions) -> PgConnectOptions {
        match &self.identity {
            Some((chain, key)) => options
                .ssl_client_cert_from_pem(chain)
                .ssl_client_key_from_pem(key),
            None => options,
        }
        .ssl_mode(self.mode)
    }
}

/// A file's contents. sqlx also takes the PEM itself in place of a path.
fn pem(name: &str, value: &str) -> Result<Vec<u8>, String> {
    if value.trim_start().starts_with("-----BEGIN") {
        return Ok(value.into());
    }
    std::fs::read(value).map_err(|cause| format!("cannot read {name} {value}: {cause}"))
}

fn certificates(name: &str, pem: &[u8]) -> Result<Vec<CertificateDer<'static>>, String> {
    let certificates: Result<_, _> = CertificateDer::pem_slice_iter(pem).collect();
    certificates.map_err(|cause| format!("{name} is not PEM: {cause}"))
}

fn verifier(roots: &str, mode: &Mode) -> Result<Verifier, String> {
    let given = match roots {
        "system" => rustls_native_certs::load_native_certs().certs,
        file => certificates("sslrootcert", &pem("sslrootcert", file)?)?,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(given.iter().cloned());
    if roots.is_empty() {
        return Err("sslrootcert holds no certificate in PEM".to_owned());
    }
    #[allow(deprecated, reason = "ring has no post-quantum key exchange")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let check = Check {
        given,
        roots,
        checks_name: matches!(mode.mode, PgSslMode::VerifyFull),
        algorithms: provider.signature_verification_algorithms,
    };
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|cause| cause.to_string())?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(check));
    let config = match &mode.identity {
        None => config.with_no_client_auth(),
        Some((chain, key)) => {
            let key = PrivateKeyDer::from_pem_slice(key);
            let key = key.map_err(|cause| format!("sslkey is no key in PEM: {cause}"))?;
            let config = config.with_client_auth_cert(certificates("sslcert", chain)?, key);
            config.map_err(|cause| format!("sslcert and sslkey cannot be used: {cause}"))?
        }
    };
    Ok(Arc::new(config).into())
}

#[derive(Debug)]
struct Check {
    given: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Check {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let parsed = ParsedCertificate::try_from(certificate)?;
        let (roots, algorithms) = (&self.roots, self.algorithms.all);
        let chained = verify_server_cert_signed_by_trust_anchor(
            &parsed,
            roots,
            intermediates,
            now,
            algorithms,
        );
        match chained {
            // `openssl req -x509` marks a self-signed certificate as an authority, which rustls
            // will not have as a server's own. libpq takes it if it is among the roots.
            Err(rustls::Error::InvalidCertificate(rustls::CertificateError::Other(_)))
                if self.given.contains(certificate) => {}
            chained => chained?,
        }
        if self.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
