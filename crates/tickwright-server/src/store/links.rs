//! The links that are mailed to players.

use super::error::StoreError;
use super::handle::Store;
use super::outbox::MailContent;
use super::players::set_password;
use super::sql::{Transaction, sql};
use crate::clock::now_ms;

/// What a link is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Verify,
    Reset,
}

/// The hash of a link's token, and the mail that carries it.
pub(crate) struct MailLink {
    pub(crate) purpose: Purpose,
    pub(crate) token: String,
    pub(crate) content: MailContent,
}

impl Purpose {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Purpose::Verify => "verify",
            Purpose::Reset => "reset",
        }
    }
}

impl Store {
    /// Gives a player the unverified address that `link` goes to, or none. Links sent to the old
    /// address stop working.
    pub(crate) async fn set_email(
        &self,
        player: &str,
        link: Option<&MailLink>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let update = "UPDATE players SET email = $1, email_verified = 0 WHERE id = $2";
        let email = link.map(|link| link.content.recipient.to_lowercase());
        sql!(update, email, player).run(&mut transaction).await?;
        sql!("DELETE FROM mailed_links WHERE player = $1", player).run(&mut transaction).await?;
        if let Some(link) = link {
            add_link(player, link, &mut transaction).await?;
        }
        transaction.commit().await
    }

    /// Puts a link in the outbox, unless its address is no longer the player's.
    pub(crate) async fn send_link(&self, player: &str, link: &MailLink) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let lock = "UPDATE players SET admin = admin WHERE id = $1 AND email = $2";
        if sql!(lock, player, &link.content.recipient).run(&mut transaction).await? > 0 {
            add_link(player, link, &mut transaction).await?;
        }
        transaction.commit().await
    }

    /// The player whose link this is, if it still works.
    pub(crate) async fn link_owner(
        &self,
        token: &str,
        purpose: Purpose,
    ) -> Result<Option<String>, StoreError> {
        let select =
            "SELECT player FROM mailed_links WHERE token = $1 AND purpose = $2 AND expires_at > $3";
        sql!(select, token, purpose.as_str(), now_ms()).value(self).await
    }

    /// Verifies the address that a link went to. The link goes on working, as a mail scanner may
    /// have opened it first. Gives false if it has just been voided.
    pub(crate) async fn verify_email(&self, player: &str, token: &str) -> Result<bool, StoreError> {
        let mut transaction = self.begin().await?;
        // This locks the row first, so that the address cannot change after the link is found.
        let verify = sql!("UPDATE players SET email_verified = 1 WHERE id = $1", player);
        verify.run(&mut transaction).await?;
        let select = sql!("SELECT token FROM mailed_links WHERE token = $1", token);
        if select.value::<String>(&mut transaction).await?.is_none() {
            return Ok(false);
        }
        transaction.commit().await?;
        Ok(true)
    }

    /// Uses a reset link up to set a password. Gives the sign-ins that this ended, or none if the
    /// link has just been used or voided.
    pub(crate) async fn reset_password(
        &self,
        player: &str,
        token: &str,
        password: &str,
    ) -> Result<Option<Vec<String>>, StoreError> {
        let mut transaction = self.begin().await?;
        let lock = sql!("UPDATE players SET admin = admin WHERE id = $1", player);
        lock.run(&mut transaction).await?;
        let delete = sql!("DELETE FROM mailed_links WHERE token = $1", token);
        if delete.run(&mut transaction).await? == 0 {
            return Ok(None);
        }
        let ended = set_password(player, password, "", &mut transaction).await?;
        transaction.commit().await?;
        Ok(Some(ended))
    }
}

async fn add_link(
    player: &str,
    link: &MailLink,
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let MailLink { purpose, token, content } = link;
    let insert = "INSERT INTO mailed_links VALUES ($1, $2, $3, $4)";
    sql!(insert, token, player, purpose.as_str(), content.expires_at)
        .run(&mut *transaction)
        .await?;
    content.insert(player).run(transaction).await?;
    Ok(())
}
