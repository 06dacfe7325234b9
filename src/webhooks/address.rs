//! Which URLs a webhook may have: none that leads into the operator's own network.
//!
//! The guard is also the client's resolver, so the addresses that it judges are the ones that are
//! connected to, whatever a name gave when the webhook was created.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ipnet::IpNet;
use reqwest::Url;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::Host;

use super::lookups::Lookups;
use crate::error::{Error, Result};

const LONGEST_URL: usize = 2048;
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);

/// What IANA's registries do not list as reachable across the internet, with multicast, and the
/// IPv6 networks that embed an IPv4 address.
static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    let networks = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12
        192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24
        203.0.113.0/24 224.0.0.0/3 ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";
    networks.split_whitespace().flat_map(str::parse).collect()
});

#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "its host is a private, loopback or link-local address, which `TENGEN_WEBHOOK_NETWORKS` does not list"
)]
pub struct Barred;

#[derive(Clone)]
pub struct AddressGuard {
    listed: Arc<[IpNet]>,
    lookups: Lookups,
}

impl AddressGuard {
    pub fn new(listed: &[IpNet]) -> AddressGuard {
        AddressGuard {
            listed: listed.into(),
            lookups: Lookups::new(),
        }
    }

    /// Reads a new webhook's URL. A name that does not resolve yet is let through.
    pub async fn vet(&self, text: &str) -> Result<Url> {
        let invalid = |cause: &dyn std::fmt::Display| Error::invalid("url", cause);
        let url = Url::parse(text).map_err(|cause| {
            invalid(&format!(
                "give a URL such as https://bot.example/tengen ({cause})"
            ))
        })?;
        if url.as_str().len() > LONGEST_URL {
            return Err(Error::too_large("url_bytes", LONGEST_URL).in_field("url"));
        }
        if !["https", "http"].contains(&url.scheme()) {
            return Err(invalid(&"it must begin with https:// or http://"));
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err(invalid(
                &"leave out the name and password: each request is signed instead",
            ));
        }
        self.check_literal(&url).map_err(|cause| invalid(&cause))?;
        if let Some(name) = url.domain()
            && let Ok(Ok(answers)) =
                tokio::time::timeout(LOOKUP_TIMEOUT, self.lookups.addresses(name)).await
        {
            self.admit(answers).map_err(|cause| invalid(&cause))?;
        }
        Ok(url)
    }

    /// Judges a host that is written as an address, which no resolver is asked about.
    pub fn check_literal(&self, url: &Url) -> Result<(), Barred> {
        let address = match url.host() {
            Some(Host::Ipv4(address)) => address.into(),
            Some(Host::Ipv6(address)) => address.into(),
            _ => return Ok(()),
        };
        self.allows(address).then_some(()).ok_or(Barred)
    }

    /// Those of a resolver's answers that may be connected to.
    fn admit(
        &self,
        answers: impl IntoIterator<Item = SocketAddr>,
    ) -> Result<Vec<SocketAddr>, Barred> {
        let allowed: Vec<_> = answers
            .into_iter()
            .filter(|answer| self.allows(answer.ip()))
            .collect();
        (!allowed.is_empty()).then_some(allowed).ok_or(Barred)
    }

    fn allows(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        let is_in = |networks: &[IpNet]| networks.iter().any(|network| network.contains(&address));
        is_in(&self.listed) || !is_in(&NOT_PUBLIC)
    }
}

impl Resolve for AddressGuard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let answers = guard.lookups.addresses(name.as_str()).await?;
            Ok(Box::new(guard.admit(answers)?.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the guard makes of a resolver's answers. Nothing is connected to.
    fn admitted(listed: &[&str], answers: &str) -> Result<String, Barred> {
        let listed: Vec<_> = listed.iter().map(|text| text.parse().unwrap()).collect();
        let answers = answers
            .split(' ')
            .map(|text| SocketAddr::new(text.parse().unwrap(), 0));
        let allowed = AddressGuard::new(&listed).admit(answers)?;
        let allowed: Vec<_> = allowed
            .iter()
            .map(|answer| answer.ip().to_string())
            .collect();
        Ok(allowed.join(" "))
    }

    #[test]
    fn no_private_answer_is_admitted() {
        assert_eq!(NOT_PUBLIC.len(), 21);
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.1 \
            172.31.255.255 192.168.0.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 \
            ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2001::1 2002:a00:1::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
        assert_eq!(admitted(&[], private), Err(Barred));
    }

    #[test]
    fn of_mixed_answers_only_the_public_and_the_listed_are_admitted() {
        let public = "9.255.255.255 11.0.0.0 172.32.0.1 223.255.255.255 2001:200::1 2a00::1";
        assert_eq!(
            admitted(&[], &format!("10.0.0.1 {public} ::1")).unwrap(),
            public
        );
        let answers = "10.1.0.1 10.2.0.1 ::ffff:10.1.0.2 127.0.0.1";
        assert_eq!(
            admitted(&["10.1.0.0/16"], answers).unwrap(),
            "10.1.0.1 ::ffff:10.1.0.2"
        );
    }

    #[test]
    fn an_address_is_judged_however_it_is_spelt() {
        let guard = AddressGuard::new(&[]);
        for host in [
            "127.1",
            "2130706433",
            "0x7f.0.0.1",
            "0177.0.0.1",
            "[::ffff:7f00:1]",
            "１２７.0.0.1",
            "0",
        ] {
            let url = format!("http://{host}/").parse().unwrap();
            assert_eq!(guard.check_literal(&url), Err(Barred), "{host}");
        }
    }
}
