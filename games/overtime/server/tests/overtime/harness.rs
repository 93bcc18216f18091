//! Starts the real binary, and stops it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// How long anything may take before a test gives up. No passing test comes near it.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A server on a port and a folder of its own. Dropping it ends it.
pub(crate) struct Server {
    pub(crate) url: String,
    pub(crate) process: Child,
    pub(crate) data: TempDir,
}

/// Makes a command that runs the program with these space-separated arguments, and none of the
/// caller's settings.
pub(crate) fn overtime(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_overtime"));
    for (name, _) in std::env::vars_os() {
        if ["TICKWRIGHT_", "AWS_"].iter().any(|it| name.to_string_lossy().starts_with(it)) {
            command.env_remove(name);
        }
    }
    command.args(arguments.split_whitespace());
    command
}

/// Runs `command` with `--json`, and gives its exit code and what it printed.
#[track_caller]
pub(crate) fn report(command: &mut Command) -> (i32, Value) {
    let output = command.arg("--json").output().unwrap();
    let report = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (output.status.code().unwrap(), report)
}

/// Asserts exit code 2, with nothing printed but one line of error that mentions `cause`.
#[track_caller]
pub(crate) fn assert_refused(command: &mut Command, cause: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let error = String::from_utf8(stderr).unwrap();
    assert_eq!((status.code(), stdout.len(), error.lines().count()), (Some(2), 0, 1), "{error}");
    assert!(error.starts_with("error: ") && error.contains(cause), "{error}");
}

/// Calls `done` until it returns true, and panics if that takes longer than [`TIMEOUT`].
#[track_caller]
pub(crate) fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn signal(process: &Child, name: &str) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Server {
    pub(crate) fn start() -> Server {
        Server::spawn(&mut overtime("serve --listen 127.0.0.1:0 --log warn --rate-limit off"))
    }

    /// Runs `command` with a temporary `--data`, and waits for it to print its address.
    pub(crate) fn spawn(command: &mut Command) -> Server {
        let data = tempfile::tempdir().unwrap();
        let (process, url) = launch(command, &data).expect("it prints its address");
        Server { url, process, data }
    }

    /// Sends the server a signal, and waits for it to end.
    pub(crate) fn signal(&mut self, name: &str) -> ExitStatus {
        signal(&self.process, name);
        wait_until("it exits", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }

    /// Starts a server that has ended again, on the same address and folder.
    pub(crate) fn restart(&mut self) {
        self.restart_with(|| overtime("serve --log warn --rate-limit off"));
    }

    pub(crate) fn restart_with(&mut self, serve: impl Fn() -> Command) {
        // Some other socket may have the port for a moment.
        wait_until("it starts again", || {
            let launched = launch(serve().args(["--listen", self.address()]), &self.data);
            let Some((process, _)) = launched else { return false };
            self.process = process;
            true
        });
    }

    pub(crate) fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    /// The status and body of the answer to `line`, which is a method and a path.
    pub(crate) fn request(&self, line: &str) -> (u16, String) {
        let (status, body) = self.fetch(line);
        (status, String::from_utf8(body).unwrap())
    }

    pub(crate) fn fetch(&self, line: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        let mut answer = Vec::new();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
            .write_all(format!("{line} HTTP/1.0\r\ncontent-length: 0\r\n\r\n").as_bytes())
            .unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4;
        let head = String::from_utf8_lossy(&answer[..body]);
        (head.split(' ').nth(1).unwrap().parse().unwrap(), answer[body..].into())
    }

    /// The items in the first page of a list.
    pub(crate) fn list(&self, name: &str) -> Vec<Value> {
        let (_, page) = self.request(&format!("GET /api/{name}?limit=200"));
        serde_json::from_str::<Value>(&page).unwrap()["items"].as_array().unwrap().clone()
    }

    /// The value of a metric on each shard.
    pub(crate) fn metric(&self, name: &str) -> Vec<u64> {
        let (_, text) = self.request("GET /metrics");
        let prefix = format!("tickwright_{name}{{");
        let lines = text.lines().filter(|line| line.starts_with(&prefix));
        let values: Vec<u64> =
            lines.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
        assert!(!values.is_empty(), "there is no {name} in:\n{text}");
        values
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // An error means that it has ended already.
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

fn launch(command: &mut Command, data: &TempDir) -> Option<(Child, String)> {
    command.arg("--data").arg(data.path()).stdout(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let Some(url) = line.find("http://") else {
        process.wait().ok();
        return None;
    };
    Some((process, line[url..].trim().into()))
}
