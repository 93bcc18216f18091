use async_trait::async_trait;
use lettre::message::Mailbox;
use lettre::message::header::{ContentType, MIME_VERSION_1_0};
use lettre::transport::smtp;
use lettre::transport::smtp::client::{Certificate, Tls, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use url::{Host, Url};

use super::transport::{BAD_SENDER, SendError, Transport};
use crate::store::MailContent;

const URL_FORMS: &str = "--smtp-url must be smtps://HOST, smtp://HOST?tls=required or smtp://HOST";

/// What marks a refusal as being about the sender and not the mail: the enhanced codes for its
/// address, a sending limit and its rights, and the words of servers that give no such code.
const ABOUT_THE_SENDER: [&str; 7] = ["5.1.7", "5.1.8", "5.4.5", "5.7.", "quota", "limit", "rate "];

/// Sends mail through an SMTP server.
pub(super) struct Smtp {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Smtp {
    /// It greets the server by the name in the URL's path, or else by `domain`, or else by the
    /// domain of `from`. It trusts the certificates in `ca_pem` besides the system's.
    pub(super) fn new(
        url: &str,
        from: &str,
        domain: Option<&str>,
        ca_pem: Option<Vec<u8>>,
    ) -> Result<Smtp, String> {
        let mut from: Mailbox = from.parse().map_err(|_| BAD_SENDER)?;
        from.email = with_ascii_domain(from.email);
        let parsed = Url::parse(url).map_err(|_| URL_FORMS)?;
        // A key that was ignored could leave the password unencrypted.
        if let Some((key, _)) = parsed.query_pairs().find(|(key, _)| key != "tls") {
            return Err(format!("{URL_FORMS}; it has the unknown key {key:?}"));
        }
        let mut builder =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(|_| URL_FORMS)?;
        if parsed.path().len() <= 1 {
            let name = domain.unwrap_or(from.email.domain());
            builder = builder.hello_name(ClientId::Domain(name.into()));
        }
        if let Some(pem) = ca_pem {
            builder = builder.tls(tls(&parsed, &pem).map_err(|why| format!("--ca-file: {why}"))?);
        }
        Ok(Smtp { transport: builder.build(), from })
    }
}

#[async_trait]
impl Transport for Smtp {
    async fn send(&self, id: i64, mail: MailContent) -> Result<(), SendError> {
        let MailContent { recipient, subject, body, expires_at } = mail;
        let to = with_ascii_domain(recipient.parse().map_err(permanent)?);
        // A mail that is sent twice, as after a crash, has one id for the receiver to go by.
        let message_id = format!("<{id}.{expires_at}@{}>", self.from.email.domain());
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(subject)
            .message_id(Some(message_id))
            .header(MIME_VERSION_1_0)
            .header(ContentType::TEXT_PLAIN)
            .body(body)
            .map_err(permanent)?;
        self.transport.send(message).await.map_err(classify)?;
        Ok(())
    }
}

/// The encryption that `url` asks for, with the certificates in `pem` trusted.
fn tls(url: &Url, pem: &[u8]) -> Result<Tls, smtp::Error> {
    let parameters = TlsParameters::builder(url.host_str().unwrap_or_default().into())
        .add_root_certificate(Certificate::from_pem(pem)?)
        .build()?;
    let mode = url.query_pairs().next().map(|(_, mode)| mode);
    Ok(match (url.scheme(), mode.as_deref()) {
        ("smtps", _) => Tls::Wrapper(parameters),
        (_, None) => Tls::None,
        (_, Some("opportunistic")) => Tls::Opportunistic(parameters),
        (_, Some(_)) => Tls::Required(parameters),
    })
}

/// The same address with its domain in Punycode, which every mail server takes.
fn with_ascii_domain(address: Address) -> Address {
    match Host::parse(address.domain()) {
        Ok(Host::Domain(domain)) => Address::new(address.user(), domain).unwrap_or(address),
        _ => address,
    }
}

/// A refusal of this server's login or quota is not about the mail, which waits for that to be put
/// right.
fn classify(error: smtp::Error) -> SendError {
    let is_about_login = error.status().is_some_and(|code| (530..540).contains(&u16::from(code)));
    let reply = error.to_string().to_lowercase();
    let is_about_sender = ABOUT_THE_SENDER.iter().any(|mark| reply.contains(mark));
    if error.is_permanent() && !is_about_login && !is_about_sender {
        permanent(error)
    } else {
        SendError::Temporary(error.to_string())
    }
}

fn permanent(error: impl ToString) -> SendError {
    SendError::Permanent(error.to_string())
}
