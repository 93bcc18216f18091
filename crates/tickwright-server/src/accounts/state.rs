use std::sync::Arc;

use async_trait::async_trait;

use super::access_token::AccessTokens;
use super::caller::{Caller, Identity};
use super::password::Hasher;
use super::revoker::Revoker;
use super::session::Session;
use crate::http::{Limit, Limits, Site};
use crate::mail::Mailer;
use crate::model::{Error, ErrorKind, Secret, name_key};
use crate::store::{Account, Store};

/// What the routes of accounts work with.
pub(crate) struct Accounts {
    pub(crate) site: Site,
    pub(crate) store: Arc<Store>,
    pub(crate) secret: Arc<Secret>,
    pub(crate) tokens: AccessTokens,
    pub(crate) hasher: Hasher,
    pub(crate) limits: Arc<Limits>,
    pub(crate) mailer: Arc<Mailer>,
    pub(crate) revoker: Revoker,
    pub(crate) hook: Arc<dyn IdentityHook>,
}

/// What accounts ask of the game.
#[async_trait]
pub(crate) trait IdentityHook: Send + Sync {
    /// Whether players may register with a name and a password.
    fn has_passwords(&self) -> bool;

    /// Whom the game's own accounts take the caller for.
    async fn identify(&self, caller: &Caller) -> Result<Option<Identity>, Error>;
}

impl Accounts {
    pub(super) fn require_passwords(&self) -> Result<(), Error> {
        if !self.hook.has_passwords() {
            return Err(Error::forbidden(
                "this game has accounts of its own, and no passwords here",
            ));
        }
        Ok(())
    }

    /// The player who has this password, and `name` as their name or their verified address.
    pub(super) async fn check_credentials(
        &self,
        caller: &Caller,
        name: &str,
        password: &str,
    ) -> Result<Account, Error> {
        let key = name_key(name);
        self.limits.count_from(Limit::Passwords, caller.address())?;
        self.limits.count_guess(&key, caller.address())?;
        let candidates = self.store.players_known_as(name).await?;
        if candidates.is_empty() {
            // This takes as long as a wrong password, so that the time gives nothing away.
            self.hasher.verify(password, None).await?;
        }

        let mut by_address = Vec::new();
        for player in candidates {
            let is_named = player.name_key == key;
            if !is_named {
                // An address must give no more guesses at an account than its name does.
                self.limits.count_guess(&player.name_key, caller.address())?;
            }
            if !self.hasher.verify(password, player.password.as_deref()).await? {
                continue;
            }
            if is_named {
                return Ok(player);
            }
            by_address.push(player);
        }
        if by_address.len() > 1 {
            let why = "several accounts have that address and password; sign in by name";
            return Err(Error::conflict(why));
        }
        let wrong = || Error::new(ErrorKind::WrongCredentials, "the name or the password is wrong");
        by_address.pop().ok_or_else(wrong)
    }

    /// Has a player who is signed in prove themselves again, and gives their session.
    pub(super) async fn confirm_password<'a>(
        &self,
        caller: &'a Caller,
        password: &str,
    ) -> Result<&'a Session, Error> {
        let session = caller.signed_in()?;
        let Some(stored) = session.player.password.as_deref() else {
            return Err(Error::forbidden("only a registered player has a password and an address"));
        };
        self.limits.count_from(Limit::Passwords, caller.address())?;
        self.limits.count(Limit::PasswordsOfAccount, &session.sign_in)?;
        if !self.hasher.verify(password, Some(stored)).await? {
            return Err(Error::new(ErrorKind::WrongPassword, "the password is wrong"));
        }
        Ok(session)
    }
}
