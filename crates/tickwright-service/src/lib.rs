//! Tickwright's HTTP server with every service built in: PostgreSQL, S3, Redis and SMTP.
//!
//! `tickwright-server` is the same server, with each of those as a feature.

pub use tickwright_server::*;
