//! Child processes that run alongside a test, and never outlive it.

use std::{
    fs,
    io::Write,
    ops::{Deref, DerefMut},
    process::{Child, Command, ExitStatus},
    thread,
};

use tempfile::NamedTempFile;

use super::{polling::poll_for, programs::expect_success};

/// A child process, which is killed when this is dropped.
pub(crate) struct ChildGuard(pub Child);

impl ChildGuard {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Sends a signal, which is named without its `SIG`.
    pub(crate) fn signal(&self, name: &str) {
        expect_success(Command::new("kill").args(["-s", name, &self.id().to_string()]));
    }
}

impl Deref for ChildGuard {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for ChildGuard {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.kill().ok();
        self.wait().ok();
    }
}

/// A child process whose two output streams go to one log, which is printed if the test fails.
pub(crate) struct LoggedProcess {
    pub child: ChildGuard,
    log: NamedTempFile,
}

impl LoggedProcess {
    pub(crate) fn start(mut command: Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let open_log = || fs::File::options().append(true).open(log.path()).unwrap();
        let child = ChildGuard::spawn(command.stdout(open_log()).stderr(open_log()));
        Self { child, log }
    }

    /// Returns all that the process has written so far.
    pub(crate) fn output(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// Waits for a complete line that contains `text`, and returns it. Earlier output counts too.
    pub(crate) fn wait_for_line(&self, text: &str) -> String {
        poll_for(text, || {
            self.output()
                .split_inclusive('\n')
                .find(|line| line.contains(text) && line.ends_with('\n'))
                .map(|line| line.trim_end().to_owned())
        })
    }

    /// Writes a line to the process's standard input, which must be a pipe.
    pub(crate) fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub(crate) fn wait_for_exit(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    /// Sends `SIGTERM`, and waits for the process to exit.
    pub(crate) fn terminate(mut self) -> ExitStatus {
        self.child.signal("TERM");
        self.wait_for_exit()
    }
}

impl Drop for LoggedProcess {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("A program had said:\n{}", self.output());
        }
    }
}
