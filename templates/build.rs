//! Embeds every template under `text/`, named by its path without the extension.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=text");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("text");
    let mut entries = Vec::new();
    for file in templates_in(&root)? {
        let stem = file.strip_prefix(&root)?.with_extension("");
        let name = stem.to_string_lossy().replace('\\', "/");
        let path = format!("/text/{name}.j2");
        entries.push(format!(
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})))"
        ));
    }
    entries.sort();
    let list = format!("&[{}]", entries.join(",\n"));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), list)?)
}

fn templates_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(templates_in(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "j2") {
            found.push(path);
        }
    }
    Ok(found)
}
