//! Who is told what: each player gets their own body exactly, and what is near them roughly.

use glam::DVec3;
use korok_shared::{
    movement::Look,
    protocol::{Cue, KorokState, Offset, PlayerId, PlayerState, Snapshot},
};

use crate::game::Game;

/// Together these keep a snapshot within one datagram.
const MAX_KOROKS: usize = 10;
const MAX_OTHERS: usize = 28;

/// What `id` is told of this tick, if there is such a player.
pub(crate) fn snapshot(game: &Game, id: PlayerId) -> Option<Snapshot> {
    let avatar = game.avatars().get(&id)?;
    let followed = avatar.following.and_then(|other| game.avatars().get(&other));
    let viewpoint = followed.unwrap_or(avatar).body.position;
    let offset_of = |position: DVec3| Offset::between(avatar.body.position, position);

    let hideouts = game.hideouts().map(|hideout| (hideout.cue(), hideout.yaw()));
    let in_range = hideouts.filter(|(cue, _)| cue.place.distance(viewpoint) <= cue.kind.radius());
    let (mut koroks, mut cues) = (Vec::new(), Vec::new());
    for (cue, yaw) in nearest(in_range, |(cue, _)| cue.place, viewpoint, MAX_KOROKS) {
        let Cue { id, kind, place, worker, progress } = cue;
        match yaw {
            Some(yaw) => {
                koroks.push(KorokState { id, offset: offset_of(place), look: Look::new(yaw, 0.0) })
            }
            None => cues.push(Cue { id, kind, place: offset_of(place), worker, progress }),
        }
    }
    let others = game.avatars().iter().filter(|(other, _)| **other != id);
    let others = nearest(others, |(_, other)| other.body.position, viewpoint, MAX_OTHERS);
    let players = others.map(|(&id, other)| PlayerState {
        id,
        offset: offset_of(other.body.position),
        look: other.look,
        stance: other.body.stance,
    });

    let ((steps, backlog), (warmth, hint)) = (avatar.progress(), game.guidance(id));
    Some(Snapshot {
        tick: game.now(),
        epoch: avatar.epoch,
        steps,
        backlog: backlog as u8,
        body: avatar.body,
        koroks,
        cues,
        warmth,
        hint,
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
        protocol::{
            Command, Epoch, Hiding, Hint, KorokId, Name, Role, Warmth, codec,
            limits::MAX_DATAGRAM_BYTES,
        },
        time::Tick,
    };

    use super::*;
    use crate::{Config, arena::Arena};

    #[test]
    fn through_a_whole_race_no_one_is_sent_anything_beyond_its_radius_or_the_secret() {
        let mut arena =
            Arena::new(&Config { seed: Some(2.into()), bots: 3, ..Config::default() }, 5);
        arena.game.begin_race();
        let secret = arena.game.secret();
        let (mut told, mut withheld) = (0, 0);

        while arena.game.board().phase.is_race() {
            (0..10).for_each(|_| arena.tick());
            let mut sent = codec::encode(&arena.take_events());
            for &id in arena.game.avatars().keys() {
                let welcome = arena.welcome(id).unwrap();
                sent.extend(codec::encode(&welcome));
                let Snapshot { body, koroks, cues, .. } = welcome.snapshot;
                let koroks = koroks.iter().map(|korok| (Hiding::Wanderer, korok.offset));
                let signs: Vec<_> =
                    koroks.chain(cues.iter().map(|cue| (cue.kind, cue.place))).collect();
                for (kind, offset) in &signs {
                    assert!(
                        offset.from(body.position).distance(body.position) < kind.radius() + 0.01
                    );
                }
                told += signs.len();
                withheld += arena.game.hideouts().count() - signs.len();
            }
            assert!(!sent.windows(8).any(|bytes| bytes == secret.to_le_bytes()));
        }
        assert!(told > 100 && withheld > 10 * told, "{told} told, {withheld} withheld");
    }

    #[test]
    fn only_someone_who_is_not_racing_may_see_through_another_player() {
        let mut arena =
            Arena::new(&Config { seed: Some(2.into()), bots: 1, ..Config::default() }, 1);
        let racer = arena.game.join(&Name::default(), Role::Guest);
        arena.game.begin_race();
        for _ in 0..2400 {
            arena.tick();
            arena.take_events();
        }
        let (bot, watcher) = (PlayerId(1), arena.game.join(&Name::default(), Role::Guest));
        let sees = |game: &Game, id| {
            let Snapshot { koroks, cues, .. } = snapshot(game, id).unwrap();
            koroks.iter().map(|it| it.id).chain(cues.iter().map(|it| it.id)).collect::<Vec<_>>()
        };
        for id in [racer, watcher] {
            arena.game.command(id, Command::Follow(Some(bot)));
        }
        assert_eq!(sees(&arena.game, watcher), sees(&arena.game, bot));
        assert_ne!(sees(&arena.game, racer), sees(&arena.game, bot));
    }

    #[test]
    fn the_fullest_snapshot_fits_a_datagram() {
        let (look, stance, id) = (Look::new(-0.1, 1.0), Stance::Flying, PlayerId(u32::MAX));
        let offset = Offset::between(DVec3::ZERO, DVec3::splat(1e7));
        let cue = Cue {
            id: KorokId(u32::MAX),
            kind: Hiding::Summit,
            place: offset,
            worker: Some(id),
            progress: 255,
        };
        let snapshot = Snapshot {
            tick: Tick(u64::MAX),
            epoch: Epoch(u32::MAX),
            steps: u64::MAX,
            backlog: u8::MAX,
            body: Body::new(DVec3::ONE, stance),
            koroks: Vec::new(),
            cues: vec![cue; MAX_KOROKS],
            warmth: Warmth::Hot,
            hint: Some(Hint::towards(1.0)),
            players: vec![PlayerState { id, offset, look, stance }; MAX_OTHERS],
        };
        assert!(codec::encode(&snapshot).len() <= MAX_DATAGRAM_BYTES);
    }
}
