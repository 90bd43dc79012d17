//! Starts a client in the background, and hands the window its handle once it has joined.

use std::{
    io,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
};

use korok_shared::{
    connection::{TransportError, VerifiedServer},
    lock,
    session::Session,
};

use super::{
    client::{CANCEL_POLL_INTERVAL, Client},
    handle::{ClientHandle, Mailbox, MailboxInputSource, SessionObserver},
    join::Destination,
    options::ConnectOptions,
    shared_session::SharedSession,
};
use crate::platform::{self, Task};

type JoinResult = Result<(SharedSession, Option<VerifiedServer>), TransportError>;

/// A client that is joining in the background. Dropping this gives up.
pub(crate) struct ConnectAttempt {
    result: Receiver<JoinResult>,
    mailbox: Arc<Mutex<Mailbox>>,
    task: Option<Task<()>>,
}

impl ConnectAttempt {
    /// Starts joining. `make_observer` is called on the client's task, once there is a session.
    pub(crate) fn start<Observer: SessionObserver>(
        destination: Destination,
        options: ConnectOptions,
        make_observer: impl FnOnce(&Session) -> Observer + Send + 'static,
    ) -> io::Result<Self> {
        let mailbox = Arc::<Mutex<Mailbox>>::default();
        let (sender, result) = sync_channel(1);
        let work = join_and_play(destination, options, make_observer, mailbox.clone(), sender);
        let task = platform::spawn_async("client", work)?;
        Ok(Self {
            result,
            mailbox,
            task: Some(task),
        })
    }

    /// The number of the present attempt, if it is not the first.
    pub(crate) fn retry_number(&self) -> Option<u32> {
        lock(&self.mailbox).retry_number
    }

    /// Returns the result, once, if there is one yet.
    pub(crate) fn poll(&mut self) -> Option<Result<ClientHandle, TransportError>> {
        let result = self.result.try_recv().ok()?;
        Some(self.finish(result))
    }

    /// Blocks until there is a result.
    pub(crate) fn wait(&mut self) -> Result<ClientHandle, TransportError> {
        let result = self.result.recv().unwrap_or(Err(TransportError::Lost));
        self.finish(result)
    }

    /// The handle takes the mailbox, so that dropping the attempt no longer stops the client.
    fn finish(&mut self, result: JoinResult) -> Result<ClientHandle, TransportError> {
        let (session, server) = result?;
        let mailbox = std::mem::take(&mut self.mailbox);
        Ok(ClientHandle::new(
            session,
            server,
            mailbox,
            self.task.take(),
        ))
    }
}

impl Drop for ConnectAttempt {
    fn drop(&mut self) {
        lock(&self.mailbox).is_leaving = true;
    }
}

async fn join_and_play<Observer: SessionObserver>(
    destination: Destination,
    options: ConnectOptions,
    make_observer: impl FnOnce(&Session) -> Observer,
    mailbox: Arc<Mutex<Mailbox>>,
    result: SyncSender<JoinResult>,
) {
    let on_retry = |number| lock(&mailbox).retry_number = Some(number);
    let joined = tokio::select! {
        joined = Client::join_at(destination, options, on_retry) => joined,
        () = until_cancelled(&mailbox) => return,
    };
    let client = match joined {
        Ok(client) => client,
        Err(error) => {
            result.send(Err(error)).ok();
            return;
        }
    };

    let observer = make_observer(&client.session.lock());
    result
        .send(Ok((client.session.clone(), client.server.clone())))
        .ok();
    let mut source = MailboxInputSource::new(mailbox.clone(), observer);
    let failure = client.play(&mut source).await.err();
    lock(&mailbox).failure = failure;
}

async fn until_cancelled(mailbox: &Mutex<Mailbox>) {
    while !lock(mailbox).is_leaving {
        platform::sleep(CANCEL_POLL_INTERVAL).await;
    }
}
