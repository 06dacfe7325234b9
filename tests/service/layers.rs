//! Who may import whom, as `docs/architecture.md` draws it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Each module of the service, and the modules that it may name. All of those stand above it, so
/// there is no circle.
const LAYERS: &[(&str, &str)] = &[
    ("lifecycle", ""),
    ("crosstable", "lifecycle"),
    ("wire", ""),
    ("transcode", ""),
    ("https", ""),
    ("error", "lifecycle"),
    ("caller", "lifecycle"),
    ("config", "lifecycle"),
    ("tasks", ""),
    ("telemetry", "config"),
    ("store", "caller crosstable error lifecycle"),
    ("local_db", "config https store"),
    ("database", "config local_db store"),
    ("accounts", "caller config error https lifecycle store"),
    ("quotas", "caller config error lifecycle store wire"),
    ("jobs", "error store tasks"),
    ("outside", "error lifecycle tasks"),
    ("search", "caller error lifecycle outside quotas"),
    ("watch", "caller error lifecycle quotas store"),
    (
        "games",
        "caller config error jobs lifecycle outside quotas search store tasks watch",
    ),
    (
        "reviews",
        "caller error games jobs lifecycle outside quotas search store tasks",
    ),
    ("matching", "error games lifecycle quotas store tasks"),
    (
        "tournaments",
        "caller crosstable error games jobs lifecycle quotas store tasks",
    ),
    ("removals", "error games jobs lifecycle store tasks"),
    (
        "feed",
        "caller error jobs lifecycle quotas store tasks watch",
    ),
    (
        "webhooks",
        "caller error feed https jobs lifecycle store tasks watch",
    ),
    (
        "api",
        "accounts caller crosstable error feed games lifecycle matching outside quotas removals \
         reviews search store tournaments transcode watch webhooks wire",
    ),
    ("gateway", "error transcode wire"),
    ("server", "api config error gateway quotas telemetry wire"),
    (
        "app",
        "accounts api config database error feed games matching outside quotas removals reviews \
         search server store tasks tournaments watch webhooks",
    ),
    (
        "cli",
        "accounts api app caller config database gateway outside telemetry",
    ),
    (
        "testing",
        "app caller config database games lifecycle store tasks",
    ),
    ("lib", ""),
    ("main", ""),
];

/// What only some modules, or only one file, may name.
const CONFINED: &[(&str, &str)] = &[
    ("sqlx::", "store"),
    ("sqlx::query(", "store/sql"),
    ("sqlx::query_", "store/sql"),
    ("axum::", "app gateway server"),
    ("pb::", "api"),
    ("tengen_engine::", "api cli outside search"),
    ("tengen_records::", "api wire"),
];

const IMPURE: [&str; 6] = [
    "tokio::",
    "tonic::",
    "SystemTime",
    "Instant::",
    "rand::random",
    "rand::rng(",
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries
            .flat_map(|entry| files(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

/// Each source file's path within `src` with no extension, and its text without its unit tests.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_rust = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "rs");
    let read = |file: PathBuf| {
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        (name, code.to_owned())
    };
    let files = files(root.clone()).into_iter();
    files.filter(is_rust).map(read).collect()
}

fn first_word(text: &str) -> &str {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().unwrap()
}

/// The other modules that a module's files name.
fn imports(sources: &[(PathBuf, String)], module: &str) -> BTreeSet<String> {
    let own = sources.iter().filter(|(file, _)| file.starts_with(module));
    let paths = own.flat_map(|(_, code)| code.split("crate::").skip(1));
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').collect(),
        None => vec![path],
    });
    let names = names.map(|name| first_word(name.trim()).to_owned());
    names.filter(|name| name != module).collect()
}

#[test]
fn every_module_has_a_layer_and_a_place_in_the_docs() {
    let sources = sources();
    let modules = sources
        .iter()
        .map(|(file, _)| first_word(file.to_str().unwrap()));
    let listed: BTreeSet<_> = LAYERS.iter().map(|&(module, _)| module).collect();
    assert_eq!(modules.collect::<BTreeSet<_>>(), listed);
    let page = include_str!("../../docs/architecture.md");
    for module in listed.difference(&["lib", "main"].into()) {
        let names = [format!("`src/{module}`"), format!("{module}.rs`")];
        assert!(names.iter().any(|name| page.contains(name)), "{module}");
    }
}

#[test]
fn no_module_reaches_past_its_layer() {
    let sources = sources();
    assert!(imports(&sources, "games").contains("store"));
    for (place, &(module, allowed)) in LAYERS.iter().enumerate() {
        let allowed: Vec<_> = allowed.split_whitespace().collect();
        for name in &allowed {
            let is_above = LAYERS[..place].iter().any(|(above, _)| above == name);
            assert!(is_above, "{name} does not stand above {module}");
        }
        for name in imports(&sources, module) {
            assert!(allowed.contains(&&*name), "{module} names crate::{name}");
        }
    }
}

#[test]
fn sql_and_the_wire_stay_in_their_modules_and_the_lifecycle_is_pure() {
    let sources = sources();
    for (name, places) in CONFINED {
        let is_named = |code: &str| {
            let mut starts = [" ", "(", "<"].iter();
            starts.any(|before| code.contains(&format!("{before}{name}")))
        };
        let files = sources.iter().filter(|(_, code)| is_named(code));
        assert!(files.clone().count() > 0, "nothing names {name}");
        for (file, _) in files {
            let is_allowed = places.split(' ').any(|place| file.starts_with(place));
            assert!(is_allowed, "{file:?} names {name}");
        }
    }
    for (file, code) in &sources {
        let is_pure = !IMPURE.iter().any(|word| code.contains(word));
        let must_be = file.starts_with("lifecycle") || file.starts_with("crosstable");
        assert!(is_pure || !must_be, "{file:?}");
    }
}
