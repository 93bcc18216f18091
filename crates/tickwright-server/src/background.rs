//! Work that goes on apart from its caller.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};

/// A thread cannot raise its priority again, so these have a pool of their own.
static POOL: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = Builder::new_current_thread();
    builder.thread_name("background").on_thread_start(give_way);
    builder.build().expect("a runtime with no drivers asks the system for nothing")
});

/// Does heavy `work` on a thread that gives way to the shards, and gives `None` if it panics. The
/// work is finished even if the caller stops waiting.
pub(crate) async fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    POOL.spawn_blocking(work).await.ok()
}

/// Runs `work` to its end even if the caller stops waiting, and gives `None` if it panics.
pub(crate) async fn finish<T: Send + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> Option<T> {
    tokio::spawn(work).await.ok()
}

/// On Linux a priority belongs to one thread. Elsewhere this would slow the shards too.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_the_work_has_a_lower_priority() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let own = niceness();
        assert_eq!([run(niceness).await, Some(niceness())], [Some((own + 10).min(19)), Some(own)]);
    }
}
