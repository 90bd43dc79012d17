//! Runs a server in a child process, so that the CPU time and memory measured are its alone.
//!
//! The child prints its address, and then prints its usage for each line that it is sent.

use std::{
    env,
    fmt::Display,
    fs,
    io::{self, BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::Instant,
};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

/// How long clients play before measuring begins.
pub(crate) const WARM_UP_SECONDS: f64 = 4.0;
pub(crate) const MEASURED_SECONDS: f64 = 20.0;

/// The parent's handle on the child.
pub(crate) struct ServerProcess {
    /// What clients connect to.
    pub address: String,
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl ServerProcess {
    /// Runs this program again, with arguments that make it a server.
    pub(crate) fn start(arguments: &[&str]) -> Self {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self {
            address: output.next().unwrap().unwrap(),
            child,
            output,
        }
    }

    /// Returns what the server has used since it started.
    pub(crate) fn usage(&mut self) -> ResourceUsage {
        writeln!(self.child.stdin.as_mut().unwrap()).unwrap();
        serde_json::from_str(&self.output.next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        // Waiting closes the child's standard input, which tells it to exit.
        self.child.wait().ok();
    }
}

/// Answers the parent, from inside the child, until the parent goes. `server_usage` gives the
/// numbers that only the server knows.
pub(crate) fn report_to_parent(address: impl Display, server_usage: impl Fn() -> ResourceUsage) {
    let started_at = Instant::now();
    println!("{address}");
    for _ in io::stdin().lines() {
        let usage = ResourceUsage {
            peak_megabytes: peak_megabytes(),
            seconds: started_at.elapsed().as_secs_f64(),
            cpu_seconds: ProcessTime::now().as_duration().as_secs_f64(),
            ..server_usage()
        };
        println!("{}", serde_json::to_string(&usage).unwrap());
    }
}

fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<f64>().unwrap() * 1024e-6)
}

/// What a server has used over a period.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ResourceUsage {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// The most memory held since the process started. It is known only on Linux.
    pub peak_megabytes: Option<f64>,
    pub down: MessageCount,
    pub up: MessageCount,
    /// How long each of the server's updates took.
    pub update_times_ms: Vec<f64>,
}

impl ResourceUsage {
    /// Returns what was used between an earlier reading and this one.
    pub(crate) fn since(&self, earlier: &Self) -> Self {
        Self {
            seconds: self.seconds - earlier.seconds,
            cpu_seconds: self.cpu_seconds - earlier.cpu_seconds,
            peak_megabytes: self.peak_megabytes,
            down: self.down.since(earlier.down),
            up: self.up.since(earlier.up),
            update_times_ms: self.update_times_ms[earlier.update_times_ms.len()..].to_vec(),
        }
    }

    pub(crate) fn update_ms_at(&self, percentile: usize) -> f64 {
        let mut times = self.update_times_ms.clone();
        times.sort_by(f64::total_cmp);
        times[times.len() * percentile / 100]
    }

    pub(crate) fn percent_of_a_core(&self) -> f64 {
        100.0 * self.cpu_seconds / self.seconds
    }
}

/// The messages that have travelled in one direction.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct MessageCount {
    pub messages: u64,
    pub bytes: u64,
}

impl MessageCount {
    fn since(self, earlier: Self) -> Self {
        Self {
            messages: self.messages - earlier.messages,
            bytes: self.bytes - earlier.bytes,
        }
    }

    pub(crate) fn mean_bytes(self) -> usize {
        self.bytes.div_ceil(self.messages.max(1)) as usize
    }
}
