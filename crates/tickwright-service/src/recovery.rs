//! Taking the data folder, and bringing back the rooms that its journal holds.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use tickwright_core::Game;
use tickwright_net::{MatchId, SavedMatch};

use crate::ServeError;
use crate::rooms::Label;
use crate::service::Service;
use crate::store::StoreError;

/// Makes the folder if need be, and locks it until the file returned is dropped or the process ends.
pub(crate) fn lock_data(data: &Path) -> Result<File, ServeError> {
    let unusable = |error: std::io::Error| ServeError::Data(data.into(), error.to_string());
    fs::create_dir_all(data).map_err(unusable)?;
    let lock =
        File::options().append(true).create(true).open(data.join("lock")).map_err(unusable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(ServeError::DataInUse(data.into())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}

/// Makes a write past the process's file-size limit an error, as on a full disk, and not its end.
#[cfg(unix)]
pub(crate) fn survive_file_size_limit() {
    use tokio::signal::unix::{SignalKind, signal};
    // The handler outlasts the stream.
    if let Err(error) = signal(SignalKind::from_raw(libc::SIGXFSZ)) {
        tracing::warn!(%error, "a file-size limit would stop the server");
    }
}

pub(crate) async fn restore_rooms<G: Game>(
    service: &Service<G>,
    saved: Vec<SavedMatch>,
) -> Result<(), StoreError> {
    let (mut restored, mut abandoned) = (0, 0);
    for saved in saved {
        let id = saved.id();
        // While the journal could not be written, the database may have got ahead of it. Playing on
        // would then give a second result the id of one that is final.
        let next_to_end =
            MatchId { number: id.number.saturating_add(saved.has_ended().into()), ..id };
        if service.store.find_match(next_to_end).await?.is_some() {
            service.host.discard(&saved);
            continue;
        }
        let label = Label::parse(saved.label());
        let kept_open = label.kept_open;
        service.directory.insert(id.room, label);
        match service.host.restore(&saved, kept_open).await {
            Ok(handle) => {
                service.directory.place(handle);
                restored += 1;
            }
            Err(error) => {
                tracing::warn!(%id, %error, "a room cannot be rebuilt; a match running in it is no contest");
                service.directory.remove(id.room);
                service.host.abandon(&saved);
                abandoned += 1;
            }
        }
    }
    if restored + abandoned > 0 {
        tracing::info!(restored, abandoned, "rooms recovered from the journal");
    }
    Ok(())
}
