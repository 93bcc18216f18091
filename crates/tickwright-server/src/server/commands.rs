//! What the command line does to an installation's data.

use super::config::ServerConfig;
use super::data_folder::{lock_data, open_store};
use super::error::ServeError;
use crate::model::name_key;
use crate::store::{AccountKind, AuditEntry, SQLITE_FILE, Store, Transferred, is_postgres};

/// Makes the player with this name or id an administrator, or no longer one, and gives their name.
/// A running server needs no restart.
pub async fn set_admin(
    config: &ServerConfig,
    who: &str,
    admin: bool,
) -> Result<String, ServeError> {
    config.check_features()?;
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
    config.check_features()?;
    require_database(config)?;
    let _lock = lock_data(&config.data)?;
    let source = Store::open(&config.data, None, None).await?;
    let target = open_store(config).await?;
    let secret = source.secret(&config.data, false).await?;
    let transferred = source.transfer(&target, &secret, progress).await?;
    tokio::join!(source.close(), target.close());
    Ok(transferred)
}

/// A mistyped folder must not become a new, empty installation.
fn require_database(config: &ServerConfig) -> Result<(), ServeError> {
    if !config.data.join(SQLITE_FILE).is_file() {
        return Err(ServeError::Data(config.data.clone(), format!("it has no {SQLITE_FILE}")));
    }
    Ok(())
}
