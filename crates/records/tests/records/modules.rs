//! The crate's top-level modules depend on each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each module, and the other modules that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first segment of every path that follows `prefix`, with `{a::B, c}` giving `a` and `c`.
fn names_after(prefix: &str, source: &str) -> Vec<String> {
    let first_word = |text: &str| {
        let mut words = text
            .trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        words.next().unwrap_or_default().to_owned()
    };
    let mut names = Vec::new();
    for path in source.split(prefix).skip(1) {
        names.push(first_word(path));
        let mut depth = 0;
        for (offset, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[offset + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// What a file or folder, `depth` modules below the crate's root, names from that root.
fn root_names(path: &Path, depth: usize) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        return entries
            .flat_map(|entry| root_names(&entry, depth + usize::from(!entry.ends_with("mod.rs"))))
            .collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let prefixes = ["crate::", &"super::".repeat(depth)];
    prefixes.map(|prefix| names_after(prefix, code)).concat()
}

fn imports() -> Imports {
    let mut imports = Imports::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        let others = root_names(&path, 1)
            .into_iter()
            .filter(|name| name != module);
        imports.entry(module.to_owned()).or_default().extend(others);
    }
    imports.remove("lib");
    imports
}

/// The modules that are in a cycle, or import one that is.
fn cyclic(mut imports: Imports) -> Vec<String> {
    loop {
        let left: Vec<String> = imports.keys().cloned().collect();
        imports.retain(|_, used| used.iter().any(|module| left.contains(module)));
        if imports.len() == left.len() {
            return left;
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_cycle() {
    let imports = imports();
    for (module, used) in &imports {
        for name in used {
            // A re-export from `lib.rs` would hide which module is meant.
            assert!(
                imports.contains_key(name),
                "{module} must import {name} from its module"
            );
        }
    }
    assert_eq!(cyclic(imports), [""; 0]);
}

#[test]
fn a_reader_that_imports_the_importer_is_a_cycle() {
    for reader in ["csv", "move_list", "psq", "rif", "servers", "sgf"] {
        let mut imports = imports();
        let used = imports.get_mut(reader).unwrap();
        assert!(
            used.contains("draft"),
            "the imports of {reader} were not found"
        );
        used.extend(names_after(
            "crate::",
            "use crate::{text::{a, b}, import::Hints};",
        ));
        assert!(cyclic(imports).iter().any(|module| module == reader));
    }
}
