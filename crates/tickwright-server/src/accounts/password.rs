use std::ops::RangeInclusive;
use std::sync::Arc;

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::password_hash::{self, generate_salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use tokio::sync::Semaphore;

use crate::background;
use crate::model::Error;

const LENGTH: RangeInclusive<usize> = 8..=256;
/// Passwords that may be in hand or waiting. Past this, callers are told to try again.
const MAX_WAITING: usize = 256;

/// glibc gives a block back to the system for certain only if it is over 32 MiB. Argon2's own 19 MiB
/// would stay with the process, once for each thread that had hashed.
const RETURNED_BLOCKS: usize = (33 << 20) / Block::SIZE;

/// Hashes passwords with argon2id at its default cost, a few at a time, in the background.
pub(crate) struct Hasher {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Hasher {
    /// A hasher that leaves a processor for each of this many shards, where it can.
    pub(crate) fn beside(shards: usize) -> Hasher {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let running = Semaphore::new(processors.saturating_sub(shards).clamp(1, 4)).into();
        Hasher { running, waiting: Semaphore::new(MAX_WAITING) }
    }

    /// Refuses a password that may not be chosen.
    pub(crate) fn check(password: &str) -> Result<(), Error> {
        if !LENGTH.contains(&password.chars().count()) {
            let (least, most) = LENGTH.into_inner();
            return Err(Error::invalid(format!(
                "a password must have {least} to {most} characters"
            )));
        }
        Ok(())
    }

    /// Checks a new password, and gives the hash to store for it.
    pub(crate) async fn hash(&self, password: &str) -> Result<String, Error> {
        Hasher::check(password)?;
        let password = normalize(password);
        let hash = self.run(move || new_hash(&password)).await?;
        Ok(hash.map_err(Error::unavailable)?.to_string())
    }

    /// Says whether `password` has the `stored` hash. It takes as long without one, so that the
    /// time does not tell whether there is such an account.
    pub(crate) async fn verify(&self, password: &str, stored: Option<&str>) -> Result<bool, Error> {
        let password = normalize(password);
        let stored = stored.and_then(|hash| PasswordHash::new(hash).ok());
        let verify = move || match stored {
            Some(stored) => digest(&password, &stored).is_ok_and(|it| Some(it) == stored.hash),
            None => {
                new_hash(&password).ok();
                false
            }
        };
        self.run(verify).await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let busy = || Error::unavailable("too many people are signing in; try again in a moment");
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

/// Hashes `password` with a new salt, at argon2id's default cost.
fn new_hash(password: &str) -> password_hash::Result<PasswordHash> {
    let mut new = PasswordHash {
        algorithm: Algorithm::default().ident(),
        version: Some(Version::default().into()),
        params: ParamsString::try_from(Params::default())?,
        salt: Some(Salt::new(&generate_salt())?),
        hash: None,
    };
    new.hash = Some(digest(password, &new)?);
    Ok(new)
}

/// What `password` gives under the algorithm, cost and salt of `like`. Outputs are compared in
/// constant time.
fn digest(password: &str, like: &PasswordHash) -> password_hash::Result<Output> {
    let algorithm = Algorithm::try_from(like.algorithm.as_str())?;
    let version = like.version.map(Version::try_from).transpose()?.unwrap_or_default();
    let params = Params::try_from(like)?;
    let salt = like.salt.as_deref().unwrap_or_default();

    // Memory that is reserved and never touched costs nothing.
    let mut memory = Vec::with_capacity(RETURNED_BLOCKS);
    memory.resize(params.block_count(), Block::new());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    let argon2 = Argon2::new(algorithm, version, params);
    argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, memory)?;
    Ok(Output::new(&output)?)
}

/// Keyboards differ in how they compose the same letters.
fn normalize(password: &str) -> String {
    Normalizer::new_nfkc().normalize(password).into()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;

    use futures_util::future::join_all;

    use super::*;

    #[test]
    fn a_new_hash_is_what_the_library_would_make_and_check() {
        use argon2::PasswordVerifier;
        let hash = new_hash("a password").unwrap().to_string();
        assert!(hash.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{hash}");
        assert_eq!(Argon2::default().verify_password(b"a password", hash.as_str()), Ok(()));
    }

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
        let mut burst = Vec::from_iter((0..300).map(|_| Box::pin(hasher.run(work))));
        burst.retain_mut(|call| futures_util::FutureExt::now_or_never(call).is_none());
        drop(held);
        let others = join_all(burst).await.into_iter().map(Result::unwrap);
        assert_eq!(Vec::from_iter(others), [0; MAX_WAITING]);
    }
}
