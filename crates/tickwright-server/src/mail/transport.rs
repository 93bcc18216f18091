use async_trait::async_trait;

use crate::store::MailContent;

/// A way for mail to leave the server.
#[async_trait]
pub(super) trait Transport: Send + Sync {
    /// Sends the mail that the outbox knows as `id`.
    async fn send(&self, id: i64, mail: MailContent) -> Result<(), SendError>;

    /// Removes whatever it keeps of mails that the outbox has forgotten.
    async fn clean_up(&self) {}
}

/// Why `--mail-from` is refused.
pub(super) const BAD_SENDER: &str = "--mail-from must be like Game <game@example.com>";

/// Why a mail was not sent.
pub(super) enum SendError {
    /// Trying again later may work.
    Temporary(String),
    Permanent(String),
}
