use std::path::Path;

use axum::body::Bytes;
use object_store::local::LocalFileSystem;
use object_store::path::Path as Key;
use object_store::{ObjectStore, ObjectStoreExt};
use sha2::{Digest, Sha256};

use super::StoreError;

/// Files named by their SHA-256, so that storing one twice changes nothing and damage shows.
pub(super) struct Files(Box<dyn ObjectStore>);

#[derive(Clone, Copy)]
pub(super) enum Shelf {
    Replays,
    Viewers,
}

impl Files {
    pub(super) fn in_folder(folder: &Path) -> Result<Files, StoreError> {
        Ok(Files(Box::new(LocalFileSystem::new_with_prefix(folder)?.with_fsync(true))))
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
        }
    }
}

fn hash(bytes: &[u8]) -> String {
    crate::ticket::hex(&Sha256::digest(bytes))
}
