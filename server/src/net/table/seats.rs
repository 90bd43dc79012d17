//! Gives out places, keeps them for those whose connection is lost, and clears them.

use std::net::IpAddr;

use korok_shared::{
    protocol::{
        DisconnectReason, JoinRequest, Player, PlayerId, PlayerToken,
        limits::RECONNECT_GRACE_PERIOD,
    },
    connection::encode_frame,
};
use quinn::Connection;
use tokio::time::Instant;

use super::Table;
use crate::net::line::{Ends, Line, Parting};

/// A server that runs for months starts the tally of wins again when it has this many.
const MAX_REGULARS: usize = 4096;

/// A player's place, which outlasts their connection.
pub(super) struct Seat {
    pub token: PlayerToken,
    /// Where they last joined from.
    pub address: IpAddr,
    pub line: Option<Line>,
    /// When it is given up, if there is no line by then. A join that came to nothing has none.
    pub kept_until: Option<Instant>,
}

impl Table {
    pub(super) fn seat(
        &mut self,
        join: &JoinRequest,
        connection: Connection,
    ) -> Result<Ends, DisconnectReason> {
        let known = self
            .seats
            .iter()
            .find(|(_, seat)| seat.token == join.token)
            .map(|(id, _)| *id);
        let (address, game) = (
            connection.remote_address().ip().to_canonical(),
            &mut self.arena.game,
        );
        let role = self
            .admission
            .judge(join, address, known.is_some(), self.seats.len())?;
        let id = known.unwrap_or_else(|| {
            let colour = join.colour.unwrap_or(game.free_colour());
            let (wins, handicap) = self.regulars.get(&join.token).copied().unwrap_or_default();
            game.admit(Player {
                wins,
                handicap,
                ..Player::new(join.name.clone(), colour, role)
            })
        });
        let (old_line, kept_until) = self
            .seats
            .remove(&id)
            .map_or((None, None), |it| (it.line, it.kept_until));
        if let Some(mut old_line) = old_line {
            old_line.send_off(DisconnectReason::Replaced);
        }
        game.set_away(id, false);
        // The newcomer's welcome includes these events, so they go out before the seat is added.
        self.send_events();

        let (mut line, ends) = Line::new(connection);
        self.arena
            .welcome(id)
            .inspect(|welcome| line.tell(encode_frame(welcome).into()));
        self.seats.insert(
            id,
            Seat {
                token: join.token,
                address,
                line: Some(line),
                kept_until,
            },
        );
        Ok(ends)
    }

    pub(super) fn listen(&mut self) {
        let (game, now) = (&mut self.arena.game, Instant::now());
        for (&id, seat) in &mut self.seats {
            let Some(line) = &mut seat.line else { continue };
            let heard = line.listen(id, game, now, &self.vitals);
            if line.has_spoken {
                seat.kept_until = Some(now + RECONNECT_GRACE_PERIOD);
            }
            if let Err(parting) = heard {
                seat.line = None;
                seat.kept_until.take_if(|_| parting == Parting::ForGood);
                seat.kept_until.inspect(|_| game.set_away(id, true));
            }
        }
        self.clear_seats(now);
    }

    pub(super) fn clear_seats(&mut self, now: Instant) {
        let is_given_up =
            |_: &PlayerId, seat: &mut Seat| seat.line.is_none() && seat.kept_until <= Some(now);
        for (id, _) in self.seats.extract_if(.., is_given_up) {
            if let Some(player) = self.arena.game.scoreboard().players.get(&id) {
                tracing::info!("{} left", player.name);
            }
            self.arena.game.leave(id);
        }
    }

    pub(super) fn unseat(&mut self, id: PlayerId, farewell: DisconnectReason) -> Option<Seat> {
        let mut seat = self.seats.remove(&id)?;
        if let Some(line) = &mut seat.line {
            line.send_off(farewell);
        }
        Some(seat)
    }

    /// Notes a player's wins and handicap, against their going and coming back.
    pub(super) fn remember(&mut self, id: PlayerId) {
        if let (Some(seat), Some(player)) = (
            self.seats.get(&id),
            self.arena.game.scoreboard().players.get(&id),
        ) {
            if self.regulars.len() == MAX_REGULARS {
                self.regulars.clear();
            }
            self.regulars
                .insert(seat.token, (player.wins, player.handicap));
        }
    }
}
