//! Tests that the modules have no cyclic dependencies. A top-level module is allowed to use only the modules declared
//! before it in `lib.rs`. The files within a folder must not depend on each other in a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module's path from the root of the crate.
type Module = Vec<String>;

/// Reads the module at `path` and all its submodules into `modules`. Comments and tests are left out.
fn read(path: PathBuf, module: Module, modules: &mut BTreeMap<Module, String>) {
    let file =
        [path.with_extension("rs"), path.join("mod.rs"), path.join("lib.rs")].into_iter().find(|file| file.exists());
    let text = fs::read_to_string(file.unwrap()).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let lines: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    for pair in [&[""], &lines[..]].concat().windows(2).filter(|pair| pair[0] != "#[cfg(test)]") {
        if let Some(child) =
            pair[1].strip_suffix(';').and_then(|line| line.trim_start_matches("pub ").strip_prefix("mod "))
        {
            read(path.join(child), [&module[..], &[child.into()]].concat(), modules);
        }
    }
    modules.insert(module, lines.join("\n"));
}

fn modules() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    read(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut modules);
    modules
}

/// Parses the path at the start of `text`. A braced list is expanded, so `a::{b, c}` gives `a::b` and `a::c`.
fn paths(text: &str) -> Vec<Module> {
    let (stem, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(text.len()));
    let stem: Module = stem.split("::").filter(|word| !word.is_empty()).map(String::from).collect();
    match rest.strip_prefix('{').and_then(|rest| rest.split('}').next()) {
        Some(list) => {
            list.split(',').flat_map(|name| paths(name.trim())).map(|name| [stem.clone(), name].concat()).collect()
        }
        None => vec![stem],
    }
}

/// Returns the module that defines the item named by `path`, following imports and re-exports. `at` is the module in
/// which `path` is written.
fn resolve(mut at: Module, path: &[String], modules: &BTreeMap<Module, String>) -> Module {
    for name in path {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            _ if modules.contains_key(&child) => at = child,
            _ => {
                let mut imports = modules[&at].split("use ").skip(1).flat_map(paths);
                let import = imports.find(|import| import.len() > 1 && import.last() == Some(name));
                return import.map_or(at.clone(), |import| resolve(at, &import, modules));
            }
        }
    }
    at
}

/// The dependencies between sibling modules. A pair (A, B) means that A or one of its submodules uses B.
fn uses() -> BTreeSet<(Module, Module)> {
    let (modules, mut uses) = (modules(), BTreeSet::new());
    for (module, code) in &modules {
        let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(start, _)| start);
        for path in starts.filter(|&start| !code[..start].ends_with(':')).flat_map(|start| paths(&code[start..])) {
            let used = resolve(module.clone(), &path, &modules);
            if let Some(fork) = module.iter().zip(&used).position(|(a, b)| a != b) {
                uses.insert((module[..=fork].to_vec(), used[..=fork].to_vec()));
            }
        }
    }
    uses
}

#[test]
fn each_part_uses_only_those_above_it() {
    let position = |part: &Module| include_str!("../lib.rs").find(&format!("\nmod {};", part[0])).unwrap();
    let parts: Vec<_> = uses().into_iter().filter(|(user, _)| user.len() == 1).collect();
    assert!(parts.len() > 50);
    parts.iter().for_each(|(user, used)| assert!(position(used) < position(user), "{user:?} uses {used:?}"));
}

/// This test ignores each folder's `mod.rs`, which both calls the other files and holds definitions that they use.
#[test]
fn no_files_of_a_folder_use_each_other_in_a_circle() {
    let mut uses = uses();
    assert!(uses.iter().filter(|(user, _)| user.len() > 1).count() > 100);
    // The dependencies are the edges of a directed graph. An edge from a source or to a sink lies on no cycle, so
    // remove such edges repeatedly. If any edge remains, the graph has a cycle.
    loop {
        let before = uses.clone();
        uses.retain(|(user, used)| {
            before.iter().any(|other| other.0 == *used) && before.iter().any(|other| other.1 == *user)
        });
        if uses.len() == before.len() {
            break;
        }
    }
    let circles: Vec<String> =
        uses.iter().map(|(user, used)| format!("{} uses {}", user.join("/"), used.join("/"))).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}
