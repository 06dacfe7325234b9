//! Who may import whom, as `docs/architecture.md` draws it.

use std::path::{Path, PathBuf};

/// Each module of the service, and the modules that it may name.
const LAYERS: &[(&str, &[&str])] = &[
    ("game", &[]),
    ("wire", &[]),
    ("error", &["game"]),
    ("caller", &["game"]),
    ("config", &["game"]),
    ("telemetry", &["config"]),
    ("store", &["caller", "error", "game"]),
    ("local_db", &["config", "store"]),
    ("accounts", &["caller", "config", "error", "game", "store"]),
    (
        "quotas",
        &["caller", "config", "error", "game", "store", "wire"],
    ),
    (
        "play",
        &["caller", "config", "error", "game", "quotas", "store"],
    ),
    (
        "api",
        &[
            "accounts", "caller", "error", "game", "play", "quotas", "store", "wire",
        ],
    ),
    ("gateway", &["error", "wire"]),
    (
        "server",
        &[
            "api",
            "config",
            "error",
            "gateway",
            "quotas",
            "telemetry",
            "wire",
        ],
    ),
];

/// Each crate that only some modules may name.
const CONFINED: &[(&str, &[&str])] = &[
    ("sqlx", &["store"]),
    ("axum", &["gateway", "server"]),
    ("tengen_engine", &["api", "play"]),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_module_reaches_past_its_layer() {
    for (module, allowed) in LAYERS {
        for file in sources(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(module),
        ) {
            let source = std::fs::read_to_string(&file).unwrap();
            for rest in source.split("crate::").skip(1) {
                let named = rest
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
                    .unwrap();
                assert!(
                    named == *module || allowed.contains(&named),
                    "{file:?} names crate::{named}"
                );
            }
            for (name, _) in CONFINED
                .iter()
                .filter(|(_, modules)| !modules.contains(module))
            {
                assert!(
                    ![" ", "(", "<"]
                        .iter()
                        .any(|before| source.contains(&format!("{before}{name}::"))),
                    "{file:?} names {name}"
                );
            }
            let impure = [
                "tokio::",
                "tonic::",
                "SystemTime",
                "Instant::",
                "rand::random",
                "rand::rng",
            ];
            assert!(
                *module != "game" || !impure.iter().any(|word| source.contains(word)),
                "{file:?} is not pure"
            );
        }
    }
}
