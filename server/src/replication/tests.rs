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

/// Counts how often one player is sent each of the others in a second, nearest first.
fn times_sent_in_a_second(room: &mut Room, recipient: PlayerId) -> Vec<u32> {
    let mut times_sent = BTreeMap::new();
    for _ in 0..TICKS_PER_SECOND / TICKS_PER_DATAGRAM {
        room.advance_to_next_update();
        let Snapshot { near, far, .. } = received_snapshot(room.game(), recipient);
        assert!(near.len() + far.len() <= NEAR_PLAYERS + FAR_PLAYERS);
        for player in near.iter().chain(&far) {
            *times_sent.entry(player.id).or_insert(0) += 1;
        }
    }
    let avatars = room.game().avatars();
    let position = |id: &PlayerId| avatars[id].body.position;
    let mut others: Vec<_> = avatars.keys().filter(|id| **id != recipient).collect();
    others.sort_by_key(|id| position(id).distance(position(&recipient)).to_bits());
    let count = |id: &PlayerId| times_sent.get(id).copied().unwrap_or(0);
    others.into_iter().map(count).collect()
}

#[test]
fn in_any_crowd_the_nearest_sixteen_come_thirty_times_a_second_and_the_next_at_least_twice() {
    for (crowd, least_known) in [(17, 16), (40, 39), (252, 251), (MAX_PLAYERS, 150)] {
        let mut room = room_with_bots(0, 1);
        let players: Vec<_> = (0..crowd).map(|_| add_player(&mut room)).collect();

        let times_sent = times_sent_in_a_second(&mut room, players[3]);

        assert_eq!(times_sent[..16], [30; 16], "{crowd}");
        let known = times_sent.iter().take_while(|times| **times >= 2).count();
        assert!(known >= least_known, "{known} of {crowd}");
    }
}

#[test]
fn an_opponent_who_is_far_off_comes_ten_times_a_second() {
    let mut room = room_with_bots(1, 1);
    let recipient = add_player(&mut room);
    room.apply(GameInput::StartRace);
    assert_eq!(times_sent_in_a_second(&mut room, recipient), [30]);

    let gap_metres = |room: &Room| {
        let position = |id: PlayerId| room.game().avatars()[&id].body.position;
        position(recipient).distance(position(PlayerId(1)))
    };
    while gap_metres(&room) < f64::from(NEAR_METRES) + 15.0 {
        assert!(room.game().scoreboard().phase.is_race());
        room.advance_to_next_update();
    }
    assert_eq!(times_sent_in_a_second(&mut room, recipient), [10]);
}
