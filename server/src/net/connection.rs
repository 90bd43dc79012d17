//! One client's streams: the greeting, then commands and events, and at last the farewell.

use std::{convert::Infallible, time::Duration};

use korok_shared::{
    protocol::{
        DisconnectReason, Hello, HelloIntent, PROTOCOL_VERSION, codec,
        limits::{GREETING_TIMEOUT, MAX_CLIENT_MESSAGE_BYTES},
    },
    connection::TransportError, transport::{disconnect_reliably, read_frame, write_frame},
};
use quinn::{Connection, Incoming, RecvStream, SendStream};
use tokio::{sync::watch, time::timeout};

use super::{Handle, door::Ticket, line::Ends, table::Request};

/// How long a refusal is retransmitted. The client waits for an answer a little longer than this.
const REFUSAL_LIMIT: Duration = Duration::from_secs(6);
/// How long a farewell to a player is retransmitted. After three seconds without snapshots the
/// client dials again, so the closing packet must have had its chance before then.
const FAREWELL_LIMIT: Duration = Duration::from_secs(2);

/// What came of a hello.
enum Greeting {
    Admitted(Ends),
    Refused(DisconnectReason),
}

pub(super) async fn serve(
    incoming: Incoming,
    ticket: Ticket,
    game: Handle,
    mut is_stopping: watch::Receiver<bool>,
) {
    let Ok(Ok(connection)) = timeout(GREETING_TIMEOUT, incoming.into_future()).await else {
        return;
    };
    // Dropping a stream ends it, so both are kept until the client has been told why.
    let Ok(Ok((mut send, mut receive))) = timeout(GREETING_TIMEOUT, connection.accept_bi()).await
    else {
        return;
    };
    // Someone who is refused counts as waiting at the door until they have been told.
    let mut ticket = Some(ticket);
    let conversation = async {
        let greeting = greet(&connection, &mut send, &mut receive, &game);
        match timeout(GREETING_TIMEOUT, greeting).await.ok()? {
            Ok(Greeting::Admitted(ends)) => {
                ticket = None;
                ferry(&mut send, &mut receive, ends).await
            }
            Ok(Greeting::Refused(farewell)) => {
                tracing::info!("turned {} away: {farewell}", connection.remote_address());
                game.vitals.refusals.inc();
                Some(farewell)
            }
            Err(TransportError::Malformed) => Some(DisconnectReason::Malformed),
            Err(_) => None,
        }
    };
    let farewell = tokio::select! {
        biased;
        _ = is_stopping.wait_for(|is_stopping| *is_stopping) => Some(DisconnectReason::Stopped),
        farewell = conversation => farewell,
    };
    if let Some(farewell) = farewell {
        let limit = if ticket.is_some() {
            REFUSAL_LIMIT
        } else {
            FAREWELL_LIMIT
        };
        disconnect_reliably(&connection, &farewell, limit).await;
    }
}

/// Answers the hello. A request for the status ends as a lost connection does.
async fn greet(
    connection: &Connection,
    send: &mut SendStream,
    receive: &mut RecvStream,
    game: &Handle,
) -> Result<Greeting, TransportError> {
    let hello: Hello = read_frame(receive, MAX_CLIENT_MESSAGE_BYTES).await?;
    match hello.intent {
        HelloIntent::Status => {
            write_frame(
                send,
                &game
                    .ask(Request::Status)
                    .await
                    .ok_or(TransportError::Lost)?,
            )
            .await?;
            // Closing first would throw the answer away.
            connection.closed().await;
            Err(TransportError::Lost)
        }
        HelloIntent::Join(_) if hello.protocol != PROTOCOL_VERSION => Ok(Greeting::Refused(
            DisconnectReason::OtherProtocol(hello.protocol),
        )),
        HelloIntent::Join(bytes) => {
            let join = codec::decode(&bytes)?;
            let answer = game
                .ask(|answer| Request::Join(join, connection.clone(), answer))
                .await;
            Ok(answer
                .ok_or(TransportError::Lost)?
                .map_or_else(Greeting::Refused, Greeting::Admitted))
        }
    }
}

/// Carries commands up and events down until the table ends the line, and returns its farewell.
async fn ferry(
    send: &mut SendStream,
    receive: &mut RecvStream,
    ends: Ends,
) -> Option<DisconnectReason> {
    let Ends {
        commands,
        mut frames,
        mut farewell,
    } = ends;
    let down = async {
        loop {
            let frames = frames.recv().await.ok_or(TransportError::Lost)?;
            send.write_chunk(frames)
                .await
                .map_err(|_| TransportError::Lost)?;
        }
    };
    let up = async {
        loop {
            let command = read_frame(receive, MAX_CLIENT_MESSAGE_BYTES).await?;
            commands
                .send(Ok(command))
                .await
                .map_err(|_| TransportError::Lost)?;
        }
    };
    let ended: Result<Infallible, TransportError> = tokio::select! {
        biased;
        farewell = &mut farewell => return farewell.ok(),
        ended = up => ended,
        ended = down => ended,
    };
    if ended == Err(TransportError::Malformed) {
        commands.send(Err(codec::MalformedMessage)).await.ok();
    }
    // The table takes the end of the commands for the end of the connection.
    drop(commands);
    farewell.await.ok()
}
