//! Tells everyone each player's route and round trip, when those change.

use korok_shared::{
    connection::MessageBatch,
    protocol::{Event, NetRoute, NetRouteReport},
};

use super::{Room, client::ConnectedClient};

/// The most players in one report. In a crowd, the rest wait for a later one.
const MAX_REPORTED_PLAYERS: usize = 16;
/// A round trip is reported again when it has changed by this much, and by a quarter.
const MIN_CHANGE_MS: u16 = 10;

impl Room {
    pub(super) fn report_route_changes(&mut self) {
        let mut changes = Vec::new();
        for (id, slot) in &mut self.slots {
            let Some(client) = &mut slot.client else {
                continue;
            };
            let report = client.route();
            if changes.len() < MAX_REPORTED_PLAYERS && is_news(report, client.reported_route) {
                client.reported_route = Some(report);
                changes.push((*id, report));
            }
        }
        if !changes.is_empty() {
            self.broadcast(&MessageBatch::of(&Event::NetRoutes(changes)));
        }
    }

    /// Tells a newcomer what the others have been told already.
    pub(super) fn send_known_routes(&self, newcomer: &mut ConnectedClient) {
        let slots = self.slots.iter();
        let known: Vec<_> = slots
            .filter_map(|(id, slot)| Some((*id, slot.client.as_ref()?.reported_route?)))
            .collect();
        if !known.is_empty() {
            newcomer.send_messages(MessageBatch::of(&Event::NetRoutes(known)));
        }
    }
}

fn is_news(report: NetRouteReport, previous: Option<NetRouteReport>) -> bool {
    let Some(previous) = previous else {
        return report.route != NetRoute::Local;
    };
    let change_ms = report.round_trip_ms.abs_diff(previous.round_trip_ms);
    report.route != previous.route || change_ms >= MIN_CHANGE_MS.max(previous.round_trip_ms / 4)
}
