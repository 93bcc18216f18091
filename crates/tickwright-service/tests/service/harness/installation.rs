//! One installation's part of the real services.

use std::sync::LazyLock;
use std::time::Duration;

use tickwright_core::Game;
use tickwright_service::ServerConfig;

use super::database::schema_for;
use super::{Services, TestServer};

/// The services that tests share. One that changes their settings starts its own.
pub(crate) static SERVICES: LazyLock<Services> = LazyLock::new(Services::start);

/// A database schema, a prefix in the bucket and so a set of Redis keys that no other test has.
#[derive(Clone)]
pub(crate) struct Installation {
    pub(crate) database: String,
    pub(crate) storage: String,
    pub(crate) redis: String,
}

impl Installation {
    pub(crate) fn new() -> Installation {
        Installation::on(&SERVICES)
    }

    pub(crate) fn on(services: &Services) -> Installation {
        let (env, name) = (&services.env, tempfile::tempdir().unwrap());
        let keys = ["AWS_ENDPOINT", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"];
        let query = keys.map(|key| format!("{}={}", key.to_lowercase(), env[key])).join("&");
        let prefix = name.path().file_name().unwrap().display();
        Installation {
            database: schema_for(&env["TICKWRIGHT_DATABASE_URL"], name.path()),
            storage: format!("s3://tickwright/game{prefix}?{query}"),
            redis: env["TICKWRIGHT_REDIS_URL"].clone(),
        }
    }

    pub(crate) fn configure(&self, config: &mut ServerConfig) {
        config.database_url = Some(self.database.clone());
        config.storage_url = Some(self.storage.clone());
        config.redis_url = Some(self.redis.clone());
        (config.drain, config.host.rate_limit) = (Some(Duration::ZERO), false);
    }

    pub(crate) fn node<G: Game>(&self) -> TestServer<G> {
        TestServer::with(|config| self.configure(config))
    }
}
