//! Tests of gusts, stealing and the golden korok.

use korok_shared::protocol::{limits::MAX_GUST_REWIND_TICKS, party::LooseKorok};

use super::*;

/// This is time enough for a gust to be ready again, and for its target to be no longer safe.
const RECOVERY_TICKS: u64 = 8 * TICKS_PER_SECOND;

impl TestGame {
    /// Stands a target in front of a player who faces -Z, and has that player gust.
    pub(super) fn gust(&mut self, by: PlayerId, target: PlayerId, metres: f64) {
        self.put(by, self.ground(0.0, 0.0));
        self.put(target, self.ground(0.0, -metres));
        self.stand(4);
        self.play(1, |id| gust_if(id == by));
    }

    /// Knocks a korok loose, and waits until it has landed.
    pub(super) fn knock(&mut self, by: PlayerId, target: PlayerId) -> Option<LooseKorok> {
        self.gust(by, target, 5.0);
        self.stand(TICKS_PER_SECOND + 10);
        self.game.party.loose.values().next().copied()
    }

    pub(super) fn take(&mut self, id: PlayerId, loose: &LooseKorok) {
        self.put(id, loose.to);
        self.stand(8);
    }

    fn was_shoved(&self, id: PlayerId) -> bool {
        self.game.avatars[&id].shoved_at.is_some()
    }
}

fn gust_if(is_gusting: bool) -> Input {
    if is_gusting {
        Input::default().with_gust()
    } else {
        Input::default()
    }
}

#[test]
fn a_gust_shoves_only_someone_in_its_cone_who_does_not_jump() {
    for (metres, jumps, is_hit) in [
        (5.0, false, true),
        (5.0, true, false),
        (11.0, false, false),
        (-3.0, false, false),
    ] {
        let (mut test, [by, target]) = TestGame::party();
        test.gust(by, target, metres);
        test.play(30, |id| Input {
            jump: jumps && id == target,
            ..Input::default()
        });
        assert_eq!(
            test.was_shoved(target),
            is_hit,
            "{metres} m, jumps: {jumps}"
        );
    }
}

#[test]
fn a_gust_hits_where_its_player_saw_the_target_but_no_farther_back_than_the_limit() {
    for (ticks_ago, is_hit) in [(20, true), (MAX_GUST_REWIND_TICKS + 15, false)] {
        let (mut test, [by, target]) = TestGame::party();
        test.put(by, test.ground(0.0, 0.0));
        test.put(target, test.ground(0.0, -5.0));
        test.run(TICKS_PER_SECOND);
        let seen = WrappedCounter::from_count(test.now().minus_ticks(1).0);
        test.game.avatars.get_mut(&target).unwrap().body.position = test.ground(12.0, 0.0);
        test.run(ticks_ago);

        let input = gust_if(true);
        test.send_steps(by, vec![InputStep { input, seen }], TICKS_PER_SECOND);
        test.run(TICKS_PER_SECOND);
        assert_eq!(test.was_shoved(target), is_hit, "{ticks_ago} ticks ago");
    }
}

#[test]
fn only_a_player_who_is_ahead_drops_a_korok_and_no_one_loses_more_than_two() {
    let (mut test, [thief, victim]) = TestGame::party();
    test.game.scoreboard.goal = 20;
    test.give(thief, 1);
    test.give(victim, 1);
    assert_eq!(test.knock(thief, victim), None);
    test.give(victim, 7);

    for expected in [[2, 7], [3, 6], [3, 6]] {
        test.stand(RECOVERY_TICKS);
        if let Some(loose) = test.knock(thief, victim) {
            assert!(test.game.party.is_safe(victim, test.game.now.seconds()));
            test.take(thief, &loose);
        }
        assert_eq!(test.scores([thief, victim]), expected);
    }
}

#[test]
fn a_loose_korok_counts_once_whoever_leaves_or_returns() {
    type Change = fn(&mut TestGame, [PlayerId; 3], &LooseKorok);
    let away = |player, is_connected| GameInput::ConnectionChanged {
        player,
        is_connected,
    };
    let changes: [(Change, [Option<u8>; 3]); 4] = [
        (|_, _, _| {}, [Some(0), Some(2), Some(0)]),
        (
            |test, [_, victim, _], loose| test.take(victim, loose),
            [Some(0), Some(2), Some(0)],
        ),
        (
            |test, [thief, _, other], loose| {
                test.apply(GameInput::Leave(thief));
                test.take(other, loose);
            },
            [None, Some(1), Some(1)],
        ),
        (
            |test, [thief, victim, _], loose| {
                test.apply(GameInput::Leave(victim));
                test.take(thief, loose);
            },
            [Some(1), None, Some(0)],
        ),
    ];
    for (change, expected) in changes {
        let (mut test, ids @ [thief, victim, other]) = TestGame::party();
        test.put(other, test.ground(0.0, 12.0));
        test.give(victim, 2);
        let loose = test.knock(thief, victim).unwrap();
        test.apply(away(victim, false));
        test.apply(away(victim, true));
        change(&mut test, ids, &loose);
        test.stand(RECOVERY_TICKS);

        let players = &test.game.scoreboard.players;
        assert_eq!(
            ids.map(|id| players.get(&id).map(|player| player.score)),
            expected
        );
        for (&id, player) in players {
            assert_eq!(
                test.game.party.followers(id).len(),
                usize::from(player.score)
            );
        }
        assert!(test.game.party.loose.is_empty());
    }
}

#[test]
fn the_golden_korok_comes_at_match_point_and_is_worth_two_to_a_player_who_trails() {
    let (mut test, [leader, trailer]) = TestGame::party();
    test.give(leader, 3);
    test.give(trailer, 3);
    test.stand(RECOVERY_TICKS);
    assert_eq!(test.game.party.golden(), None);

    test.give(leader, 1);
    test.stand(RECOVERY_TICKS);
    let (_, golden) = test.game.party.golden().unwrap();
    test.put(trailer, golden.position);
    test.stand(4 * TICKS_PER_SECOND);
    assert_eq!(test.scores([leader, trailer]), [4, 5]);
    assert_eq!(test.winner(), trailer);
}
