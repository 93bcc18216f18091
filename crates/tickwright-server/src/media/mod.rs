//! A game's uploaded images and sounds. They reach only its page, never its rules.

mod inspect;
mod routes;
mod upload;

pub(crate) use routes::{Asset, no_such_asset, routes};
pub(crate) use upload::{check_name, upload};
