//! A server in a process of its own, so that its CPU time and its memory are its alone.
//!
//! It prints where it listens, and then a reading for each line that it is sent.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::Instant,
};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

/// All are counted from the start of the process. Each pair is down, then up.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// Known on Linux only.
    pub peak_megabytes: Option<f64>,
    pub messages: [u64; 2],
    pub bytes: [u64; 2],
    pub round_millis: Vec<f64>,
}

/// Answers for the child until its parent goes. `count` adds what only the server knows.
pub(crate) fn attend(address: impl std::fmt::Display, count: impl Fn() -> Reading) -> bool {
    let began = Instant::now();
    println!("{address}");
    for _ in std::io::stdin().lines() {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        let reading = Reading {
            seconds: began.elapsed().as_secs_f64(),
            cpu_seconds: ProcessTime::now().as_duration().as_secs_f64(),
            peak_megabytes: peak
                .map(|kilobytes| kilobytes.trim().parse::<f64>().unwrap() * 1024e-6),
            ..count()
        };
        println!("{}", serde_json::to_string(&reading).unwrap());
    }
    true
}

pub(crate) struct Subject {
    pub address: String,
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Subject {
    pub(crate) fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut process = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut subject = Self {
            address: String::new(),
            process,
            output,
        };
        subject.address = subject.next_line();
        subject
    }

    pub(crate) fn read(&mut self) -> Reading {
        writeln!(self.process.stdin.as_mut().unwrap()).unwrap();
        serde_json::from_str(&self.next_line()).unwrap()
    }

    fn next_line(&mut self) -> String {
        (&mut self.output).lines().next().unwrap().unwrap()
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        self.process.wait().ok();
    }
}

impl Reading {
    /// What happened between an earlier reading and this one.
    pub(crate) fn since(mut self, earlier: &Self) -> Self {
        (self.seconds, self.cpu_seconds) = (
            self.seconds - earlier.seconds,
            self.cpu_seconds - earlier.cpu_seconds,
        );
        for way in [0, 1] {
            self.messages[way] -= earlier.messages[way];
            self.bytes[way] -= earlier.bytes[way];
        }
        self.round_millis.drain(..earlier.round_millis.len());
        self
    }

    pub(crate) fn percent_of_a_core(&self) -> f64 {
        100.0 * self.cpu_seconds / self.seconds
    }

    pub(crate) fn mean_bytes(&self) -> [usize; 2] {
        [0, 1].map(|way| self.bytes[way].div_ceil(self.messages[way].max(1)) as usize)
    }
}
