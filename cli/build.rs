//! Gathers the exercises that ship with the site, so that `grade` knows them by their addresses.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "../static/exercises";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut exercises = BTreeMap::new();
    for entry in fs::read_dir(FOLDER)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".toml")) {
            let exercise: serde_json::Value = toml::from_str(&fs::read_to_string(&path)?)?;
            exercises.insert(name.to_owned(), exercise);
        }
    }
    let file = Path::new(&env::var("OUT_DIR")?).join("exercises.json");
    Ok(fs::write(file, serde_json::to_string(&exercises)?)?)
}
