use std::collections::BTreeMap;

use korok_shared::protocol::{
    Command, HidingKind, PlayerName, PlayerRole, codec, limits::MAX_PLAYERS,
};

use super::*;
use crate::{Config, arena::Arena};

fn arena(bots: u8, luck: u64) -> Arena {
    Arena::new(
        &Config {
            seed: Some(2.into()),
            bots,
            ..Config::default()
        },
        luck,
    )
}

/// What reaches a player.
fn told(game: &Game, id: PlayerId) -> Snapshot {
    let (snapshot, viewpoint) = Survey::of(game).snapshot(id).unwrap();
    Snapshot::decode(&snapshot.encode(viewpoint)).unwrap()
}

#[test]
fn through_a_whole_race_no_one_is_sent_anything_beyond_its_radius_or_the_secret() {
    let mut arena = arena(3, 5);
    arena.game.begin_race();
    let secret = arena.game.secret();
    let (mut shown, mut withheld) = (0, 0);

    while arena.game.scoreboard().phase.is_race() {
        (0..10).for_each(|_| arena.tick());
        let mut sent = codec::encode(&arena.take_events());
        for (&id, avatar) in arena.game.avatars() {
            sent.extend(codec::encode(&arena.welcome(id)));
            let Snapshot { koroks, cues, .. } = told(&arena.game, id);
            let koroks = koroks
                .iter()
                .map(|korok| (HidingKind::Wanderer, korok.place));
            let signs: Vec<_> = koroks
                .chain(cues.iter().map(|cue| (cue.kind, cue.place)))
                .collect();
            for (kind, place) in &signs {
                assert!(
                    place.dequantize().distance(avatar.body.position)
                        < kind.cue_range_metres() + 0.01
                );
            }
            shown += signs.len();
            withheld += arena.game.koroks().count() - signs.len();
        }
        assert!(!sent.windows(8).any(|bytes| bytes == secret.to_le_bytes()));
    }
    assert!(
        shown > 100 && withheld > 10 * shown,
        "{shown} shown, {withheld} withheld"
    );
}

#[test]
fn only_someone_who_is_not_racing_may_see_through_another_player() {
    let mut arena = arena(1, 1);
    let racer = arena.game.join(&PlayerName::default(), PlayerRole::Guest);
    arena.game.begin_race();
    for _ in 0..2400 {
        arena.tick();
        arena.take_events();
    }
    let (bot, watcher) = (
        PlayerId(1),
        arena.game.join(&PlayerName::default(), PlayerRole::Guest),
    );
    let sees = |game: &Game, id| {
        let Snapshot { koroks, cues, .. } = told(game, id);
        koroks
            .iter()
            .map(|it| it.id)
            .chain(cues.iter().map(|it| it.id))
            .collect::<Vec<_>>()
    };
    for id in [racer, watcher] {
        arena.game.command(id, Command::Follow(Some(bot)));
    }
    assert_eq!(sees(&arena.game, watcher), sees(&arena.game, bot));
    assert_ne!(sees(&arena.game, racer), sees(&arena.game, bot));
}

#[test]
fn in_any_crowd_the_nearest_sixteen_come_thirty_times_a_second_and_the_rest_at_least_twice() {
    for crowd in [17, 40, 256, MAX_PLAYERS] {
        let mut game = arena(0, 1).game;
        let ids: Vec<_> = (0..crowd)
            .map(|_| game.join(&PlayerName::default(), PlayerRole::Guest))
            .collect();
        let mut mentions = BTreeMap::new();
        for _ in 0..TICKS_PER_SECOND / TICKS_PER_DATAGRAM {
            (0..TICKS_PER_DATAGRAM).for_each(|_| game.tick());
            let Snapshot { near, far, .. } = told(&game, ids[3]);
            near.iter()
                .chain(&far)
                .for_each(|it| *mentions.entry(it.id).or_insert(0) += 1);
        }
        let feet = |id: &PlayerId| game.avatars()[id].body.position;
        let mut others: Vec<_> = ids.iter().filter(|id| **id != ids[3]).collect();
        others.sort_by_key(|id| feet(id).distance(feet(&ids[3])).to_bits());
        assert_eq!(mentions.len(), others.len());
        assert!(others[..16].iter().all(|id| mentions[id] == 30), "{crowd}");
        assert!(others.iter().all(|id| mentions[id] >= 2), "{crowd}");
    }
}
