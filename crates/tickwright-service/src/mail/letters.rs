//! What each mail says. A token follows a `#`, so that it reaches no log on its way back.

use std::time::Duration;

use crate::clock::{millis, now_ms};
use crate::secret::{hash, new_token};
use crate::service::Service;
use crate::store::{Letter, Link, Purpose};

/// Anyone can have this sent to a stranger, so it holds no word that they chose.
pub(crate) fn verification_link(service: &Service, recipient: String) -> Link {
    let game = service.info.name;
    let subject = format!("Confirm your address for {game}");
    link(service, Purpose::Verify, Duration::from_hours(24), (recipient, subject), |url| {
        format!(
            "Someone has given this address for their {game} account.\n\
             If that was you, confirm it within a day:\n\n{url}\n\n\
             If not, there is nothing to do.\n"
        )
    })
}

pub(crate) fn reset_link(service: &Service, name: &str, recipient: String) -> Link {
    let game = service.info.name;
    let subject = format!("Reset your {game} password");
    link(service, Purpose::Reset, Duration::from_hours(1), (recipient, subject), |url| {
        format!(
            "Someone has asked to reset the password of this {game} account:\n\n{name}\n\n\
             If that was you, choose a new one within an hour:\n\n{url}\n\n\
             If not, there is nothing to do. Your password has not changed.\n"
        )
    })
}

fn link(
    service: &Service,
    purpose: Purpose,
    lifetime: Duration,
    (recipient, subject): (String, String),
    body: impl FnOnce(String) -> String,
) -> Link {
    let token = new_token();
    let body = body(format!("{}/mail/{}#{token}", service.site, purpose.as_str()));
    let letter = Letter { recipient, subject, body, expires_at: now_ms() + millis(lifetime) };
    Link { purpose, token: hash(&token), letter }
}
