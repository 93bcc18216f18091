//! A server under test, pinned to its core, and what Linux says that it uses.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustls::crypto::aws_lc_rs::default_provider;
use tempfile::TempDir;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::peers::{Http, Peer, TLS_FILES, Traffic};

/// The unit of the times in `/proc/PID/stat`, which Linux fixes at a hundredth of a second.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// A running server. Dropping it ends the process.
pub struct Server {
    child: Child,
    pub http: Http,
    pub scratch: TempDir,
}

impl Server {
    /// Starts `peer` with every thread of it on `cores`, which is one or a list such as `0,1`.
    pub fn start(peer: &dyn Peer, traffic: Traffic, cores: impl ToString) -> Result<Server> {
        let scratch = scratch_folder()?;
        let certificate = traffic.is_secure().then(|| make_certificate(scratch.path()));
        let http = client_trusting(certificate.transpose()?)?;
        let command = peer.command(scratch.path(), traffic);
        let child = Command::new("taskset")
            .args(["--cpu-list", &cores.to_string()])
            .arg(command.get_program())
            .args(command.get_args())
            // That is for the load generator alone.
            .env_remove("GLIBC_TUNABLES")
            .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run taskset")?;
        let mut server = Server { child, http, scratch };
        let mut lines = BufReader::new(server.child.stdout.take().context("no output")?)
            .lines()
            .map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.rsplit_once("://")?.1.to_owned()));
        server.http.address = address.with_context(|| format!("{} did not start", peer.name()))?;
        std::thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        Ok(server)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn resident_kib(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    pub fn open_files(&self) -> Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/fd", self.pid()))?.count())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

/// Writes a certificate for the loopback address and its key into `folder`.
fn make_certificate(folder: &Path) -> Result<Certificate<'static>> {
    let [certificate, key] = TLS_FILES;
    let arguments = format!(
        "req -x509 -config /dev/null -subj /CN=bench -addext subjectAltName=IP:127.0.0.1 -nodes \
         -newkey ec -pkeyopt ec_paramgen_curve:P-256 -out {certificate} -keyout {key}"
    );
    let made = Command::new("openssl").args(arguments.split(' ')).current_dir(folder).output()?;
    ensure!(made.status.success(), "openssl: {}", String::from_utf8_lossy(&made.stderr));
    Ok(Certificate::from_pem(&fs::read(folder.join(certificate))?)?)
}

/// A client for a server that has this `certificate`, or none. Its address is yet to be filled in.
fn client_trusting(certificate: Option<Certificate<'static>>) -> Result<Http> {
    let provider = Arc::new(default_provider());
    let mut tls = None;
    if let Some(certificate) = &certificate {
        let mut roots = rustls::RootCertStore::empty();
        roots.add(certificate.der().into())?;
        let builder = rustls::ClientConfig::builder_with_provider(provider.clone());
        let builder = builder.with_safe_default_protocol_versions()?;
        tls = Some(Arc::new(builder.with_root_certificates(roots).with_no_client_auth()));
    }
    let trust = TlsConfig::builder()
        .root_certs(RootCerts::from(certificate))
        .unversioned_rustls_crypto_provider(provider);
    let config = ureq::Agent::config_builder()
        .proxy(None)
        .timeout_global(Some(Duration::from_secs(20)))
        .tls_config(trust.build());
    Ok(Http { address: String::new(), agent: config.build().into(), tls })
}

/// Returns the user and kernel time of all the threads that a process has had.
pub fn cpu_time(pid: u32) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let fields = stat.rsplit_once(')').context("unreadable stat")?.1.split_whitespace();
    Ok(CLOCK_TICK * fields.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

/// Returns the time, over all CPUs, that this machine wanted and its hypervisor gave to another.
pub fn stolen_time() -> Result<Duration> {
    let stat = fs::read_to_string("/proc/stat")?;
    let stolen = stat.split_whitespace().nth(8).context("unreadable /proc/stat")?;
    Ok(CLOCK_TICK * stolen.parse::<u32>()?)
}

/// A folder beside the build rather than in /tmp, which may be memory and so make syncs free.
pub fn scratch_folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(std::env::current_exe()?.parent().context("no folder")?)?)
}
