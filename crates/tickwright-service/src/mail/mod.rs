//! Takes mail from the outbox to an SMTP server, or without one to files.

mod letters;

use std::path::PathBuf;
use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::transport::smtp;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

pub(crate) use letters::{reset_link, verification_link};

use crate::ServerConfig;
use crate::agenda::{Agenda, retry_at};
use crate::clock::{millis, now_ms};
use crate::secret::write_private;
use crate::store::{Delivery, Letter, Mail, Store, StoreError};

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// How long other nodes leave a mail to the one that took it.
const CLAIM: Duration = Duration::from_secs(30);
const SLOWEST_RETRY: Duration = Duration::from_mins(5);
const MAX_ERROR_CHARS: usize = 300;

pub(crate) struct Courier {
    from: Mailbox,
    route: Route,
    agenda: Agenda,
}

enum Route {
    Smtp(Box<AsyncSmtpTransport<Tokio1Executor>>),
    Folder(PathBuf),
}

enum Failure {
    Passing(String),
    Permanent(String),
}

impl Courier {
    pub(crate) fn new(config: &ServerConfig, game: &str) -> Result<Courier, String> {
        let host = config.public_url.as_ref().and_then(|url| url.domain()).unwrap_or("localhost");
        let from = config.mail_from.clone().unwrap_or_else(|| format!("{game} <noreply@{host}>"));
        let from = from.parse().map_err(|_| "--mail-from must be like Game <game@example.com>")?;
        let route = match &config.smtp_url {
            Some(url) => {
                let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url);
                let expected =
                    "--smtp-url must be smtps://HOST, smtp://HOST?tls=required or smtp://HOST";
                Route::Smtp(Box::new(transport.map_err(|_| expected)?.build()))
            }
            None => Route::Folder(config.data.join("mail")),
        };
        Ok(Courier { from, route, agenda: Agenda::default() })
    }

    /// Says that the outbox has something new.
    pub(crate) fn wake(&self) {
        self.agenda.wake();
    }

    /// Works until this future is dropped.
    pub(crate) async fn run(&self, store: &Store) {
        self.agenda.run("mail", || store.next_mail_at(), || self.take_next(store)).await;
    }

    /// Removes the files of mails that the outbox has forgotten.
    pub(crate) async fn tidy(&self) {
        let Route::Folder(folder) = &self.route else { return };
        let Ok(mut files) = tokio::fs::read_dir(folder).await else { return };
        while let Ok(Some(file)) = files.next_entry().await {
            let written = file.metadata().await.and_then(|about| about.modified());
            if written.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > Mail::KEPT)) {
                tokio::fs::remove_file(file.path()).await.ok();
            }
        }
    }

    async fn take_next(&self, store: &Store) -> Result<(), StoreError> {
        let claimed = store.claim_mail(now_ms() + millis(CLAIM)).await?;
        let Some((Mail { id, attempts, .. }, letter)) = claimed else { return Ok(()) };
        let sent = match tokio::time::timeout(TIME_LIMIT, self.send(id, letter)).await {
            Ok(sent) => sent,
            Err(_) => Err(Failure::Passing("the mail server did not answer in time".into())),
        };
        let brief = |error: String| String::from_iter(error.chars().take(MAX_ERROR_CHARS));
        let delivery = match sent {
            Ok(()) => Delivery::Sent,
            Err(Failure::Passing(error)) => {
                tracing::warn!(mail = id, ?error, "a mail will be tried again");
                Delivery::Deferred { error: brief(error), until: retry_at(attempts, SLOWEST_RETRY) }
            }
            Err(Failure::Permanent(error)) => {
                tracing::warn!(mail = id, ?error, "a mail cannot be sent");
                Delivery::Failed(brief(error))
            }
        };
        store.note_delivery(id, delivery).await
    }

    async fn send(&self, id: i64, letter: Letter) -> Result<(), Failure> {
        let Letter { recipient, subject, body, expires_at } = letter;
        if now_ms() >= expires_at {
            return Err(Failure::Permanent("its link expired before it could be sent".into()));
        }
        match &self.route {
            Route::Smtp(transport) => {
                let to = recipient.parse().map_err(|it| Failure::Permanent(format!("{it}")))?;
                // A mail that is sent twice, as after a crash, has one id for the receiver to go by.
                let message_id = format!("<{id}.{expires_at}@{}>", self.from.email.domain());
                let message = Message::builder().from(self.from.clone()).to(Mailbox::new(None, to));
                let message = message.subject(subject).message_id(Some(message_id));
                let message = message.header(ContentType::TEXT_PLAIN).body(body);
                transport.send(message.map_err(|it| Failure::Permanent(it.to_string()))?).await?;
            }
            Route::Folder(folder) => {
                let (from, path) = (&self.from, folder.join(format!("{id}.eml")));
                let text = format!(
                    "From: {from}\nTo: {recipient}\nSubject: {subject}\n\
                     Content-Type: text/plain; charset=utf-8\n\n{body}"
                );
                let (folder, file) = (folder.clone(), path.clone());
                let write = move || {
                    std::fs::create_dir_all(folder)
                        .and_then(|()| write_private(&file, text.as_bytes()))
                };
                let written =
                    tokio::task::spawn_blocking(write).await.map_err(std::io::Error::from);
                written.flatten().map_err(|error| Failure::Passing(error.to_string()))?;
                tracing::info!(path = %path.display(), "with no --smtp-url, a mail was written to a file");
            }
        }
        Ok(())
    }
}

/// A refusal of this server's login is no fault of the mail, which waits for that to be put right.
impl From<smtp::Error> for Failure {
    fn from(error: smtp::Error) -> Failure {
        let is_about_login =
            error.status().is_some_and(|code| (530..540).contains(&u16::from(code)));
        if error.is_permanent() && !is_about_login {
            Failure::Permanent(error.to_string())
        } else {
            Failure::Passing(error.to_string())
        }
    }
}
