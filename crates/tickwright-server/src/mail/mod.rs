//! Takes mail from the outbox to an SMTP server, or without one to files.

mod folder;
mod mailer;
#[cfg(feature = "smtp")]
mod smtp;
mod transport;

pub(crate) use mailer::{MailSettings, Mailer};
