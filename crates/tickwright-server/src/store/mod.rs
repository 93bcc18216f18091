//! What outlives the process, besides the journal: a database, and files named by their hash.
//!
//! Each file adds the queries of one subject to [`Store`].

mod backup;
mod chat;
mod cleanup;
mod database;
#[cfg(feature = "redis")]
mod epochs;
mod error;
mod files;
mod groups;
mod handle;
mod hook_deliveries;
mod links;
mod location;
mod matches;
mod media;
mod migrations;
mod outbox;
mod players;
#[cfg(feature = "postgres")]
mod postgres;
mod ratings;
mod records;
mod results;
mod retry_worker;
mod room_keys;
mod row;
#[cfg(feature = "s3")]
mod s3;
mod saved_data;
mod sign_ins;
mod sql;
mod sqlite;
mod standings;
mod storage;
mod time_limit;
mod transfer;
mod viewers;

pub(crate) use backup::back_up;
pub(crate) use chat::{ChatReport, MutedPlayer};
pub(crate) use error::StoreError;
pub(crate) use files::MARKS_FOLDER;
pub(crate) use handle::{INSTALLATION_FILE, Store};
pub(crate) use hook_deliveries::HookDelivery;
pub(crate) use links::{MailLink, Purpose};
pub(crate) use location::{Location, SQLITE_FILE, is_postgres};
pub(crate) use matches::{MatchFilter, StoredMatch, StoredSeat};
pub(crate) use media::MediaFile;
pub(crate) use outbox::{Mail, MailContent, SendOutcome};
pub(crate) use players::{Account, AccountKind};
pub(crate) use records::{AuditEntry, Desync, LogEntry};
pub(crate) use results::{NewMatch, NewSeat};
pub(crate) use retry_worker::{RetryWorker, retry_at};
pub(crate) use saved_data::{Rewrite, SavedJson};
pub(crate) use sign_ins::{Rotation, SignIn};
pub(crate) use standings::{Ladder, Rated, RatingPoint};
pub use transfer::Transferred;
