use std::ops::RangeInclusive;
use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use tokio::sync::Semaphore;

use crate::background;
use crate::problem::Problem;

const LENGTH: RangeInclusive<usize> = 8..=256;
/// Passwords that may be in hand or waiting. Past this, callers are told to try again.
const MAX_WAITING: usize = 64;

/// Hashes passwords with argon2id at its default cost, a few at a time, in the background.
pub(crate) struct Hasher {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Hasher {
    /// Leaves a processor for each shard where it can.
    pub(crate) fn beside(shards: usize) -> Hasher {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let running = Semaphore::new(processors.saturating_sub(shards).clamp(1, 4)).into();
        Hasher { running, waiting: Semaphore::new(MAX_WAITING) }
    }

    /// The hash to store for a new password.
    pub(crate) async fn hash(&self, password: &str) -> Result<String, Problem> {
        if !LENGTH.contains(&password.chars().count()) {
            let (least, most) = LENGTH.into_inner();
            return Err(Problem::bad_request(format!(
                "a password must have {least} to {most} characters"
            )));
        }
        let password = normal(password);
        let hash = move || Argon2::default().hash_password(password.as_bytes());
        Ok(self.run(hash).await?.map_err(Problem::unavailable)?.to_string())
    }

    /// Takes as long without a `stored` hash, so that the time does not tell whether there is one.
    pub(crate) async fn verify(
        &self,
        password: &str,
        stored: Option<&str>,
    ) -> Result<bool, Problem> {
        let (password, stored) =
            (normal(password), stored.and_then(|it| PasswordHash::new(it).ok()));
        let verify = move || match stored {
            Some(stored) => Argon2::default().verify_password(password.as_bytes(), &stored).is_ok(),
            None => Argon2::default().hash_password(password.as_bytes()).is_ok_and(|_| false),
        };
        self.run(verify).await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || Problem::unavailable("too many people are signing in; try again in a moment");
        let _place = self.waiting.try_acquire().map_err(|_| busy())?;
        // The work holds the turn, so a caller who hangs up does not free it early.
        let turn = self.running.clone().acquire_owned().await.map_err(|_| busy())?;
        let work = move || {
            let _turn = turn;
            work()
        };
        background::run(work).await.ok_or_else(busy)
    }
}

/// Keyboards differ in how they compose the same letters.
fn normal(password: &str) -> String {
    Normalizer::new_nfkc().normalize(password).into()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn a_burst_is_worked_through_one_at_a_time_and_its_excess_refused() {
        static IN_HAND: AtomicUsize = AtomicUsize::new(0);
        let hasher = Hasher::beside(usize::MAX);
        let work = || {
            let others = IN_HAND.fetch_add(1, SeqCst);
            std::thread::sleep(std::time::Duration::from_millis(2));
            IN_HAND.fetch_sub(1, SeqCst);
            others
        };
        let held = hasher.running.acquire().await.unwrap();
        let mut burst = Vec::from_iter((0..100).map(|_| Box::pin(hasher.run(work))));
        burst.retain_mut(|call| futures_util::FutureExt::now_or_never(call).is_none());
        drop(held);
        let others = join_all(burst).await.into_iter().map(Result::unwrap);
        assert_eq!(Vec::from_iter(others), [0; MAX_WAITING]);
    }
}
