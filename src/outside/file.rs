//! The operator's file of engines.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use tengen_rules::{go, gomoku};

use super::Use;
use super::process::Program;
use super::repertoire::{KOS, Repertoire, SCORINGS};
use crate::lifecycle::{BUILT_IN_ENGINE, is_engine_name};

/// All that an engine gets of the replica's environment.
const INHERITED: [&str; 5] = ["PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    Katago,
    Gtp,
    Gomocup,
}

/// One table of the file, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    protocol: Protocol,
    command: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    #[serde(default)]
    default_for: Vec<Use>,
    processes: Option<u32>,
    start_ms: Option<u32>,
    grace_ms: Option<u32>,
    sizes: Option<Vec<u8>>,
    variants: Option<Vec<gomoku::Variant>>,
    swap2: Option<bool>,
    scoring: Option<Vec<go::Scoring>>,
    ko: Option<Vec<go::Ko>>,
    allow_suicide: Option<bool>,
    review_ms: Option<u32>,
    review_visits: Option<u32>,
}

/// One engine's table, checked, and with its defaults.
#[derive(Clone)]
pub struct Settings {
    pub name: String,
    pub protocol: Protocol,
    pub program: Program,
    pub default_for: Vec<Use>,
    pub processes: usize,
    /// How long a new process may take to be ready.
    pub start: Duration,
    /// How far a search may overrun before it counts as hung.
    pub grace: Duration,
    pub repertoire: Repertoire,
    /// Whether the file gives its sizes, so that the engine need not be asked about each at start.
    pub lists_sizes: bool,
    pub speaks_swap2: bool,
    /// A review leaves a position at whichever of these two comes first.
    pub review_time: Duration,
    pub review_visits: u32,
}

impl Protocol {
    pub fn uses(self) -> &'static [Use] {
        match self {
            Protocol::Katago => &Use::ALL,
            Protocol::Gtp | Protocol::Gomocup => &[Use::Play],
        }
    }

    pub fn plays_go(self) -> bool {
        self != Protocol::Gomocup
    }
}

/// The engines of a file, by name.
pub fn read(path: &Path) -> Result<Vec<Settings>> {
    let read = || {
        let path = std::path::absolute(path)?;
        let folder = path.parent().context("it is in no folder")?;
        parse(&std::fs::read_to_string(&path)?, folder)
    };
    read().with_context(|| format!("TENGEN_ENGINES: cannot use {}", path.display()))
}

fn parse(text: &str, folder: &Path) -> Result<Vec<Settings>> {
    let mut engines: Vec<Settings> = Vec::new();
    for (name, table) in toml::from_str::<BTreeMap<String, Table>>(text)? {
        let engine = table.settings(&name, folder);
        let engine = engine.with_context(|| format!("in [{name}]"))?;
        let is_rival = |other: &&Settings| {
            other.protocol.plays_go() == engine.protocol.plays_go()
                && (other.default_for.iter()).any(|each| engine.default_for.contains(each))
        };
        if let Some(Settings { name: other, .. }) = engines.iter().find(is_rival) {
            bail!("[{other}] and [{name}] have the same use in `default_for`: keep it in one");
        }
        engines.push(engine);
    }
    Ok(engines)
}

impl Table {
    fn settings(self, name: &str, folder: &Path) -> Result<Settings> {
        ensure!(
            name != BUILT_IN_ENGINE,
            "that is the built-in engine's name"
        );
        ensure!(
            is_engine_name(name),
            "a name has 1 to 32 ASCII letters, digits, `-` and `_`"
        );
        self.check_protocol()?;
        let span = |key, given, usual| {
            let millis = within(key, given, 1..=600_000)?.unwrap_or(usual);
            anyhow::Ok(Duration::from_millis(millis.into()))
        };
        // Loading a network is slow.
        let usual_start = match self.protocol {
            Protocol::Katago => 120_000,
            Protocol::Gtp | Protocol::Gomocup => 30_000,
        };
        Ok(Settings {
            name: name.to_owned(),
            protocol: self.protocol,
            program: self.program(folder)?,
            processes: within("processes", self.processes, 1..=64)?.unwrap_or(2) as usize,
            start: span("start_ms", self.start_ms, usual_start)?,
            grace: span("grace_ms", self.grace_ms, 10_000)?,
            repertoire: self.repertoire()?,
            lists_sizes: self.sizes.is_some(),
            speaks_swap2: self.swap2 == Some(true),
            review_time: span("review_ms", self.review_ms, 2000)?,
            review_visits: within("review_visits", self.review_visits, 2..=1_000_000)?
                .unwrap_or(500),
            default_for: self.default_for,
        })
    }

