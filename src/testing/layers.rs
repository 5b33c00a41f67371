//! The folders of `src` use each other in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// A file without its comments and its tests. Nothing, if its folder declares it for tests only.
fn product_code(file: &Path) -> String {
    let declared = format!("#[cfg(test)]\nmod {};", file.file_stem().unwrap().display());
    if fs::read_to_string(file.with_file_name("mod.rs")).is_ok_and(|folder| folder.contains(&declared)) {
        return String::new();
    }
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    let (src, lib) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), include_str!("../lib.rs"));
    let order: Vec<&str> = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut checked = 0;
    for (place, module) in order.iter().enumerate().filter(|(_, module)| **module != "testing") {
        for file in files(&src.join(module)) {
            for path in product_code(&file).split("crate::").skip(1) {
                let named = if path.starts_with('{') { path.split('}').next() } else { path.split([':', ';']).next() };
                for used in named.unwrap().split(['{', ',', ' ']).filter(|name| !name.is_empty()) {
                    assert!(order[..=place].contains(&used), "{} uses {used}", file.display());
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 100);
}
