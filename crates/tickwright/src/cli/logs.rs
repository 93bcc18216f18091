use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;

use super::log_queue::{FlushGuard, LogQueue};

#[derive(Args)]
#[group(skip)]
pub(super) struct Flags {
    /// The least severe messages to log: off, error, warn, info, debug or trace
    #[arg(long, env = "TICKWRIGHT_LOG", default_value = "info", value_name = "LEVEL")]
    log: LevelFilter,
    /// How to write the log, which goes to standard error
    #[arg(long, env = "TICKWRIGHT_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Flags {
    /// Starts logging, unless the game has set up its own. Dropping the guard flushes the log.
    pub(super) fn start(&self) -> io::Result<FlushGuard> {
        let queue = LogQueue::start(io::stderr())?;
        let guard = queue.flush_guard();
        let logs = tracing_subscriber::fmt()
            .with_max_level(self.log)
            .with_target(false)
            .with_writer(move || queue.clone());
        let started = match self.log_format {
            Format::Text => logs.with_ansi(io::stderr().is_terminal()).try_init(),
            Format::Json => logs.json().flatten_event(true).try_init(),
        };
        if started.is_ok() {
            // The default hook writes to standard error from the shard, and could block there.
            std::panic::set_hook(Box::new(|panic| {
                let at = panic.location().map(ToString::to_string);
                tracing::error!(at, cause = ?panic.payload_as_str().unwrap_or_default(), "panic");
            }));
        }
        Ok(guard)
    }
}
