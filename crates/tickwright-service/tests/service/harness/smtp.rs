//! A small SMTP server on loopback, which can be told how to answer a recipient.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub(crate) struct SmtpServer {
    pub(crate) url: String,
    /// The reply to `RCPT`. With an empty one it hangs up without a greeting.
    pub(crate) reply: Arc<Mutex<&'static str>>,
    /// Each mail, after the commands that came before it.
    pub(crate) inbox: Arc<Mutex<Vec<String>>>,
}

impl SmtpServer {
    pub(crate) fn start(reply: &'static str) -> SmtpServer {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("smtp://{}", listener.local_addr().unwrap());
        let server = SmtpServer { url, reply: Arc::new(reply.into()), inbox: Arc::default() };
        let theirs = server.clone();
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|it| _ = theirs.serve(it))
        });
        server
    }

    fn serve(&self, mut stream: TcpStream) -> Option<()> {
        let reply = Some(*self.reply.lock().unwrap()).filter(|reply| !reply.is_empty())?;
        let mut lines = BufReader::new(stream.try_clone().ok()?).lines().map_while(Result::ok);
        let mut say = |text: &str| stream.write_all(format!("{text}\r\n").as_bytes()).ok();
        say("220 ready")?;
        let mut mail = Vec::new();
        loop {
            mail.push(lines.next()?);
            match &mail[mail.len() - 1][..4] {
                "RCPT" => say(reply)?,
                "DATA" => {
                    say("354 go on")?;
                    mail.extend(lines.by_ref().take_while(|line| line != "."));
                    self.inbox.lock().unwrap().push(mail.join("\n"));
                    say("250 taken")?;
                }
                "QUIT" => return say("221 bye"),
                _ => say("250 ok")?,
            }
        }
    }
}
