use std::sync::Arc;

use async_trait::async_trait;

use super::access_token::AccessTokens;
use super::caller::{Caller, Identity};
use super::password::Hasher;
use super::revoker::Revoker;
use super::session::Session;
use crate::http::{Limit, RateLimits, Site};
use crate::mail::Mailer;
use crate::model::{Error, ErrorKind, Secret};
use crate::store::Store;

/// What the routes of accounts work with.
pub(crate) struct Accounts {
    pub(crate) site: Site,
    pub(crate) store: Arc<Store>,
    pub(crate) secret: Arc<Secret>,
    pub(crate) tokens: AccessTokens,
    pub(crate) hasher: Hasher,
    pub(crate) limits: Arc<RateLimits>,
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
