use async_trait::async_trait;
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::transport::smtp;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

use super::transport::{BAD_SENDER, SendError, Transport};
use crate::store::MailContent;

/// Sends mail through an SMTP server.
pub(super) struct Smtp {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Smtp {
    pub(super) fn new(url: &str, from: &str) -> Result<Smtp, &'static str> {
        let from = from.parse().map_err(|_| BAD_SENDER)?;
        let builder = AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(
            |_| "--smtp-url must be smtps://HOST, smtp://HOST?tls=required or smtp://HOST",
        )?;
        Ok(Smtp { transport: builder.build(), from })
    }
}

#[async_trait]
impl Transport for Smtp {
    async fn send(&self, id: i64, mail: MailContent) -> Result<(), SendError> {
        let MailContent { recipient, subject, body, expires_at } = mail;
        let to = recipient.parse().map_err(permanent)?;
        // A mail that is sent twice, as after a crash, has one id for the receiver to go by.
        let message_id = format!("<{id}.{expires_at}@{}>", self.from.email.domain());
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(subject)
            .message_id(Some(message_id))
            .header(ContentType::TEXT_PLAIN)
            .body(body)
            .map_err(permanent)?;
        self.transport.send(message).await.map_err(classify)?;
        Ok(())
    }
}

/// A refusal of this server's login is not about the mail, which waits for that to be put right.
fn classify(error: smtp::Error) -> SendError {
    let is_about_login = error.status().is_some_and(|code| (530..540).contains(&u16::from(code)));
    if error.is_permanent() && !is_about_login {
        permanent(error)
    } else {
        SendError::Temporary(error.to_string())
    }
}

fn permanent(error: impl ToString) -> SendError {
    SendError::Permanent(error.to_string())
}
