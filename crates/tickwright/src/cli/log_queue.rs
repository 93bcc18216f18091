//! Carries log lines to a thread that writes them, so that a slow reader cannot stall a shard.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::Duration;

/// The most lines that may wait to be written. Further lines are dropped.
const MAX_WAITING_LINES: usize = 4096;
/// How long a process that is ending waits for its last lines to be written.
const LAST_LINES_TIMEOUT: Duration = Duration::from_secs(1);

/// A writer that never blocks. Each write is one line.
#[derive(Clone)]
pub(super) struct LogQueue(SyncSender<Entry>);

/// Dropping this waits for the lines in a queue to be written.
pub(super) struct FlushGuard(LogQueue);

enum Entry {
    Line(Vec<u8>),
    /// Asks to be told when the lines before it are written.
    Flush(Sender<()>),
}

impl LogQueue {
    /// Starts the thread that writes to `output`.
    pub(super) fn start(mut output: impl Write + Send + 'static) -> io::Result<LogQueue> {
        let (queue, entries) = mpsc::sync_channel(MAX_WAITING_LINES);
        thread::Builder::new().name("log".into()).spawn(move || {
            for entry in entries {
                // There is nowhere to report that either of these has failed.
                match entry {
                    Entry::Line(line) => output.write_all(&line).ok(),
                    Entry::Flush(done) => done.send(()).ok(),
                };
            }
        })?;
        Ok(LogQueue(queue))
    }

    pub(super) fn flush_guard(&self) -> FlushGuard {
        FlushGuard(self.clone())
    }
}

impl Write for LogQueue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.try_send(Entry::Line(line.to_vec())).ok();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for FlushGuard {
    fn drop(&mut self) {
        let FlushGuard(LogQueue(queue)) = self;
        let (done, written) = mpsc::channel();
        if queue.try_send(Entry::Flush(done)).is_ok() {
            written.recv_timeout(LAST_LINES_TIMEOUT).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn lines_that_nobody_reads_are_dropped_whole_and_block_no_writer() {
        const SENT: usize = 20 * MAX_WAITING_LINES;
        let line = |number: usize| format!("{number:099}\n");
        let (mut reader, output) = io::pipe().unwrap();
        let mut queue = LogQueue::start(output).unwrap();
        for number in 0..SENT {
            queue.write_all(line(number).as_bytes()).unwrap();
        }
        drop(queue);

        let mut log = String::new();
        reader.read_to_string(&mut log).unwrap();
        let first_lines: String = (0..MAX_WAITING_LINES).map(line).collect();
        assert!(log.starts_with(&first_lines));
        assert!(log.lines().count() < SENT && log.lines().all(|line| line.len() == 99));
    }
}
