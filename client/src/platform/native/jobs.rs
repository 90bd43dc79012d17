//! Runs jobs on threads.

use std::{
    future,
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    time::Duration,
};

use super::task::spawn;
use crate::platform::types::Job;

/// Runs a job at once, on this thread. Call it only from a task that is in the background already.
pub(crate) fn run_job<J: Job>(job: J) -> impl Future<Output = J::Output> {
    future::ready(job.run())
}

/// A thread that runs jobs in order. It ends when this is dropped.
pub(crate) struct JobQueue<J: Job> {
    jobs: SyncSender<J>,
    outputs: Receiver<J::Output>,
}

impl<J: Job> JobQueue<J> {
    /// The caller keeps no more than `capacity` jobs whose outputs it has not received.
    pub(crate) fn new(capacity: usize) -> Self {
        let (jobs, job_receiver) = sync_channel::<J>(capacity);
        let (output_sender, outputs) = sync_channel(capacity);
        spawn(J::NAME, move || {
            for job in job_receiver {
                if output_sender.send(job.run()).is_err() {
                    break;
                }
            }
        });
        Self { jobs, outputs }
    }

    pub(crate) fn send(&self, job: J) {
        self.jobs.send(job).ok();
    }

    /// Returns the output of a finished job, if there is one within `max_wait`.
    pub(crate) fn receive(&self, max_wait: Duration) -> Option<J::Output> {
        self.outputs.recv_timeout(max_wait).ok()
    }
}
