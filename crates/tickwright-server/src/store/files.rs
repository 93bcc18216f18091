//! Files named by their SHA-256, so that storing one twice changes nothing and damage shows.

use std::io;
use std::path::Path;

use bytes::Bytes;
use url::Url;

use super::error::StoreError;
use super::location::Location;
#[cfg(feature = "s3")]
use super::s3::Bucket;
use super::storage::{Folder, Storage};
use crate::model::hash;

/// An installation's replays, archived viewers and uploads.
pub(super) struct Files(Box<dyn Storage>);

/// The folder that a kind of file is kept in.
#[derive(Clone, Copy)]
pub(super) enum Prefix {
    Replays,
    Viewers,
    Media,
}

/// The folder of the files that show whose storage it is.
pub(crate) const MARKS_FOLDER: &str = "installations";

impl Files {
    pub(super) fn in_folder(folder: &Path) -> Result<Files, StoreError> {
        Ok(Files(Box::new(Folder::open(folder)?)))
    }

    pub(super) fn open(location: &Location) -> Result<Files, StoreError> {
        let Some(url) = &location.storage_url else { return Files::in_folder(&location.data) };
        let bad = |why: &str| StoreError::Unusable(format!("--storage-url {why}"));
        match Url::parse(url) {
            #[cfg(feature = "s3")]
            Ok(url) if url.scheme() == "s3" && url.has_host() => {
                Ok(Files(Box::new(Bucket::open(&url, location.ca_pem.as_deref())?)))
            }
            Ok(url) if url.scheme() == "file" => {
                let folder = url.to_file_path().map_err(|()| bad("must be file:///FOLDER"))?;
                let unusable = |error: io::Error| bad(&format!("is unusable: {error}"));
                std::fs::create_dir_all(&folder).map_err(unusable)?;
                Files::in_folder(&folder)
            }
            _ => Err(bad("must be s3://BUCKET/PREFIX or file:///FOLDER")),
        }
    }

    /// Stores `bytes` durably, and returns their hash.
    pub(super) async fn put(&self, prefix: Prefix, bytes: Bytes) -> Result<String, StoreError> {
        let hash = hash(&bytes);
        self.0.put(&prefix.key(&hash)?, bytes).await?;
        Ok(hash)
    }

    /// Gives the file whose hash is `wanted`, checked against that.
    pub(super) async fn get(&self, prefix: Prefix, wanted: &str) -> Result<Bytes, StoreError> {
        let key = prefix.key(wanted)?;
        match self.read(&key).await? {
            Some(bytes) if hash(&bytes) == wanted => Ok(bytes),
            Some(_) => Err(StoreError::Damaged(key)),
            None => Err(StoreError::Missing(key)),
        }
    }

    /// Removes a file, if it is there.
    pub(super) async fn remove(&self, prefix: Prefix, hash: &str) -> Result<(), StoreError> {
        Ok(self.0.delete(&prefix.key(hash)?).await?)
    }

    /// Leaves a file which shows that this storage belongs to `installation`.
    pub(super) async fn mark(&self, installation: &str) -> Result<(), StoreError> {
        let content = Bytes::from(installation.to_owned());
        Ok(self.0.put(&mark_key(installation)?, content).await?)
    }

    pub(super) async fn is_marked(&self, installation: &str) -> Result<bool, StoreError> {
        Ok(self.read(&mark_key(installation)?).await?.is_some())
    }

    /// A bucket that may not be listed refuses a key that it lacks, and does not say that it lacks it.
    async fn read(&self, key: &str) -> io::Result<Option<Bytes>> {
        match self.0.get(key).await {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(None),
            read => read,
        }
    }
}

impl Prefix {
    fn key(self, hash: &str) -> Result<String, StoreError> {
        check_name(hash)?;
        Ok(match self {
            // Two digits spread a million replays over folders of a few thousand.
            Prefix::Replays => format!("replays/{}/{hash}.replay", hash.get(..2).unwrap_or("00")),
            Prefix::Viewers => format!("viewers/{hash}"),
            Prefix::Media => format!("media/{hash}"),
        })
    }
}

fn mark_key(installation: &str) -> Result<String, StoreError> {
    check_name(installation)?;
    Ok(format!("{MARKS_FOLDER}/{installation}"))
}

/// Names come from the database, and a damaged one must not lead out of the storage.
fn check_name(name: &str) -> Result<(), StoreError> {
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(StoreError::Damaged(format!("{name:?}")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_file_is_missing_damaged_or_whole_and_no_name_leads_outside() {
        let data = tempfile::tempdir().unwrap();
        let files = Files::in_folder(data.path()).unwrap();
        let hash = files.put(Prefix::Media, "picture".into()).await.unwrap();
        assert_eq!(files.get(Prefix::Media, &hash).await.unwrap(), "picture");

        std::fs::write(data.path().join("media").join(&hash), "scribble").unwrap();
        assert!(matches!(files.get(Prefix::Media, &hash).await, Err(StoreError::Damaged(_))));
        for _ in 0..2 {
            files.remove(Prefix::Media, &hash).await.unwrap();
        }
        assert!(matches!(files.get(Prefix::Media, &hash).await, Err(StoreError::Missing(_))));

        std::fs::write(data.path().join("secret"), "kept").unwrap();
        assert!(files.remove(Prefix::Media, "../secret").await.is_err());
        assert!(data.path().join("secret").exists());
    }
}
