//! Who a player is: passwords, tokens, and the routes that deal in them.

mod access_token;
mod caller;
mod email;
mod links;
mod me;
mod password;
mod refresh_token;
mod revoker;
mod saved_data;
mod session;
mod sign_in;
mod state;

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;

pub(crate) use access_token::AccessTokens;
pub use caller::{Caller, Identity, SignedIn};
pub(crate) use me::Me;
pub(crate) use password::Hasher;
pub(crate) use revoker::Revoker;
pub(crate) use saved_data::AllSavedData;
pub use saved_data::SavedData;
pub(crate) use session::{Authenticator, Session};
pub(crate) use state::{Accounts, IdentityHook};

/// The routes under `/api/auth`, and those under `/api/me` that are about the account.
pub(crate) fn routes(accounts: Accounts) -> OpenApiRouter {
    sign_in::routes().merge(email::routes()).merge(me::routes()).with_state(Arc::new(accounts))
}
