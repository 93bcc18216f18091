use bytes::Bytes;

use super::inspect::inspect;
use crate::background;
use crate::model::{Error, hash};
use crate::store::{AuditEntry, MediaFile, Store};

const MAX_ASSETS: usize = 200;
const MAX_NAME_BYTES: usize = 64;

/// Checks the name that a file is to have, which can be done before the file is read.
pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if name.len() > MAX_NAME_BYTES || !name.bytes().all(is_plain) {
        let rule = format!(
            "an asset's name is up to {MAX_NAME_BYTES} lower-case letters, digits and hyphens"
        );
        return Err(Error::invalid(rule));
    }
    Ok(())
}

/// Checks `file`, and stores it under `name` in place of any other.
pub(crate) async fn upload(
    store: &Store,
    name: &str,
    file: Bytes,
    audit: AuditEntry<'_>,
) -> Result<MediaFile, Error> {
    let others = store.media().await?.iter().filter(|other| other.name != name).count();
    if others >= MAX_ASSETS {
        return Err(Error::conflict(format!("a game may have {MAX_ASSETS} assets")));
    }
    let copy = file.clone();
    let inspected = background::run(move || inspect(&copy)).await;
    let (extension, size) = inspected.ok_or_else(|| Error::invalid("the file is damaged"))??;
    let (width, height) = size.unzip();
    let media = MediaFile {
        name: name.into(),
        hash: hash(&file),
        extension: extension.into(),
        bytes: file.len() as u32,
        width,
        height,
    };
    store.put_media(&media, file, audit).await?;
    Ok(media)
}
