//! Files in an S3 bucket.

use std::io;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use object_store::aws::{AmazonS3, AmazonS3Builder, AmazonS3ConfigKey};
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{
    Certificate, ClientConfigKey, ClientOptions, Error, ObjectStoreExt, RetryConfig,
};
use url::Url;

use super::storage::Storage;

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// A larger file, such as a crowd's replay, is given longer.
const LARGE_BYTES: usize = 8 << 20;
const LARGE_TIME_LIMIT: &str = "5m";

/// The part of a bucket below a prefix.
pub(super) struct Bucket {
    usual: PrefixStore<AmazonS3>,
    /// The same, with the time limit of a large file.
    patient: PrefixStore<AmazonS3>,
}

impl Bucket {
    /// Takes its settings from `AWS_*` variables, and then from the URL's query. It trusts the
    /// certificates in `ca_pem` besides the system's.
    pub(super) fn open(url: &Url, ca_pem: Option<&[u8]>) -> io::Result<Bucket> {
        let mut client = ClientOptions::new().with_timeout(TIME_LIMIT);
        for certificate in Certificate::from_pem_bundle(ca_pem.unwrap_or_default())? {
            client = client.with_root_certificate(certificate);
        }
        // The defaults retry for three minutes, which neither a request nor `/readyz` can wait for.
        let retry = RetryConfig {
            max_retries: 2,
            retry_timeout: Duration::from_secs(3),
            ..RetryConfig::default()
        };
        let mut builder = AmazonS3Builder::new()
            .with_client_options(client)
            .with_retry(retry)
            // Some stores lack `POST ?delete`, and all have `DELETE`.
            .with_disable_bulk_delete(true);
        // `from_env` would read these into client options of its own, without the certificates.
        for (name, value) in std::env::vars_os() {
            let name = name.to_string_lossy().to_ascii_lowercase();
            if let (true, Ok(key)) = (name.starts_with("aws_"), name.parse()) {
                builder = builder.with_config(key, value.to_string_lossy());
            }
        }
        builder = builder.with_bucket_name(url.host_str().unwrap_or_default());
        for (key, value) in url.query_pairs() {
            builder = builder.with_config(key.parse()?, value);
        }
        let endpoints = [AmazonS3ConfigKey::Endpoint, AmazonS3ConfigKey::S3Endpoint];
        let is_plain_http =
            |key| builder.get_config_value(key).is_some_and(|url| url.starts_with("http:"));
        if endpoints.iter().any(is_plain_http) {
            builder = builder.with_allow_http(true);
        }
        let prefix = Path::from_url_path(url.path()).map_err(Error::from)?;
        let timeout = AmazonS3ConfigKey::Client(ClientConfigKey::Timeout);
        let patient = builder.clone().with_config(timeout, LARGE_TIME_LIMIT);
        Ok(Bucket {
            usual: PrefixStore::new(builder.build()?, prefix.clone()),
            patient: PrefixStore::new(patient.build()?, prefix),
        })
    }
}

#[async_trait]
impl Storage for Bucket {
    async fn put(&self, key: &str, bytes: Bytes) -> io::Result<()> {
        let store = if bytes.len() > LARGE_BYTES { &self.patient } else { &self.usual };
        store.put(&key.into(), bytes.into()).await?;
        Ok(())
    }

    async fn get(&self, key: &str) -> io::Result<Option<Bytes>> {
        match self.usual.get(&key.into()).await {
            Ok(object) if object.meta.size > LARGE_BYTES as u64 => {
                drop(object);
                Ok(Some(self.patient.get(&key.into()).await?.bytes().await?))
            }
            Ok(object) => Ok(Some(object.bytes().await?)),
            Err(Error::NotFound { .. }) => Ok(None),
            Err(Error::PermissionDenied { .. }) => Err(io::ErrorKind::PermissionDenied.into()),
            Err(error) => Err(error.into()),
        }
    }

    async fn delete(&self, key: &str) -> io::Result<()> {
        match self.usual.delete(&key.into()).await {
            Ok(()) | Err(Error::NotFound { .. }) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
