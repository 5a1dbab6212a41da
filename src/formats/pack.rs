//! `.mcpack`: a behaviour pack around one structure. Opening such a file installs it in Bedrock.

use std::{
    io::{Cursor, Write},
    path::Path,
};

use itertools::Itertools;
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{error::Result, name::Name};

pub const EXTENSION: &str = "mcpack";
const NAMESPACE: &str = "tickloom";

/// The game's command that places the structure of the pack written to a path, if that is a pack.
pub fn load_command(path: &Path) -> Option<String> {
    let command = format!("/structure load {NAMESPACE}:{} ~ ~ ~", structure_name(path));
    Name::of(path).is(EXTENSION).then_some(command)
}

/// The file's name in the letters that a command takes without quotes.
fn structure_name(path: &Path) -> String {
    let stem = Name::of(path).stem.to_ascii_lowercase();
    let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric());
    match words.filter(|word| !word.is_empty()).join("_") {
        name if name.is_empty() => "build".to_owned(),
        name => name,
    }
}

pub fn write(structure: &[u8], path: &Path, out: &mut dyn Write) -> Result<()> {
    // The game refuses to import a pack whose id it has already seen.
    let new_id = || {
        let random = uuid::Builder::from_random_bytes(fastrand::u128(..).to_le_bytes());
        random.into_uuid().to_string()
    };
    let manifest = json!({
        "format_version": 2,
        "header": {
            "name": Name::of(path).stem,
            "description": load_command(path),
            "uuid": new_id(),
            "version": [1, 0, 0],
            "min_engine_version": [1, 21, 60],
        },
        "modules": [{"type": "data", "uuid": new_id(), "version": [1, 0, 0]}],
    });
    let mut pack = ZipWriter::new(Cursor::new(Vec::new()));
    pack.start_file("manifest.json", SimpleFileOptions::default())?;
    write!(pack, "{manifest:#}")?;
    let name = format!(
        "structures/{NAMESPACE}/{}.mcstructure",
        structure_name(path)
    );
    pack.start_file(name, SimpleFileOptions::default())?;
    pack.write_all(structure)?;
    Ok(out.write_all(pack.finish()?.get_ref())?)
}
