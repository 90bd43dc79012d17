//! What reaches a player, and what never does.

use std::collections::BTreeMap;

use korok_shared::{
    protocol::{Command, HidingKind, KorokId, PlayerRole, codec, limits::MAX_PLAYERS},
    world::World,
};

use super::*;
use crate::{
    Room, RoomOptions, RoomOutput,
    game::{GameInput, NewPlayer},
};

fn room_with_bots(bots: u8, rng_seed: u64) -> Room {
    let mut options = RoomOptions::new(World::new(&2.into()), rng_seed);
    options.bots = bots;
    options.runs_unattended = true;
    Room::new(options)
}

/// Adds a player who has no connection, and so stands still.
fn add_player(room: &mut Room) -> PlayerId {
    room.add_player(NewPlayer::anonymous(PlayerRole::Guest))
}

/// A player's snapshot, after it has been through the encoding.
fn received_snapshot(game: &Game, id: PlayerId) -> Snapshot {
    let bytes = SnapshotBuilder::new(game).build(id).unwrap().encode();
    Snapshot::decode(&bytes).unwrap()
}

#[test]
fn through_a_whole_race_no_one_is_sent_anything_beyond_its_range_or_the_secret() {
    let mut room = room_with_bots(3, 5);
    room.apply(GameInput::StartRace);
    let secret = room.game().secret().to_le_bytes();
    let mut shown = 0;
    let mut withheld = 0;

    while room.game().scoreboard().phase.is_race() {
        let mut sent = Vec::new();
        for output in (0..5).flat_map(|_| room.advance_to_next_update()) {
            if let RoomOutput::Event(event) = output {
                sent.extend(codec::encode(&event));
            }
        }
        let game = room.game();
        for (&id, avatar) in game.avatars() {
            sent.extend(codec::encode(&game.welcome(id)));
            let Snapshot { koroks, cues, .. } = received_snapshot(game, id);
            let visible = koroks
                .iter()
                .map(|korok| (HidingKind::Wanderer, korok.place));
            let hidden = cues.iter().map(|cue| (cue.kind, cue.place));
            for (kind, position) in visible.chain(hidden) {
                let distance = position.dequantize().distance(avatar.body.position);
                assert!(distance < kind.cue_range_metres() + 0.01);
            }
            shown += koroks.len() + cues.len();
            withheld += game.koroks().count() - koroks.len() - cues.len();
        }
        assert!(!sent.windows(8).any(|bytes| bytes == secret));
    }
    assert!(
        shown > 100 && withheld > 10 * shown,
        "{shown} shown, {withheld} withheld"
    );
}

#[test]
fn only_someone_who_is_not_racing_may_spectate_another_player() {
    let mut room = room_with_bots(1, 1);
    let bot = PlayerId(1);
    let racer = add_player(&mut room);
    room.apply(GameInput::StartRace);
    for _ in 0..1200 {
        room.advance_to_next_update();
    }
    let spectator = add_player(&mut room);
    for id in [racer, spectator] {
        room.apply(GameInput::Command(id, Command::Follow(Some(bot))));
    }

    let koroks_told_to = |id| -> Vec<KorokId> {
        let Snapshot { koroks, cues, .. } = received_snapshot(room.game(), id);
        let visible = koroks.iter().map(|korok| korok.id);
        visible.chain(cues.iter().map(|cue| cue.id)).collect()
    };
    assert_eq!(koroks_told_to(spectator), koroks_told_to(bot));
    assert_ne!(koroks_told_to(racer), koroks_told_to(bot));
}

#[test]
fn in_any_crowd_the_nearest_sixteen_come_thirty_times_a_second_and_the_rest_at_least_twice() {
    for crowd in [17, 40, 256, MAX_PLAYERS] {
        let mut room = room_with_bots(0, 1);
        let mut others: Vec<_> = (0..crowd).map(|_| add_player(&mut room)).collect();
        let recipient = others.remove(3);
        let mut times_sent = BTreeMap::new();
        for _ in 0..TICKS_PER_SECOND / TICKS_PER_DATAGRAM {
            room.advance_to_next_update();
            let Snapshot { near, far, .. } = received_snapshot(room.game(), recipient);
            for player in near.iter().chain(&far) {
                *times_sent.entry(player.id).or_insert(0) += 1;
            }
        }

        let position = |id: &PlayerId| room.game().avatars()[id].body.position;
        others.sort_by_key(|id| position(id).distance(position(&recipient)).to_bits());
        assert_eq!(times_sent.len(), others.len());
        assert!(
            others[..16].iter().all(|id| times_sent[id] == 30),
            "{crowd}"
        );
        assert!(others.iter().all(|id| times_sent[id] >= 2), "{crowd}");
    }
}
