//! Taking the data folder, and bringing back the rooms that a journal holds.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use futures_util::{StreamExt, TryStreamExt, stream};
use tickwright_core::Replay;
use tickwright_net::{MatchId, SavedMatch};

use crate::ServeError;
use crate::rooms::{Holder, Label};
use crate::service::Service;
use crate::store::StoreError;

const ROOMS_AT_ONCE: usize = 8;

/// What became of a match from a journal.
#[derive(PartialEq)]
enum Fate {
    Restored,
    Abandoned,
    Over,
}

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

/// Rebuilds the rooms of `matches`, and has those that have ended stored. With an `epoch` they come
/// from another node, and are not yet in this one's journal.
///
/// It asks the database all that it must before it changes anything, so it can be tried again.
pub(crate) async fn take_up(
    service: &Service,
    matches: Vec<SavedMatch>,
    epoch: Option<i64>,
) -> Result<(), StoreError> {
    let checks = stream::iter(matches).map(|saved| check(service, saved));
    let mut checked: Vec<_> = checks.buffered(ROOMS_AT_ONCE).try_collect().await?;
    for (saved, ..) in &mut checked {
        let mut label = Label { epoch, ..Label::parse(saved.label()) };
        if label.ranked && !saved.has_ended() {
            label.note_resumption(Replay::read(saved.replay()).map_or(0, |replay| replay.ticks()));
        }
        saved.set_label(label.to_json());
        if epoch.is_some() {
            service.host.adopt(saved);
        }
    }
    let (mut rooms, mut signed_out) = (Vec::new(), Vec::new());
    for (saved, is_outdated, sign_ins) in checked {
        rooms.push(restore(service, saved, is_outdated));
        signed_out.extend(sign_ins);
    }
    let fates: Vec<Fate> = stream::iter(rooms).buffered(ROOMS_AT_ONCE).collect().await;
    service.evict(signed_out, "you have been signed out");
    let count = |fate| fates.iter().filter(|it| **it == fate).count();
    let (restored, abandoned) = (count(Fate::Restored), count(Fate::Abandoned));
    if restored + abandoned > 0 {
        tracing::info!(restored, abandoned, "rooms recovered from the journal");
    }
    Ok(())
}

/// Adds whether the database has got ahead of the journal, and which of the room's sign-ins have ended.
async fn check(
    service: &Service,
    saved: SavedMatch,
) -> Result<(SavedMatch, bool, Vec<String>), StoreError> {
    // That can happen while the journal cannot be written. Playing on would then give a second
    // result the id of one that is final.
    let number = saved.id().number.saturating_add(saved.has_ended().into());
    let is_outdated = service.store.find_match(MatchId { number, ..saved.id() }).await?.is_some();
    let (holders, mut signed_out) =
        (Vec::from_iter(saved.accounts().filter_map(Holder::split)), Vec::new());
    for (_, sign_in) in holders {
        if service.store.signed_in(sign_in).await?.is_none() {
            signed_out.push(sign_in.to_owned());
        }
    }
    Ok((saved, is_outdated, signed_out))
}

async fn restore(service: &Service, saved: SavedMatch, is_outdated: bool) -> Fate {
    let (id, label) = (saved.id(), Label::parse(saved.label()));
    let fate = if !saved.is_room_open() {
        Fate::Over
    } else if is_outdated {
        service.host.discard(&saved);
        Fate::Over
    } else {
        service.directory.insert(id.room, label.clone());
        match service.game.restore(saved.clone(), label.wait()).await {
            Ok(handle) => {
                service.directory.place(handle);
                Fate::Restored
            }
            Err(error) => {
                tracing::warn!(%id, %error, "a room cannot be rebuilt; a match running in it is no contest");
                service.host.abandon(&saved);
                Fate::Abandoned
            }
        }
    };
    if fate != Fate::Restored && saved.is_room_open() {
        service.directory.remove(id.room);
    }
    // Only now, so that the room is there to be told that its result is final.
    if saved.awaits_storage() {
        service.registrar.submit(saved);
    }
    fate
}
