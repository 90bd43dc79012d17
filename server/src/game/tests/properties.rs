//! A property test: whatever players do, in whatever order, some things stay true.

use std::{cell::Cell, collections::BTreeSet};

use korok_shared::movement::ViewAngles;
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};

use super::*;

#[derive(Clone, Debug)]
enum RandomAction {
    Join(PlayerRole),
    /// The number picks one of the players who are there, modulo their count.
    ByPlayer(usize, PlayerAction),
    Wait(u64),
}

#[derive(Clone, Debug)]
enum PlayerAction {
    Leave,
    SetAway(bool),
    Command(Command),
    Move {
        steps: Vec<InputStep>,
        round_trip_ticks: u64,
    },
    /// Lands on a korok in the open, and claims to see it as it was some ticks ago.
    Touch {
        korok: usize,
        ticks_ago: u64,
    },
}

fn any_step() -> impl Strategy<Value = InputStep> {
    let parts = any::<([i8; 2], u16, [bool; 3], i8, u16)>();
    parts.prop_map(|(stick, yaw, [jump, sink, act], dolly, seen)| InputStep {
        input: Input {
            stick,
            look: ViewAngles::new(yaw.into(), 0.0),
            jump,
            sink,
            act,
            dolly,
        },
        seen: WrappedCounter::from_count(seen.into()),
    })
}

fn any_command() -> impl Strategy<Value = Command> {
    let id = || (0..9_u32).prop_map(PlayerId);
    prop_oneof![
        4 => Just(Command::Ready),
        1 => any::<bool>().prop_map(Command::Fly),
        1 => option::of(id()).prop_map(Command::Follow),
        1 => Just(Command::Shout),
        1 => id().prop_map(Command::Kick),
        1 => (id(), -9..9_i8).prop_map(|(id, extra)| Command::Handicap(id, extra)),
    ]
}

fn any_action() -> impl Strategy<Value = RandomAction> {
    let movement = (vec(any_step(), 0..90), 0..200_u64).prop_map(|(steps, round_trip_ticks)| {
        PlayerAction::Move {
            steps,
            round_trip_ticks,
        }
    });
    let touch = (0..3_usize, 0..12_u64)
        .prop_map(|(korok, ticks_ago)| PlayerAction::Touch { korok, ticks_ago });
    let player_action = prop_oneof![
        1 => Just(PlayerAction::Leave),
        1 => any::<bool>().prop_map(PlayerAction::SetAway),
        5 => any_command().prop_map(PlayerAction::Command),
        3 => movement,
        8 => touch,
    ];
    let role = prop_oneof![Just(PlayerRole::Guest), Just(PlayerRole::Host)];
    prop_oneof![
        2 => role.prop_map(RandomAction::Join),
        18 => (0..9_usize, player_action).prop_map(|(who, what)| RandomAction::ByPlayer(who, what)),
        6 => prop_oneof![1..4_u64, 1..200_u64].prop_map(RandomAction::Wait),
    ]
}

fn perform(action: RandomAction, test: &mut TestGame) {
    match action {
        RandomAction::Join(role) => {
            test.join(NewPlayer::anonymous(role));
        }
        RandomAction::ByPlayer(index, action) => {
            if let Some(&player) = test.game.avatars.keys().cycle().nth(index) {
                perform_as(player, action, test);
            }
        }
        RandomAction::Wait(ticks) => {
            test.run(ticks);
        }
    }
}

fn perform_as(player: PlayerId, action: PlayerAction, test: &mut TestGame) {
    match action {
        PlayerAction::Leave => test.apply(GameInput::Leave(player)),
        PlayerAction::SetAway(is_away) => {
            test.apply(GameInput::ConnectionChanged {
                player,
                is_connected: !is_away,
            });
        }
        PlayerAction::Command(command) => test.command(player, command),
        PlayerAction::Move {
            steps,
            round_trip_ticks,
        } => {
            test.send_steps(player, steps, round_trip_ticks);
        }
        PlayerAction::Touch { korok, ticks_ago } => {
            if let Some(position) = test.wanderer(korok) {
                test.step_at(player, position, test.now().minus_ticks(ticks_ago));
            }
        }
    }
}

#[test]
fn no_korok_scores_twice_no_one_passes_the_goal_and_events_keep_a_replica_equal() {
    let world = World::new(&Seed::from(1));
    let catch_count = Cell::new(0);
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 48,
        ..Default::default()
    };
    proptest!(config, |(rng_seed: u64, actions in vec(any_action(), 50..150))| {
        let mut test = TestGame::new(world.clone(), rng_seed);
        let mut replica = test.game.scoreboard.clone();
        let mut caught = BTreeSet::new();
        for action in actions {
            perform(action, &mut test);
            for event in test.take_events() {
                if let Event::Caught { korok, player, .. } = event {
                    prop_assert!(caught.insert(korok) && replica.is_racing(player));
                }
                replica.apply(&event);
            }
            prop_assert_eq!(&replica, &test.game.scoreboard);
            let has_won = replica.players.values().any(|player| replica.koroks_needed(player) == 0);
            prop_assert!(!has_won || !replica.phase.is_race());
            for (id, avatar) in &test.game.avatars {
                prop_assert!(avatar.body.position.is_finite());
                prop_assert!(avatar.body.stance != Stance::Flying || !replica.is_racing(*id));
            }
        }
        catch_count.set(catch_count.get() + caught.len());
    });
    let catch_count = catch_count.get();
    assert!(catch_count > 50, "only {catch_count} catches were tried");
}
