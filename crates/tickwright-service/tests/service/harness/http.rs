//! HTTP by hand, so that a test can also send what no library would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;

use super::PATIENCE;

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) body: String,
    pub(crate) bytes: Vec<u8>,
    head: Vec<String>,
}

/// Sends one request. `line` is a method and a path, and each header is `name: value`.
pub(crate) fn request(address: SocketAddr, line: &str, headers: &[&str], body: &str) -> Answer {
    send(address, line, headers, body.as_bytes())
}

pub(super) fn send(address: SocketAddr, line: &str, headers: &[&str], body: &[u8]) -> Answer {
    let mut stream = TcpStream::connect(address).unwrap();
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let head = format!("{line} HTTP/1.1\r\nhost: {address}\r\n{headers}");
    let head = format!("{head}content-length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
    Answer::read(&stream)
}

impl Answer {
    /// Reads one answer, and not a byte more.
    pub(crate) fn read(stream: &TcpStream) -> Answer {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let lines = BufReader::with_capacity(1, stream).lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let status = head[0].split(' ').nth(1).unwrap().parse().unwrap();
        let mut answer = Answer { status, body: String::new(), bytes: Vec::new(), head };
        let length = answer.header("content-length").map_or(0, |it| it.parse().unwrap());
        stream.take(length).read_to_end(&mut answer.bytes).unwrap();
        answer.body = String::from_utf8_lossy(&answer.bytes).into();
        answer
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert!(self.status < 300, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_status(&self, status: u16) {
        assert_eq!(self.status, status, "{}", self.body);
    }

    /// One field of each item of a page.
    #[track_caller]
    pub(crate) fn column(&self, field: &str) -> Vec<Value> {
        self.json()["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
    }

    /// Asserts that this is a problem of `status` and `code`, whose detail mentions `cause`.
    #[track_caller]
    pub(crate) fn assert_problem(&self, status: u16, code: &str, cause: &str) {
        let kind = self.header("content-type");
        assert_eq!((self.status, kind), (status, Some("application/problem+json")), "{self:?}");
        let problem: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!((&problem["status"], &problem["code"]), (&status.into(), &code.into()));
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
}
