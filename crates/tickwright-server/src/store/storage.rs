//! Where files' bytes are kept. A folder needs none of the libraries that S3 does.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use bytes::Bytes;
use tokio::task::spawn_blocking;

use crate::model::new_id;

/// Keeps bytes under keys such as `media/HASH`.
#[async_trait]
pub(super) trait Storage: Send + Sync {
    /// Stores `bytes` durably, whole or not at all.
    async fn put(&self, key: &str, bytes: Bytes) -> io::Result<()>;

    /// Gives `None` if nothing has this key.
    async fn get(&self, key: &str) -> io::Result<Option<Bytes>>;

    /// Succeeds too if nothing has this key.
    async fn delete(&self, key: &str) -> io::Result<()>;
}

/// A folder, which several nodes may share.
pub(super) struct Folder(PathBuf);

impl Folder {
    pub(super) fn open(path: &Path) -> io::Result<Folder> {
        path.canonicalize().map(Folder).map_err(|error| at(path, error))
    }
}

#[async_trait]
impl Storage for Folder {
    async fn put(&self, key: &str, bytes: Bytes) -> io::Result<()> {
        let path = self.0.join(key);
        spawn_blocking(move || write_durably(&path, &bytes).map_err(|error| at(&path, error)))
            .await?
    }

    async fn get(&self, key: &str) -> io::Result<Option<Bytes>> {
        let path = self.0.join(key);
        match tokio::fs::read(&path).await {
            Ok(bytes) => Ok(Some(bytes.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(at(&path, error)),
        }
    }

    async fn delete(&self, key: &str) -> io::Result<()> {
        let path = self.0.join(key);
        match tokio::fs::remove_file(&path).await {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(at(&path, error)),
            _ => Ok(()),
        }
    }
}

fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("a key has been joined to a folder");
    create_folder(folder)?;
    // Another node may be writing the same file.
    let draft = folder.join(format!("{}.new", new_id()));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    if let Err(error) = written.and_then(|()| fs::rename(&draft, path)) {
        fs::remove_file(&draft).ok();
        return Err(error);
    }
    sync_folder(folder)
}

/// Creates `folder` and those above it, so that they outlast a power cut.
fn create_folder(folder: &Path) -> io::Result<()> {
    if !folder.is_dir()
        && let Some(parent) = folder.parent()
    {
        create_folder(parent)?;
        fs::create_dir_all(folder)?;
        sync_folder(parent)?;
    }
    Ok(())
}

/// Only Unix can sync a folder's entries.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Adds the path to an error. It comes last, as `/readyz` shows only a message's start.
fn at(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{error}: {}", path.display()))
}
