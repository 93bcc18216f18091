//! Connecting to PostgreSQL as `psql` would with the same URL.

use std::{env, io};

use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgSslMode};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, PgPool};
use tokio::time::timeout;
use url::Url;

use super::error::StoreError;
use super::migrations::{for_postgres, migrator};
use super::time_limit::{TIME_LIMIT, within_time_limit};
use crate::tls;

/// A node that freezes in a transaction must lose its locks before its lease, or nobody could
/// fence it.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '3s'";
const ROOT_CERTIFICATE_KEYS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
const MAX_SCHEMA_BYTES: usize = 63;

/// Connects to the database at `url`, and brings it up to date.
pub(super) async fn open(url: &str, ca_pem: Option<&[u8]>) -> Result<PgPool, StoreError> {
    let mut url = Url::parse(url).map_err(|error| bad_url(&format!("is not a URL: {error}")))?;
    let schema = take_schema(&mut url)?;
    let options = connect_options(&url, ca_pem)?;
    if matches!(options.get_ssl_mode(), PgSslMode::VerifyCa) {
        tls::ensure_provider();
    }
    // A pool would try again until its time ran out, and then say only that.
    let (mut first, options) = connect(options).await?;
    let mut settings = SETTINGS.to_owned();
    if let Some(schema) = schema {
        create_schema(&mut first, &schema).await?;
        settings += &format!("; SET search_path = \"{schema}\"");
    }
    first.execute(AssertSqlSafe(settings.clone())).await?;
    first.close().await?;
    let pool = pool(options, settings);
    migrator(for_postgres).run(&pool).await?;
    Ok(pool)
}

/// Takes `schema=NAME`, which is ours and not PostgreSQL's, out of the URL's query.
fn take_schema(url: &mut Url) -> Result<Option<String>, StoreError> {
    let (mut ours, others): (Vec<_>, Vec<_>) =
        url.query_pairs().into_owned().partition(|(key, _)| key == "schema");
    let Some((_, schema)) = ours.pop() else { return Ok(None) };
    let is_plain = schema.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if !is_plain || !(1..=MAX_SCHEMA_BYTES).contains(&schema.len()) {
        return Err(bad_url("needs a schema of 1 to 63 small letters, digits or underscores"));
    }
    url.query_pairs_mut().clear().extend_pairs(others);
    Ok(Some(schema))
}

fn connect_options(url: &Url, ca_pem: Option<&[u8]>) -> Result<PgConnectOptions, StoreError> {
    // No column is a float, and PgBouncer refuses a client that sends this setting.
    let options = PgConnectOptions::from_url(url)?.extra_float_digits(None);
    let has_root = env::var_os("PGSSLROOTCERT").is_some()
        || url.query_pairs().any(|(key, _)| ROOT_CERTIFICATE_KEYS.contains(&&*key));
    Ok(match (has_root, options.get_ssl_mode(), ca_pem) {
        // Given a root, `psql` checks the certificate even under `require`.
        (true, PgSslMode::Require, _) => options.ssl_mode(PgSslMode::VerifyCa),
        (false, _, Some(pem)) => options.ssl_root_cert_from_pem(pem.into()),
        _ => options,
    })
}

/// Gives a connection, and the options that worked. Like `psql`, it goes on without TLS if that is
/// only preferred and cannot be had.
async fn connect(
    options: PgConnectOptions,
) -> Result<(PgConnection, PgConnectOptions), StoreError> {
    const OLD_CERTIFICATE: &str = "the database's certificate is X.509 version 1, which cannot be \
        used; issue it again as version 3, for example with a subjectAltName";
    match within_time_limit(options.connect()).await {
        // rustls's error comes as text inside two others.
        Err(error) if error.to_string().contains("UnsupportedCertVersion") => {
            if !matches!(options.get_ssl_mode(), PgSslMode::Prefer) {
                return Err(StoreError::Unusable(OLD_CERTIFICATE.into()));
            }
            tracing::warn!("{OLD_CERTIFICATE}; until then the connection is not encrypted");
            let plain = options.ssl_mode(PgSslMode::Disable);
            Ok((within_time_limit(plain.connect()).await?, plain))
        }
        connected => Ok((connected?, options)),
    }
}

async fn create_schema(connection: &mut PgConnection, schema: &str) -> Result<(), StoreError> {
    let create = AssertSqlSafe(format!("CREATE SCHEMA IF NOT EXISTS \"{schema}\""));
    let Err(error) = connection.execute(create).await else { return Ok(()) };
    // Another node has just made it, or this user may only use the one that was made for them.
    let find = sqlx::query("SELECT 1 FROM pg_namespace WHERE nspname = $1").bind(schema);
    find.fetch_optional(connection).await?.map(drop).ok_or(error.into())
}

/// A pool that runs the statements in `settings` on each new connection.
fn pool(options: PgConnectOptions, settings: String) -> PgPool {
    PgPoolOptions::new()
        .max_connections(10)
        .acquire_timeout(TIME_LIMIT)
        .after_connect(move |connection, _| {
            let settings = AssertSqlSafe(settings.clone());
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
        // In place of a ping. After a failover, a connection may lead to what is now a standby.
        .test_before_acquire(false)
        .before_acquire(|connection, _| {
            Box::pin(async move {
                let show = sqlx::query_scalar("SHOW transaction_read_only");
                let is_read_only: String = show.fetch_one(connection).await?;
                Ok(is_read_only == "off")
            })
        })
        // The pool pings a connection that comes back, with no limit. After a silent failover that
        // would keep each one, and its place, until TCP gave up.
        .after_release(|connection, _| {
            Box::pin(async move {
                timeout(TIME_LIMIT, connection.ping()).await.map_err(io::Error::from)??;
                Ok(true)
            })
        })
        .connect_lazy_with(options)
}

fn bad_url(why: &str) -> StoreError {
    StoreError::Unusable(format!("--database-url {why}"))
}
