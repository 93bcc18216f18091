use std::fs;
use std::io;
use std::path::PathBuf;

use async_trait::async_trait;

use super::transport::{BAD_SENDER, SendError, Transport};
use crate::private_file;
use crate::store::{Mail, MailContent};

/// Writes each mail to a file in a folder, for a server that has no `--smtp-url`.
pub(super) struct MailFolder {
    folder: PathBuf,
    from: String,
}

impl MailFolder {
    pub(super) fn new(folder: PathBuf, from: String) -> Result<MailFolder, &'static str> {
        if !from.contains('@') || from.contains(char::is_control) {
            return Err(BAD_SENDER);
        }
        Ok(MailFolder { folder, from })
    }
}

#[async_trait]
impl Transport for MailFolder {
    async fn send(&self, id: i64, mail: MailContent) -> Result<(), SendError> {
        let MailContent { recipient, subject, body, .. } = mail;
        let from = &self.from;
        let text = format!(
            "From: {from}\nTo: {recipient}\nSubject: {subject}\n\
             Content-Type: text/plain; charset=utf-8\n\n{body}"
        );
        let folder = self.folder.clone();
        let write = move || -> io::Result<PathBuf> {
            let path = folder.join(format!("{id}.eml"));
            fs::create_dir_all(folder)?;
            private_file::write(&path, text.as_bytes())?;
            Ok(path)
        };
        let written = tokio::task::spawn_blocking(write).await.map_err(io::Error::from).flatten();
        let path = written.map_err(|error| SendError::Temporary(error.to_string()))?;
        tracing::info!(path = %path.display(), "with no --smtp-url, a mail was written to a file");
        Ok(())
    }

    async fn clean_up(&self) {
        let Ok(mut files) = tokio::fs::read_dir(&self.folder).await else { return };
        while let Ok(Some(file)) = files.next_entry().await {
            let written = file.metadata().await.and_then(|about| about.modified());
            if written.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > Mail::KEPT)) {
                tokio::fs::remove_file(file.path()).await.ok();
            }
        }
    }
}
