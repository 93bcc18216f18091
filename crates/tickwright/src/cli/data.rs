//! Where an installation keeps its data, and the commands that work on that.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use tickwright_service::{ServerConfig, Transferred};

use super::Done;
use super::failure::verdict;
use super::output::{Format, counter, print_line};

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
}

#[derive(Subcommand)]
pub(super) enum Role {
    /// Make a registered player an administrator
    Grant(Player),
    /// Take that away again
    Revoke(Player),
}

#[derive(Args)]
pub(super) struct Player {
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

impl Flags {
    pub(super) fn into_config(self) -> ServerConfig {
        let mut config = ServerConfig::default();
        config.data = self.data;
        (config.database_url, config.storage_url) =
            (given(self.database_url), given(self.storage_url));
        config
    }
}

/// A variable that is set to nothing, as a compose file leaves one, counts as not set.
pub(super) fn given(text: Option<String>) -> Option<String> {
    text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

pub(super) fn admin(role: Role) -> Done {
    let admin = matches!(role, Role::Grant(_));
    let (Role::Grant(Player { name, data }) | Role::Revoke(Player { name, data })) = role;
    let (runtime, config) = (tokio::runtime::Runtime::new()?, data.into_config());
    let name = runtime.block_on(tickwright_service::set_admin(&config, &name, admin))?;
    print_line(&format!("{name} is {} an administrator", if admin { "now" } else { "no longer" }))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn migrate(MigrateFlags { data, format }: MigrateFlags) -> Done {
    let (runtime, config, bar) = (tokio::runtime::Runtime::new()?, data.into_config(), counter());
    let progress =
        |it: Transferred| bar.set_message(format!("{} files, {} rows", it.files, it.rows));
    let done = runtime.block_on(tickwright_service::migrate(&config, &progress));
    bar.finish_and_clear();
    let done = done?;
    format.print(&done, |Transferred { files, rows, unreadable_files }| {
        format!(
            "copied {rows} rows and {files} files; {unreadable_files} files were missing or damaged\n\
             serve with the same --data and URLs to carry running matches over"
        )
    })?;
    verdict(done.unreadable_files == 0)
}
