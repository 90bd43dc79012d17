//! One client's connection: the greeting, then messages ferried to and from the game.

use std::convert::Infallible;

use korok_shared::{
    protocol::{
        Farewell, Hello, InputPacket, Intent, PROTOCOL_VERSION, codec,
        limits::{GREETING_TIMEOUT, MAX_REQUEST_BYTES},
    },
    transport::{LinkError, read_frame, send_off, write_frame},
};
use quinn::{Connection, Incoming, RecvStream, SendStream};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use super::table::{Admission, Message, Request};

pub(super) async fn serve(incoming: Incoming, requests: mpsc::Sender<Request>) {
    let Ok(Ok(connection)) = timeout(GREETING_TIMEOUT, incoming.into_future()).await else {
        return;
    };
    // Dropping a stream ends it, so both are kept until the client has been told why.
    let Ok(Ok((mut send, mut receive))) = timeout(GREETING_TIMEOUT, connection.accept_bi()).await
    else {
        return;
    };
    if converse(&connection, &mut send, &mut receive, &requests).await == Err(LinkError::Malformed)
    {
        tracing::warn!("dropped {}, which sent a malformed message", connection.remote_address());
        send_off(&connection, &Farewell::Malformed);
    }
}

async fn converse(
    connection: &Connection,
    send: &mut SendStream,
    receive: &mut RecvStream,
    requests: &mpsc::Sender<Request>,
) -> Result<(), LinkError> {
    let hello = timeout(GREETING_TIMEOUT, read_frame::<Hello>(receive, MAX_REQUEST_BYTES));
    let hello = hello.await.unwrap_or(Err(LinkError::Lost))?;
    let admission = match hello.intent {
        Intent::Status => {
            write_frame(send, &ask(requests, Request::Status).await?).await?;
            // Closing first would throw the answer away.
            timeout(GREETING_TIMEOUT, connection.closed()).await.ok();
            return Ok(());
        }
        Intent::Join(_) if hello.protocol != PROTOCOL_VERSION => {
            Err(Farewell::OtherProtocol(hello.protocol))
        }
        Intent::Join(bytes) => {
            let join = codec::decode(&bytes)?;
            ask(requests, |answer| Request::Join(join, connection.clone(), answer)).await?
        }
    };
    match admission {
        Ok(admission) => play(connection, send, receive, admission).await.map(drop),
        Err(farewell) => {
            tracing::info!("turned {} away: {farewell}", connection.remote_address());
            send_off(connection, &farewell);
            Ok(())
        }
    }
}

async fn ask<Answer>(
    requests: &mpsc::Sender<Request>,
    request: impl FnOnce(oneshot::Sender<Answer>) -> Request,
) -> Result<Answer, LinkError> {
    let (answer, answered) = oneshot::channel();
    requests.send(request(answer)).await.map_err(|_| LinkError::Lost)?;
    answered.await.map_err(|_| LinkError::Lost)
}

/// Ferries messages until something ends it. The game sees that as the inbox closing.
async fn play(
    connection: &Connection,
    send: &mut SendStream,
    receive: &mut RecvStream,
    admission: Admission,
) -> Result<Infallible, LinkError> {
    let Admission { welcome, inbox, mut outbox } = admission;
    let events = async {
        write_frame(send, &welcome).await?;
        loop {
            write_frame(send, &*outbox.recv().await.ok_or(LinkError::Lost)?).await?;
        }
    };
    let commands = async {
        loop {
            let command = Message::Command(read_frame(receive, MAX_REQUEST_BYTES).await?);
            inbox.send(command).await.map_err(|_| LinkError::Lost)?;
        }
    };
    let inputs = async {
        loop {
            let packet = codec::decode::<InputPacket>(&connection.read_datagram().await?)?;
            // If the inbox is full the packet is lost, and the next one repeats it.
            inbox.try_send(Message::Inputs(packet.checked()?)).ok();
        }
    };
    tokio::select! {
        ended = events => ended,
        ended = commands => ended,
        ended = inputs => ended,
    }
}
