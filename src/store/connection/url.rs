//! Reading a database's URL as libpq does. sqlx reads what is left for each single host.

use std::collections::BTreeMap;
use std::time::Duration;

use percent_encoding::percent_decode_str;

use super::location::{Host, Location};
use super::tls;

/// A parameter of libpq, its variable, and the values that ask for nothing that is missing here.
/// Ignoring any other value would give less safety than the operator believes there is.
const UNSUPPORTED: [(&str, &str, &[&str]); 10] = [
    (
        "channel_binding",
        "PGCHANNELBINDING",
        &["prefer", "disable"],
    ),
    ("gssencmode", "PGGSSENCMODE", &["prefer", "disable"]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("requiressl", "PGREQUIRESSL", &["0"]),
    ("sslcertmode", "PGSSLCERTMODE", &["allow"]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
    ("sslpassword", "", &[]),
    (
        "ssl_min_protocol_version",
        "PGSSLMINPROTOCOLVERSION",
        &["TLSv1", "TLSv1.1", "TLSv1.2"],
    ),
];

/// A URL's query, with the environment behind it.
struct Parameters<E> {
    given: BTreeMap<String, String>,
    environment: E,
}

impl<E: Fn(&str) -> Option<String>> Parameters<E> {
    fn take(&mut self, name: &str, variable: &str) -> Option<String> {
        let value = self.given.remove(name);
        let value = value.or_else(|| (self.environment)(variable));
        value.filter(|value| !value.is_empty())
    }

    /// A parameter that the URL's authority may also give, with one item for each host.
    fn take_list(&mut self, name: &str, variable: &str, in_authority: Vec<String>) -> Vec<String> {
        if !self.given.contains_key(name) && in_authority != [""] {
            return in_authority;
        }
        let list = self.take(name, variable).unwrap_or_default();
        list.split(',').map(str::to_owned).collect()
    }
}

impl Location {
    pub fn parse(url: &str) -> Result<Location, String> {
        parse(url, |variable| std::env::var(variable).ok())
    }
}

fn parse(url: &str, environment: impl Fn(&str) -> Option<String>) -> Result<Location, String> {
    let rest = url.strip_prefix("postgres://");
    let rest = rest.or_else(|| url.strip_prefix("postgresql://"));
    let rest = rest.ok_or("it must begin with postgres://")?;
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (user, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));

    let given = form_urlencoded::parse(query.as_bytes());
    let given = given.map(|(name, value)| (libpq_name(&name).to_owned(), value.into_owned()));
    let mut parameters = Parameters {
        given: given.collect(),
        environment,
    };
    refuse_unsupported(&mut parameters)?;
    let connect_timeout = parameters.take("connect_timeout", "PGCONNECT_TIMEOUT");
    let connect_timeout = connect_timeout.map(|seconds| seconds.parse::<i32>());
    let connect_timeout = connect_timeout.transpose();
    let connect_timeout = connect_timeout.map_err(|_| "connect_timeout must be whole seconds")?;
    let (mode, verifier) = tls::choose(tls::Wanted {
        mode: parameters.take("sslmode", "PGSSLMODE"),
        roots: parameters.take("sslrootcert", "PGSSLROOTCERT"),
        certificate: parameters.take("sslcert", "PGSSLCERT"),
        key: parameters.take("sslkey", "PGSSLKEY"),
        home: (parameters.environment)("HOME"),
    })?;

    let (names, ports) = hosts.split(',').map(name_and_port).unzip();
    let names = parameters.take_list("host", "PGHOST", names);
    let ports = parameters.take_list("port", "PGPORT", ports);
    let addresses = parameters.take_list("hostaddr", "PGHOSTADDR", vec![String::new()]);
    let count = names.len().max(addresses.len());
    let fits = |list: &[String]| list.len() == count || list == [""];
    if !fits(&names) || !fits(&addresses) || !(fits(&ports) || ports.len() == 1) {
        return Err("host, hostaddr and port must list the same number of servers".to_owned());
    }
    let host = |index: usize| {
        let [name, port, address] =
            [&names, &ports, &addresses].map(|list| list.get(index).unwrap_or(&list[0]));
        if !port.is_empty() && port.parse::<u16>().is_err() {
            // It is not quoted, as it may be the rest of a password.
            return Err("a port is no number: percent-encode a password's / and ?".to_owned());
        }
        let name = if name.is_empty() { address } else { name };
        let own = [("host", name), ("port", port)];
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(&parameters.given);
        query.extend_pairs(own.iter().filter(|(_, value)| !value.is_empty()));
        // A URL with a user needs a host, which the query then replaces.
        let authority = match user {
            "" => String::new(),
            user => format!("{user}@localhost"),
        };
        let url = format!("postgres://{authority}/{path}?{}", query.finish());
        let options = url.parse().map_err(|error: sqlx::Error| error.to_string());
        let address = (!address.is_empty()).then(|| address.parse()).transpose();
        Ok(Host {
            options: mode.apply(options?),
            address: address.map_err(|_| "hostaddr is no IP address")?,
        })
    };
    let hosts = (0..count).map(host).collect::<Result<_, String>>()?;
    // To libpq, zero or less means no limit.
    let seconds = connect_timeout.filter(|&seconds| seconds > 0);
    let connect_timeout = seconds.map(|seconds| Duration::from_secs(seconds as u64));
    Ok(Location::new(hosts, verifier, connect_timeout))
}

fn refuse_unsupported(
    parameters: &mut Parameters<impl Fn(&str) -> Option<String>>,
) -> Result<(), String> {
    for (name, variable, harmless) in UNSUPPORTED {
        let value = parameters.take(name, variable);
        if value.is_some_and(|value| !harmless.contains(&value.as_str())) {
            return Err(format!(
                "Tengen cannot honour `{name}`: remove it, and use sslmode=verify-full to make sure of the server"
            ));
        }
    }
    let wanted = parameters.take("target_session_attrs", "PGTARGETSESSIONATTRS");
    match wanted.as_deref() {
        None | Some("any" | "read-write" | "primary") => Ok(()),
        Some(_) => Err("Tengen writes, so target_session_attrs must be read-write".to_owned()),
    }
}

/// sqlx has spellings of its own.
fn libpq_name(name: &str) -> &str {
    match name {
        "ssl-mode" => "sslmode",
        "ssl-root-cert" | "ssl-ca" => "sslrootcert",
        "ssl-cert" => "sslcert",
        "ssl-key" => "sslkey",
        name => name,
    }
}

fn name_and_port(host: &str) -> (String, String) {
    // An IPv6 address has colons of its own, within brackets.
    let name_end = host
        .find(']')
        .filter(|_| host.starts_with('['))
        .unwrap_or(0);
    let (name, port) = match host[name_end..].find(':') {
        Some(colon) => (&host[..name_end + colon], &host[name_end + colon + 1..]),
        None => (host, ""),
    };
    let name = percent_decode_str(name).decode_utf8_lossy();
    (name.into_owned(), port.to_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(url: &str, variables: &[(&str, &str)]) -> Result<String, String> {
        let environment = |name: &str| {
            let found = variables.iter().find(|(each, _)| *each == name);
            found.map(|(_, value)| value.to_string())
        };
        parse(url, environment).map(|location| location.describe())
    }

    #[test]
    fn hosts_and_ports_pair_up_as_in_libpq() {
        for (url, hosts) in [
            ("postgres://me:p%40,ss@a:1,b:2/games", "a:1,b:2/games"),
            ("postgresql://me@a:1,[::1]:2/games", "a:1,[::1]:2/games"),
            ("postgres://me@/games?host=a,b&port=7", "a:7,b:7/games"),
            ("postgres:///games?host=a,b&port=1,2", "a:1,b:2/games"),
            ("postgres://me@a:1/games?host=/run", "/run:1/games"),
            ("postgres://me@%2Frun:1,b:2/games", "/run:1,b:2/games"),
            ("postgres://me@:1?hostaddr=127.0.0.2", "127.0.0.2:1/me"),
        ] {
            assert_eq!(read(url, &[]).as_deref(), Ok(hosts), "{url}");
        }
        let variables = [("PGHOST", "a,b"), ("PGPORT", "1,2")];
        assert_eq!(read("postgres:///x", &variables).unwrap(), "a:1,b:2/x");
    }

    #[test]
    fn what_cannot_be_honoured_is_refused_by_name() {
        for (query, named) in [
            ("channel_binding=require", "channel_binding"),
            ("sslcrl=revoked.pem", "sslcrl"),
            ("target_session_attrs=standby", "target_session_attrs"),
            ("host=a,b&port=1,2,3", "same number"),
            ("sslmode=verify", "sslmode"),
            ("sslmode=require&sslrootcert=system", "verify-full"),
            ("sslmode=require&sslrootcert=/no/such.pem", "/no/such.pem"),
            ("connect_timeout=soon", "connect_timeout"),
        ] {
            let refusal = read(&format!("postgres://a/x?{query}"), &[]).unwrap_err();
            assert!(refusal.contains(named), "{refusal}");
        }
        assert!(read("postgres://a/x", &[("PGCHANNELBINDING", "require")]).is_err());
        assert!(read("postgres://a/x?channel_binding=prefer", &[]).is_ok());
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(13),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_password_shows_in_a_description_or_a_refusal(tail in "[a-c@:/?,#%=&\\[\\]]{0,6}") {
            let said = read(&format!("postgres://me:hunter2{tail}@a:1/games"), &[]);
            prop_assert!(!said.unwrap_or_else(|refusal| refusal).contains("hunter2"));
        }
    }
}
