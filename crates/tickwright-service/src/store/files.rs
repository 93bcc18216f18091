use std::path::Path;
use std::time::Duration;

use axum::body::Bytes;
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey};
use object_store::local::LocalFileSystem;
use object_store::path::Path as Key;
use object_store::prefix::PrefixStore;
use object_store::{ClientConfigKey, ObjectStore, ObjectStoreExt, RetryConfig};
use url::Url;

use super::StoreError;
use crate::secret::hash;

/// Files named by their SHA-256, so that storing one twice changes nothing and damage shows.
pub(super) struct Files(Box<dyn ObjectStore>);

#[derive(Clone, Copy)]
pub(super) enum Shelf {
    Replays,
    Viewers,
    Media,
}

impl Files {
    pub(super) fn in_folder(folder: &Path) -> Result<Files, StoreError> {
        Ok(Files(Box::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true))))
    }

    pub(super) fn at(url: &str) -> Result<Files, StoreError> {
        let bad = |why: &str| StoreError::Unusable(format!("--storage-url {why}"));
        match Url::parse(url) {
            Ok(url) if url.scheme() == "s3" && url.has_host() => Files::in_bucket(&url),
            Ok(url) if url.scheme() == "file" => {
                let folder = url.to_file_path().map_err(|()| bad("must be file:///FOLDER"))?;
                std::fs::create_dir_all(&folder)
                    .map_err(|it| bad(&format!("is unusable: {it}")))?;
                Files::in_folder(&folder)
            }
            _ => Err(bad("must be s3://BUCKET/PREFIX or file:///FOLDER")),
        }
    }

    /// Takes its settings from `AWS_*` variables, and then from the URL's query.
    fn in_bucket(url: &Url) -> Result<Files, StoreError> {
        // The defaults retry for three minutes, which neither a request nor `/readyz` can wait for.
        let retry =
            RetryConfig { max_retries: 2, retry_timeout: Duration::from_secs(3), ..<_>::default() };
        let mut builder = AmazonS3Builder::from_env()
            .with_bucket_name(url.host_str().unwrap_or_default())
            .with_config(AmazonS3ConfigKey::Client(ClientConfigKey::Timeout), "10s")
            .with_retry(retry);
        for (key, value) in url.query_pairs() {
            builder = builder.with_config(key.parse()?, value);
        }
        let endpoints = [AmazonS3ConfigKey::Endpoint, AmazonS3ConfigKey::S3Endpoint];
        let is_plain =
            |key| builder.get_config_value(key).is_some_and(|it| it.starts_with("http:"));
        if endpoints.iter().any(is_plain) {
            builder = builder.with_allow_http(true);
        }
        let prefix = Key::from_url_path(url.path()).map_err(object_store::Error::from)?;
        Ok(Files(Box::new(PrefixStore::new(builder.build()?, prefix))))
    }

    /// Stores `bytes` durably, and returns their hash.
    pub(super) async fn put(&self, shelf: Shelf, bytes: Bytes) -> Result<String, StoreError> {
        let hash = hash(&bytes);
        self.0.put(&shelf.key(&hash), bytes.into()).await?;
        Ok(hash)
    }

    pub(super) async fn get(&self, shelf: Shelf, wanted: &str) -> Result<Bytes, StoreError> {
        let key = shelf.key(wanted);
        let bytes = self.0.get(&key).await?.bytes().await?;
        if hash(&bytes) == wanted { Ok(bytes) } else { Err(StoreError::Damaged(key.to_string())) }
    }

    /// It is no error if the file is already gone.
    pub(super) async fn remove(&self, shelf: Shelf, hash: &str) -> Result<(), StoreError> {
        found(self.0.delete(&shelf.key(hash)).await).map(drop)
    }

    pub(super) async fn mark(&self, installation: &str) -> Result<(), StoreError> {
        self.0.put(&mark(installation), Bytes::from(installation.to_owned()).into()).await?;
        Ok(())
    }

    pub(super) async fn is_marked(&self, installation: &str) -> Result<bool, StoreError> {
        found(self.0.head(&mark(installation)).await)
    }
}

impl Shelf {
    fn key(self, hash: &str) -> Key {
        match self {
            // Two digits spread a million replays over folders of a few thousand.
            Shelf::Replays => Key::from_iter([
                "replays",
                hash.get(..2).unwrap_or("00"),
                &format!("{hash}.replay"),
            ]),
            Shelf::Viewers => Key::from_iter(["viewers", hash]),
            Shelf::Media => Key::from_iter(["media", hash]),
        }
    }
}

fn mark(installation: &str) -> Key {
    Key::from_iter(["installations", installation])
}

fn found<T>(result: object_store::Result<T>) -> Result<bool, StoreError> {
    match result {
        Err(object_store::Error::NotFound { .. }) => Ok(false),
        other => Ok(other.map(|_| true)?),
    }
}
