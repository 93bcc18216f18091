//! Where an installation keeps its data, and the commands that work on that.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use serde_json::json;
use tickwright_server::{ServeError, ServerConfig, Transferred};

use super::error::exit_code;
use super::output::{Format, print_line, spinner};
use super::{CommandError, CommandResult};

/// URLs may hold passwords, so they are read as plain text, which clap never repeats in an error.
#[derive(Args)]
#[group(skip)]
pub(super) struct Flags {
    /// The folder for the database, replays and journal
    #[arg(long, env = "TICKWRIGHT_DATA", default_value = "data", value_name = "DIR")]
    data: PathBuf,
    /// postgres://… or sqlite:PATH [default: SQLite in the data folder]
    #[arg(long, env = "TICKWRIGHT_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
    /// s3://BUCKET/PREFIX or file:///FOLDER [default: the data folder]
    #[arg(long, env = "TICKWRIGHT_STORAGE_URL", value_name = "URL", hide_env_values = true)]
    storage_url: Option<String>,
    /// A PEM file of certificates to trust besides the system's
    #[arg(long, env = "TICKWRIGHT_CA_FILE", value_name = "FILE")]
    ca_file: Option<String>,
}

#[derive(Subcommand)]
pub(super) enum AdminCommand {
    /// Make a registered player an administrator
    Grant(PlayerFlags),
    /// Take that away again
    Revoke(PlayerFlags),
}

#[derive(Args)]
pub(super) struct PlayerFlags {
    /// Their name or id
    name: String,
    #[command(flatten)]
    data: Flags,
}

#[derive(Args)]
pub(super) struct MigrateFlags {
    #[command(flatten)]
    data: Flags,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
pub(super) struct BackupFlags {
    #[command(flatten)]
    data: Flags,
    /// A new or empty folder for the copy
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    format: Format,
}

impl Flags {
    pub(super) fn into_config(self) -> ServerConfig {
        let mut config = ServerConfig::default();
        config.data = self.data;
        config.database_url = non_empty(self.database_url);
        config.storage_url = non_empty(self.storage_url);
        config.ca_file = non_empty(self.ca_file).map(PathBuf::from);
        config
    }
}

/// Trims a flag's value, and takes an empty one as not set. A compose file leaves variables empty.
pub(super) fn non_empty(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

pub(super) fn admin(command: AdminCommand) -> CommandResult {
    let (player, is_admin) = match command {
        AdminCommand::Grant(player) => (player, true),
        AdminCommand::Revoke(player) => (player, false),
    };
    let runtime = tokio::runtime::Runtime::new()?;
    let config = player.data.into_config();
    let name = runtime.block_on(tickwright_server::set_admin(&config, &player.name, is_admin))?;
    let change = if is_admin { "now" } else { "no longer" };
    print_line(&format!("{name} is {change} an administrator"))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn backup(BackupFlags { data, out, format }: BackupFlags) -> CommandResult {
    let config = data.into_config();
    let Transferred { files, unreadable_files, .. } =
        with_progress(async |progress| tickwright_server::back_up(&config, &out, progress).await)?;
    let report = json!({ "files": files, "unreadable_files": unreadable_files });
    format.print(&report, |_| {
        format!(
            "copied and checked the database and {files} files; {unreadable_files} files were \
             missing or damaged\nto restore, serve with --data {}",
            out.display()
        )
    })?;
    exit_code(unreadable_files == 0)
}

pub(super) fn migrate(MigrateFlags { data, format }: MigrateFlags) -> CommandResult {
    let config = data.into_config();
    let transferred =
        with_progress(async |progress| tickwright_server::migrate(&config, progress).await)?;
    format.print(&transferred, |Transferred { files, rows, unreadable_files }| {
        format!(
            "copied {rows} rows and {files} files; {unreadable_files} files were missing or damaged\n\
             serve with the same --data and URLs to carry running matches over"
        )
    })?;
    exit_code(transferred.unreadable_files == 0)
}

/// Runs `copy`, and shows how far it has got.
fn with_progress(
    copy: impl AsyncFnOnce(&(dyn Fn(Transferred) + Sync)) -> Result<Transferred, ServeError>,
) -> Result<Transferred, CommandError> {
    let bar = spinner();
    let show = |so_far: Transferred| {
        bar.set_message(format!("{} files, {} rows", so_far.files, so_far.rows));
    };
    let result = tokio::runtime::Runtime::new()?.block_on(copy(&show));
    bar.finish_and_clear();
    Ok(result?)
}
