use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tickwright_net::Journal;

use super::{JournalDamage, JournalFileError, JournalStore, decode_journal, encode_journal};

/// A larger journal is opened for appending, so that its rooms need not wait for it to be written
/// afresh.
const QUICKLY_WRITTEN_BYTES: usize = 1 << 20;

/// A journal's place on disk.
#[derive(Debug)]
pub struct JournalFile {
    path: PathBuf,
    file: Option<Arc<File>>,
}

impl JournalFile {
    /// Reads the journal at `path`; an empty one if there is none. If it is torn or damaged, that is
    /// logged, and the file as it was found is kept beside it.
    ///
    /// # Errors
    /// If the file cannot be read, or [`decode_journal`] refuses it. It is then left as it is.
    pub fn open(path: &Path) -> Result<(Journal, JournalFile), JournalFileError> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        let (journal, damage) = decode_journal(&bytes)?;
        damage.log();
        let is_whole = damage == JournalDamage::default();
        if !is_whole {
            let copy =
                path.with_extension(if damage.skipped_bytes > 0 { "damaged" } else { "torn" });
            if fs::copy(path, &copy).is_ok() {
                tracing::info!(path = %copy.display(), "the journal as it was found is kept");
            }
        }
        let is_of_this_version = bytes.starts_with(&encode_journal([]));
        let file = (is_whole && is_of_this_version && bytes.len() > QUICKLY_WRITTEN_BYTES)
            .then(|| File::options().append(true).open(path));
        let file = file.and_then(Result::ok).map(Arc::new);
        Ok((journal, JournalFile { path: path.into(), file }))
    }

    fn replace_by(&self, draft: &Path, bytes: &[u8]) -> io::Result<File> {
        let mut options = File::options();
        // It holds the seeds of running matches, which are secrets in some games.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create(true).truncate(true).open(draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(draft, &self.path)?;
        #[cfg(unix)]
        {
            // The new name lasts through a power cut only once its folder is synced.
            let folder = self.path.parent().filter(|folder| *folder != Path::new(""));
            File::open(folder.unwrap_or(Path::new(".")))?.sync_all()?;
        }
        Ok(file)
    }
}

impl JournalStore for JournalFile {
    fn append(&mut self, frame: &[u8]) -> io::Result<()> {
        self.file.as_deref().ok_or(ErrorKind::NotFound)?.write_all(frame)
    }

    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let draft = self.path.with_extension("new");
        // On a full disk, half a draft would only take the room that is left.
        let file = self.replace_by(&draft, bytes).inspect_err(|_| drop(fs::remove_file(&draft)))?;
        self.file = Some(Arc::new(file));
        Ok(())
    }

    fn file(&self) -> Option<Arc<File>> {
        self.file.clone()
    }
}
