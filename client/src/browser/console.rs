//! Sends the log and panics to the browser's console.

use std::{io, panic};

use web_sys::console;

/// Gathers one line of the log, and prints it when it is dropped.
#[derive(Default)]
struct ConsoleLine(Vec<u8>);

pub(super) fn install() {
    // The exception that follows a panic is what brings up the page's own report.
    panic::set_hook(Box::new(|panic| {
        console::error_1(&panic.to_string().into());
    }));
    tracing_subscriber::fmt()
        .without_time()
        .with_target(false)
        .with_writer(ConsoleLine::default)
        .init();
}

impl io::Write for ConsoleLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for ConsoleLine {
    fn drop(&mut self) {
        console::log_1(&String::from_utf8_lossy(&self.0).trim().into());
    }
}
