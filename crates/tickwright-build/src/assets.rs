//! Writes the table of embedded files that a game's server includes.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::files::{self, Files};

const TABLE: &str = "tickwright_assets.rs";
const FOLDER: &str = "tickwright_assets";

/// Below this, a response fits one packet either way.
const MIN_GZIP_BYTES: usize = 1024;

/// Writes the table, and its own copy of each file: the cache may change before rustc reads them.
///
/// The table is one expression. Each row has an asset's path, its bytes, its gzip where that is
/// worthwhile, and its hash. `reloader` is an expression too, for what serves the page instead.
pub(crate) fn write(assets: &Files, reloader: Option<&str>, out_dir: &Path) -> Result<()> {
    files::remove(&out_dir.join(FOLDER))?;
    let embed = |name: &str, bytes: &[u8]| {
        files::write(&out_dir.join(FOLDER).join(name), bytes)?;
        anyhow::Ok(format!("include_bytes!(\"{FOLDER}/{name}\")"))
    };
    let mut rows = String::new();
    for (path, bytes) in assets.iter() {
        let hash = files::hash([bytes]);
        let plain = embed(&hash, bytes)?;
        let zipped = match gzip(bytes)? {
            Some(zipped) => format!("Some({} as &[u8])", embed(&format!("{hash}.gz"), &zipped)?),
            None => "None".into(),
        };
        rows += &format!("    ({path:?}, {plain} as &[u8], {zipped}, {hash:?}),\n");
    }
    let mut table = format!("Assets::embedded(&[\n{rows}])\n");
    if let Some(reloader) = reloader {
        table += &format!(".with_live_page({{ static PAGE: Reloader = {reloader}; &PAGE }})\n");
    }
    files::write(&out_dir.join(TABLE), table.as_bytes())
}

/// The gzip of `bytes`, if it saves a tenth or more.
fn gzip(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    if bytes.len() < MIN_GZIP_BYTES {
        return Ok(None);
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(Some(encoder.finish()?).filter(|zipped| zipped.len() <= bytes.len() / 10 * 9))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_shrinks_is_zipped() {
        let text = "tick ".repeat(1000);
        let zipped = gzip(text.as_bytes()).unwrap().unwrap();
        let unzipped = std::io::read_to_string(flate2::read::GzDecoder::new(&zipped[..]));
        assert_eq!(unzipped.unwrap(), text);

        let noise = (0..500).flat_map(|seed| xxhash_rust::xxh64::xxh64(b"", seed).to_le_bytes());
        assert_eq!(gzip(&noise.collect::<Vec<u8>>()).unwrap(), None);
        assert_eq!(gzip(&[0; 100]).unwrap(), None);
    }

    #[test]
    fn the_table_quotes_paths_and_points_at_the_bytes() {
        let (out_dir, mut assets) = (tempfile::tempdir().unwrap(), Files::default());
        assets.insert("a \"b\".txt".into(), b"text".to_vec());
        write(&assets, None, out_dir.path()).unwrap();

        let hash = files::hash([&b"text"[..]]);
        let file = format!("{FOLDER}/{hash}");
        let row = format!(r#"("a \"b\".txt", include_bytes!("{file}") as &[u8], None, "{hash}"),"#);
        let table = std::fs::read_to_string(out_dir.path().join(TABLE)).unwrap();
        assert_eq!(table.lines().nth(1).map(str::trim), Some(row.as_str()));
        assert_eq!(files::read(&out_dir.path().join(file)).unwrap(), b"text");
    }
}
