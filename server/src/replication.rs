//! Who is told what: each player gets their own body exactly, and what is near them roughly.

use glam::DVec3;
use korok_shared::{
    movement::Look,
    protocol::{KorokState, Offset, PlayerId, PlayerState, Snapshot, limits::KOROK_SIGHT_METRES},
};

use crate::game::Game;

/// Together these keep a snapshot within one datagram.
const MAX_KOROKS: usize = 12;
const MAX_OTHERS: usize = 32;

/// What `id` is told of this tick, if there is such a player.
pub(crate) fn snapshot(game: &Game, id: PlayerId) -> Option<Snapshot> {
    let avatar = game.avatars().get(&id)?;
    let origin = avatar.body.position;

    let koroks = game.koroks().filter(|it| it.position.distance(origin) <= KOROK_SIGHT_METRES);
    let koroks = nearest(koroks, |korok| korok.position, origin, MAX_KOROKS).map(|korok| {
        let offset = Offset::between(origin, korok.position);
        KorokState { id: korok.id, offset, look: Look::new(korok.yaw, 0.0) }
    });
    let others = game.avatars().iter().filter(|(other, _)| **other != id);
    let others = nearest(others, |(_, other)| other.body.position, origin, MAX_OTHERS);
    let players = others.map(|(&id, other)| {
        let offset = Offset::between(origin, other.body.position);
        PlayerState { id, offset, look: other.look, stance: other.body.stance }
    });

    let (steps, backlog) = avatar.progress();
    Some(Snapshot {
        tick: game.now(),
        epoch: avatar.epoch,
        steps,
        backlog: backlog as u8,
        body: avatar.body,
        koroks: koroks.collect(),
        players: players.collect(),
    })
}

fn nearest<T>(
    things: impl Iterator<Item = T>,
    position: impl Fn(&T) -> DVec3,
    origin: DVec3,
    count: usize,
) -> impl Iterator<Item = T> {
    let mut things: Vec<_> =
        things.map(|it| (position(&it).distance_squared(origin), it)).collect();
    things.sort_by(|a, b| a.0.total_cmp(&b.0));
    things.into_iter().take(count).map(|(_, thing)| thing)
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        movement::{Body, Stance},
        protocol::{Epoch, KorokId, Name, Role, codec, limits::MAX_DATAGRAM_BYTES},
        time::Tick,
        world::{Seed, World},
    };

    use super::*;

    #[test]
    fn a_player_is_told_only_of_the_koroks_in_sight() {
        let mut game = Game::new(World::new(&Seed::from(1)), 5, 15.0, 9);
        let id = game.join(&Name::default(), Role::Guest);
        game.begin_race();
        (0..120).for_each(|_| game.tick());

        let snapshot = snapshot(&game, id).unwrap();

        assert!((1..game.koroks().count()).contains(&snapshot.koroks.len()));
        let origin = snapshot.body.position;
        for korok in snapshot.koroks {
            assert!(korok.offset.from(origin).distance(origin) < KOROK_SIGHT_METRES + 0.01);
        }
    }

    #[test]
    fn the_fullest_snapshot_fits_a_datagram() {
        let look = Look::new(-0.1, 1.0);
        let near = Offset::between(DVec3::ZERO, DVec3::splat(KOROK_SIGHT_METRES));
        let far = Offset::between(DVec3::ZERO, DVec3::splat(1e7));
        let stance = Stance::Flying;
        let snapshot = Snapshot {
            tick: Tick(u64::MAX),
            epoch: Epoch(u32::MAX),
            steps: u64::MAX,
            backlog: u8::MAX,
            body: Body::new(DVec3::ONE, stance),
            koroks: vec![KorokState { id: KorokId(u32::MAX), offset: near, look }; MAX_KOROKS],
            players: vec![
                PlayerState { id: PlayerId(u32::MAX), offset: far, look, stance };
                MAX_OTHERS
            ],
        };
        assert!(codec::encode(&snapshot).len() <= MAX_DATAGRAM_BYTES);
    }
}
