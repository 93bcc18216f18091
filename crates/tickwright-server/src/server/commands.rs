//! What the command line does with an installation's data and its page.

use std::path::Path;
use std::{fs, io};

use tickwright_host::{decode_journal, encode_journal};

use super::config::ServerConfig;
use super::data_folder::{DataLock, JOURNAL_FILE, create_empty_folder, open_store};
use super::error::ServeError;
use crate::http::{Assets, INDEX};
use crate::model::name_key;
use crate::pages::{ExportOptions, Exported, export_files};
use crate::private_file;
use crate::store::{
    self, AccountKind, AuditEntry, Location, SQLITE_FILE, Store, StoreError, Transferred,
    is_postgres,
};

/// Makes the player with this name or id an administrator, or no longer one, and gives their name.
/// A running server needs no restart.
pub async fn set_admin(
    config: &ServerConfig,
    who: &str,
    admin: bool,
) -> Result<String, ServeError> {
    config.check_urls()?;
    if config.database_url.is_none() {
        require_database(config)?;
    }
    let store = open_store(config).await?;
    let player = match store.player(who.trim()).await? {
        None => store.player_named(&name_key(who)).await?,
        by_id => by_id,
    };
    let unknown = || ServeError::Config(format!("no registered player has the name or id {who:?}"));
    let player = player.filter(|player| player.kind != AccountKind::Guest).ok_or_else(unknown)?;
    let action = if admin { "grant" } else { "revoke" };
    let subject = player.audit_subject();
    let audit = AuditEntry { actor: "(command line)", action, subject: &subject, detail: "" };
    store.set_admin(&player.id, admin, audit).await?;
    store.close().await;
    Ok(player.name)
}

/// Copies the installation in the data folder to the database and storage that `config` names.
pub async fn migrate(
    config: &ServerConfig,
    progress: &(dyn Fn(Transferred) + Sync),
) -> Result<Transferred, ServeError> {
    if !config.database_url.as_deref().is_some_and(is_postgres) || config.storage_url.is_none() {
        return Err(ServeError::Config(
            "migrate needs --database-url postgres://… and --storage-url".into(),
        ));
    }
    config.check_urls()?;
    require_database(config)?;
    let _lock = DataLock::take(&config.data)?;
    let source = Store::open(&Location::in_folder(&config.data)).await?;
    let target = Store::open_unchecked(&config.location()?).await?;
    let secret = source.secret(&config.data, false).await?;
    let transferred = source.transfer(&target, &secret, progress).await?;
    tokio::join!(source.close(), target.close());
    Ok(transferred)
}

/// Copies the installation into the new or empty folder `out`, on which a server can then start. A
/// server may be running meanwhile. After a failure, `out` is empty.
pub async fn back_up(
    config: &ServerConfig,
    out: &Path,
    progress: &(dyn Fn(Transferred) + Sync),
) -> Result<Transferred, ServeError> {
    config.check_urls()?;
    let source = config.location()?;
    if source.postgres_url().is_some() {
        let why = "backup copies SQLite; for PostgreSQL, run pg_dump and then copy the files";
        return Err(ServeError::Config(why.into()));
    }
    if config.database_url.is_none() {
        require_database(config)?;
    }
    create_empty_folder(out)
        .and_then(|()| private_file::restrict_folder(out))
        .map_err(|error| ServeError::Config(format!("--out {}: {error}", out.display())))?;
    let copy = async {
        // The journal goes first. A match that ends meanwhile is then in one copy or the other.
        let is_journal_whole = copy_journal(&config.data, out)?;
        let mut done = store::back_up(&source, out, progress).await?;
        done.unreadable_files += u64::from(!is_journal_whole);
        Ok::<_, StoreError>(done)
    };
    copy.await.map_err(|error| {
        for entry in fs::read_dir(out).into_iter().flatten().flatten() {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path())).ok();
        }
        ServeError::Store(format!("no backup was made: {error}"))
    })
}

/// Writes the game's page into the new or empty folder `out`, for a static host.
pub fn export_page(
    assets: &Assets,
    options: &ExportOptions,
    out: &Path,
) -> Result<Exported, ServeError> {
    assets.build_live_page().map_err(ServeError::Config)?;
    if assets.find(INDEX).is_none() {
        return Err(ServeError::Config("this program has no page".into()));
    }
    let exported = create_empty_folder(out).and_then(|()| export_files(assets, options, out));
    exported.map_err(|error| ServeError::Config(format!("--out {}: {error}", out.display())))
}

/// Copies the journal's whole frames; a running server may be in the middle of another. If it is
/// damaged, this copies it as it is and gives false.
fn copy_journal(data: &Path, out: &Path) -> io::Result<bool> {
    let bytes = match fs::read(data.join(JOURNAL_FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
        read => read?,
    };
    let whole = decode_journal(&bytes).ok().filter(|(_, damage)| damage.skipped_bytes == 0);
    let whole = whole.map(|(journal, _)| encode_journal(journal.matches()));
    private_file::write(&out.join(JOURNAL_FILE), whole.as_ref().unwrap_or(&bytes))?;
    Ok(whole.is_some())
}

/// A mistyped folder must not become a new, empty installation.
fn require_database(config: &ServerConfig) -> Result<(), ServeError> {
    if !config.data.join(SQLITE_FILE).is_file() {
        return Err(ServeError::Data(config.data.clone(), format!("it has no {SQLITE_FILE}")));
    }
    Ok(())
}
