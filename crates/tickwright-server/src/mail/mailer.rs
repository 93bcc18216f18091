use std::path::PathBuf;
use std::time::Duration;

use tokio::time::timeout;

use super::folder::MailFolder;
#[cfg(feature = "smtp")]
use super::smtp::Smtp;
use super::transport::{SendError, Transport};
use crate::clock::{millis, now_ms};
use crate::store::{Mail, MailContent, RetryWorker, SendOutcome, Store, StoreError, retry_at};

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// How long other nodes leave a mail to the one that took it.
const CLAIM: Duration = Duration::from_secs(30);
const SLOWEST_RETRY: Duration = Duration::from_mins(5);
const MAX_ERROR_CHARS: usize = 300;

/// Whom mail is from, and where it goes.
#[cfg_attr(not(feature = "smtp"), allow(dead_code))]
pub(crate) struct MailSettings<'a> {
    pub(crate) from: String,
    /// The game's own domain, by which it greets a mail server.
    pub(crate) domain: Option<&'a str>,
    /// Certificates to trust besides the system's.
    pub(crate) ca_pem: Option<Vec<u8>>,
    pub(crate) smtp_url: Option<&'a str>,
    /// Where mail is written if there is no SMTP server.
    pub(crate) folder: PathBuf,
}

/// Sends what is in the outbox, and tries again what fails.
pub(crate) struct Mailer {
    transport: Box<dyn Transport>,
    worker: RetryWorker,
}

impl Mailer {
    pub(crate) fn new(settings: MailSettings<'_>) -> Result<Mailer, String> {
        let transport: Box<dyn Transport> = match settings.smtp_url {
            #[cfg(feature = "smtp")]
            Some(url) => {
                Box::new(Smtp::new(url, &settings.from, settings.domain, settings.ca_pem)?)
            }
            _ => Box::new(MailFolder::new(settings.folder, settings.from)?),
        };
        Ok(Mailer { transport, worker: RetryWorker::default() })
    }

    /// Says that the outbox has something new.
    pub(crate) fn wake(&self) {
        self.worker.wake();
    }

    /// Works until this future is dropped.
    pub(crate) async fn run(&self, store: &Store) {
        self.worker.run("mail", || store.next_mail_at(), || self.send_next(store)).await;
    }

    /// Removes the files of mails that the outbox has forgotten.
    pub(crate) async fn clean_up(&self) {
        self.transport.clean_up().await;
    }

    async fn send_next(&self, store: &Store) -> Result<(), StoreError> {
        let claimed = store.claim_mail(now_ms() + millis(CLAIM)).await?;
        let Some((Mail { id, attempts, .. }, content)) = claimed else { return Ok(()) };
        let shorten = |error: String| error.chars().take(MAX_ERROR_CHARS).collect();
        let outcome = match self.send(id, content).await {
            Ok(()) => SendOutcome::Sent,
            Err(SendError::Temporary(error)) => {
                tracing::warn!(mail = id, ?error, "a mail will be tried again");
                let until = retry_at(attempts, SLOWEST_RETRY);
                SendOutcome::Deferred { error: shorten(error), until }
            }
            Err(SendError::Permanent(error)) => {
                tracing::warn!(mail = id, ?error, "a mail cannot be sent");
                SendOutcome::Failed(shorten(error))
            }
        };
        store.note_attempt(id, outcome).await
    }

    async fn send(&self, id: i64, content: MailContent) -> Result<(), SendError> {
        if now_ms() >= content.expires_at {
            return Err(SendError::Permanent("its link expired before it could be sent".into()));
        }
        let sent = timeout(TIME_LIMIT, self.transport.send(id, content)).await;
        sent.map_err(|_| SendError::Temporary("the mail server did not answer in time".into()))?
    }
}
