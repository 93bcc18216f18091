//! What every route needs of HTTP: errors as responses, extractors, paging, guards and files.

mod allowed_origins;
mod assets;
mod connections;
mod content_policy;
mod extract;
mod finish_writes;
mod limits;
mod listener;
mod networks;
mod openapi;
mod origin;
mod paging;
mod problem;
mod proxies;
mod rate_limits;
mod security_headers;
mod site;
mod static_file;
mod transport;
mod websocket;

pub(crate) use allowed_origins::AllowedOrigins;
pub use assets::{Assets, LivePage};
pub(crate) use assets::{CONSOLE, INDEX};
pub(crate) use extract::{Body, Params, Segments, read_body};
pub(crate) use finish_writes::finish_writes;
pub(crate) use limits::{LimitSettings, Limits, Share};
pub(crate) use listener::{Listener, bind};
pub(crate) use networks::Networks;
pub(crate) use openapi::complete_description;
pub(crate) use origin::{Origins, REFRESH_HEADER, check_origin};
pub(crate) use paging::{Page, PageQuery};
pub(crate) use proxies::Proxies;
pub(crate) use rate_limits::Limit;
pub(crate) use security_headers::{
    CONSOLE_POLICY, PolicySettings, SecurityHeaders, add_security_headers,
};
pub(crate) use site::Site;
pub(crate) use static_file::StaticFile;
pub(crate) use transport::{ClientStream, Plain, Transport};
pub(crate) use websocket::{accept_websocket, subprotocol_secret};
