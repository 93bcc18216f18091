//! PostgreSQL, Redis and S3 as they really are: set up in other ways, and failing.

mod postgres;
mod redis;
mod s3;
mod tls;
