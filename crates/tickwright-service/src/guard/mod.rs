//! What stands between the network and every route.

mod address;
mod headers;
mod limits;
mod origin;

pub(crate) use address::Proxies;
pub(crate) use headers::{CONSOLE_POLICY, page_policy, secure};
pub(crate) use limits::{Limit, Limits};
pub(crate) use origin::check as check_origin;
