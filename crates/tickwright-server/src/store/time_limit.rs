use std::time::Duration;

use super::error::StoreError;

/// How long a statement may take before the database counts as away.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(5);

pub(super) async fn within_time_limit<T>(
    work: impl Future<Output = sqlx::Result<T>>,
) -> Result<T, StoreError> {
    let answer = tokio::time::timeout(TIME_LIMIT, work).await.map_err(|_| StoreError::TimedOut)?;
    Ok(answer?)
}