    /// Refuses what this protocol would ignore.
    fn check_protocol(&self) -> Result<()> {
        use Protocol::{Gomocup, Gtp, Katago};
        let keys: [(_, _, &[_]); 7] = [
            ("variants", self.variants.is_some(), &[Gomocup]),
            ("swap2", self.swap2.is_some(), &[Gomocup]),
            ("scoring", self.scoring.is_some(), &[Gtp, Katago]),
            ("ko", self.ko.is_some(), &[Gtp, Katago]),
            (
                "allow_suicide",
                self.allow_suicide.is_some(),
                &[Gtp, Katago],
            ),
            ("review_ms", self.review_ms.is_some(), &[Katago]),
            ("review_visits", self.review_visits.is_some(), &[Katago]),
        ];
        for (key, is_given, protocols) in keys {
            ensure!(
                !is_given || protocols.contains(&self.protocol),
                "`{key}` does not go with this `protocol`"
            );
        }
        ensure!(
            (self.default_for.iter()).all(|each| self.protocol.uses().contains(each)),
            "`default_for`: an engine of this `protocol` can only \"play\""
        );
        Ok(())
    }

    fn program(&self, folder: &Path) -> Result<Program> {
        let (program, arguments) = self.command.split_first().context("`command` is empty")?;
        let inherited = INHERITED.map(|name| Some((name.to_owned(), std::env::var_os(name)?)));
        let own = (self.env.iter()).map(|(name, value)| (name.clone(), OsString::from(value)));
        let environment: BTreeMap<_, _> = inherited.into_iter().flatten().chain(own).collect();
        let path = which::which_in(program, environment.get("PATH"), folder).map_err(|_| {
            anyhow!(
                "`command`: {program:?} is no program that can be run. Give a name on PATH or a \
                 path such as \"./engine\", and then each argument as an item of its own"
            )
        })?;
        Ok(Program {
            path,
            arguments: arguments.to_vec(),
            environment,
            folder: folder.to_owned(),
        })
    }

    fn repertoire(&self) -> Result<Repertoire> {
        let all_sizes = match self.protocol.plays_go() {
            true => go::Rules::SIZES,
            false => gomoku::Rules::SIZES,
        };
        let mut sizes = list("sizes", &self.sizes, &Vec::from_iter(all_sizes.clone()))?;
        for &size in &sizes {
            within("sizes", Some(size), all_sizes.clone())?;
        }
        sizes.sort_unstable();
        sizes.dedup();
        if !self.protocol.plays_go() {
            let variants = list("variants", &self.variants, &gomoku::Variant::ALL)?;
            return Ok(Repertoire::Gomoku { sizes, variants });
        }
        let is_katago = self.protocol == Protocol::Katago;
        Ok(Repertoire::Go {
            sizes,
            scorings: list("scoring", &self.scoring, &SCORINGS)?,
            kos: list("ko", &self.ko, &KOS)?,
            allows_suicide: self.allow_suicide.unwrap_or(is_katago),
            most_komi: match is_katago {
                true => super::katago::MOST_KOMI,
                false => f64::INFINITY,
            },
        })
    }
}

fn within<T>(key: &str, given: Option<T>, range: RangeInclusive<T>) -> Result<Option<T>>
where
    T: PartialOrd + std::fmt::Display,
{
    let (least, most) = (range.start(), range.end());
    let fits = given.as_ref().is_none_or(|given| range.contains(given));
    ensure!(fits, "`{key}`: give {least} to {most}");
    Ok(given)
}

fn list<T: Clone>(key: &str, given: &Option<Vec<T>>, all: &[T]) -> Result<Vec<T>> {
    let items = given.as_deref().unwrap_or(all);
    ensure!(!items.is_empty(), "`{key}` is empty: leave it out for all");
    Ok(items.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    const GTP: &str = "[one]\nprotocol = 'gtp'\ncommand = ['cat', '-u']\n";

    fn parsed(text: &str) -> Result<Vec<Settings>> {
        parse(text, Path::new("/"))
    }

    #[test]
    fn a_file_from_a_windows_editor_reads_the_same() {
        let engines = parsed(&format!("\u{feff}{}", GTP.replace('\n', "\r\n"))).unwrap();
        assert_eq!(engines[0].name, "one");
        assert_eq!(engines[0].program.arguments, ["-u"]);
    }

    #[test]
    fn each_fault_is_named() {
        let with = |more: &str| format!("{GTP}{more}");
        let default = with("default_for = ['play']\n");
        for (text, cause) in [
            ("[one\n".to_owned(), "line 1"),
            (GTP.replace("gtp", "uci"), "`uci`"),
            (GTP.replace("one", "tengen"), "built-in"),
            (GTP.replace("one", "'o ne'"), "in [o ne]: a name"),
            (GTP.replace("'cat', '-u'", ""), "`command` is empty"),
            (GTP.replace("', '", " "), "\"cat -u\" is no program"),
            (GTP.replace("['cat', '-u']", "'cat'"), "sequence"),
            (with("proceses = 2"), "`proceses`"),
            (with("processes = 0"), "`processes`: give 1 to 64"),
            (with("sizes = [21]"), "`sizes`: give 5 to 19"),
            (with("ko = []"), "`ko` is empty"),
            (with("swap2 = true"), "`swap2` does not go"),
            (with("default_for = ['review']"), "can only \"play\""),
            (default.replace("one", "two") + &default, "[one] and [two]"),
        ] {
            let error = format!("{:#}", parsed(&text).err().expect(&text));
            assert!(error.contains(cause), "no {cause} in {error}");
        }
    }
}
