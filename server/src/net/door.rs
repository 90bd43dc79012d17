//! Decides who may begin a handshake, which is the costliest thing that a stranger can ask for.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use quinn::Endpoint;
use tokio::{sync::watch, time::Instant};

use super::{Handle, connection};
use crate::{
    address::IpPrefix,
    rate_limit::{Rate, RateLimiter},
};

/// Connections that have no seat yet: in all, and from one address.
const MAX_WAITING: usize = 256;
const MAX_WAITING_PER_ADDRESS: usize = 64;
/// With this many waiting, a newcomer must first prove that its address is real.
const BUSY_WAITING: usize = 16;
/// Connections from one address. The burst lets the fullest race in from one machine.
const KNOCKS: Rate = Rate {
    burst: 600,
    interval: Duration::from_millis(100),
};

/// A place among those waiting, which is given up by dropping it.
pub(super) type Ticket = Arc<IpPrefix>;

/// Each connection's task holds a receiver of `stop` for as long as it runs.
pub(super) async fn accept(endpoint: &Endpoint, game: Handle, stop: &watch::Sender<bool>) {
    let (mut waiting, mut knocks) = (Vec::<Weak<IpPrefix>>::new(), RateLimiter::new(KNOCKS));
    let started = Instant::now();
    while let Some(incoming) = endpoint.accept().await {
        let household = IpPrefix::from(incoming.remote_address().ip());
        waiting.retain(|ticket| ticket.strong_count() > 0);
        let is_neighbour = |ticket: &&Weak<_>| ticket.upgrade().is_some_and(|it| *it == household);

        if waiting.len() >= BUSY_WAITING && !incoming.remote_address_validated() {
            incoming.retry().ok();
        } else if waiting.len() < MAX_WAITING
            && waiting.iter().filter(is_neighbour).count() < MAX_WAITING_PER_ADDRESS
            && knocks.try_take(household, started.elapsed())
        {
            let ticket = Ticket::new(household);
            waiting.push(Arc::downgrade(&ticket));
            tokio::spawn(connection::serve(
                incoming,
                ticket,
                game.clone(),
                stop.subscribe(),
            ));
        } else {
            game.vitals.refusals.inc();
            incoming.refuse();
        }
    }
}
