//! One client's stream: the greeting, then commands and events ferried to and from the table.

use std::convert::Infallible;

use korok_shared::{
    protocol::{
        Farewell, Hello, Intent, PROTOCOL_VERSION, codec,
        limits::{GREETING_TIMEOUT, MAX_REQUEST_BYTES},
    },
    transport::{LinkError, read_frame, send_off, write_frame},
};
use quinn::{Connection, Incoming, RecvStream, SendStream};
use tokio::time::timeout;

use super::{Handle, door::Ticket, line::Ends, table::Request};

pub(super) async fn serve(incoming: Incoming, ticket: Ticket, game: Handle) {
    let Ok(Ok(connection)) = timeout(GREETING_TIMEOUT, incoming.into_future()).await else {
        return;
    };
    // Dropping a stream ends it, so both are kept until the client has been told why.
    let Ok(Ok((mut send, mut receive))) = timeout(GREETING_TIMEOUT, connection.accept_bi()).await
    else {
        return;
    };
    let conversation = async {
        let greeting =
            timeout(GREETING_TIMEOUT, greet(&connection, &mut send, &mut receive, &game));
        let Some(ends) = greeting.await.unwrap_or(Ok(None))? else { return Ok(()) };
        drop(ticket);
        ferry(&mut send, &mut receive, ends).await.map(drop)
    };
    if conversation.await == Err(LinkError::Malformed) {
        send_off(&connection, &Farewell::Malformed);
    }
}

/// Answers the hello, and returns the way to a seat if it gets one.
async fn greet(
    connection: &Connection,
    send: &mut SendStream,
    receive: &mut RecvStream,
    game: &Handle,
) -> Result<Option<Ends>, LinkError> {
    let hello: Hello = read_frame(receive, MAX_REQUEST_BYTES).await?;
    let admission = match hello.intent {
        Intent::Status => {
            write_frame(send, &game.ask(Request::Status).await.ok_or(LinkError::Lost)?).await?;
            // Closing first would throw the answer away.
            connection.closed().await;
            return Ok(None);
        }
        Intent::Join(_) if hello.protocol != PROTOCOL_VERSION => {
            Err(Farewell::OtherProtocol(hello.protocol))
        }
        Intent::Join(bytes) => {
            let join = codec::decode(&bytes)?;
            game.ask(|answer| Request::Join(join, connection.clone(), answer))
                .await
                .ok_or(LinkError::Lost)?
        }
    };
    let refuse = |farewell: &Farewell| {
        tracing::info!("turned {} away: {farewell}", connection.remote_address());
        game.vitals.refusals.inc();
        send_off(connection, farewell);
    };
    Ok(admission.inspect_err(refuse).ok())
}

/// Goes on until something ends it. The table sees that as the commands running out.
async fn ferry(
    send: &mut SendStream,
    receive: &mut RecvStream,
    ends: Ends,
) -> Result<Infallible, LinkError> {
    let Ends { commands, mut frames } = ends;
    let down = async {
        loop {
            let frames = frames.recv().await.ok_or(LinkError::Lost)?;
            send.write_chunk(frames).await.map_err(|_| LinkError::Lost)?;
        }
    };
    let up = async {
        loop {
            let command = read_frame(receive, MAX_REQUEST_BYTES).await?;
            commands.send(command).await.map_err(|_| LinkError::Lost)?;
        }
    };
    tokio::select! {
        biased;
        ended = up => ended,
        ended = down => ended,
    }
}
