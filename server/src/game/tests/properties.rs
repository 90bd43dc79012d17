//! Whatever players do, in whatever order, some things stay true.

use std::collections::BTreeSet;

use korok_shared::{
    movement::{Input, Stance, ViewAngles},
    protocol::{Command, InputStep, PlayerName, PlayerRole, WrappedCounter},
    time::SubTick,
    world::Seed,
};
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};

use super::*;

/// A player is named by their place among those who are there, modulo their number.
#[derive(Clone, Debug)]
enum Deed {
    Join(PlayerRole),
    Leave(usize),
    Away(usize, bool),
    Command(usize, Command),
    Inputs(usize, Vec<InputStep>, u64),
    /// Lands on a korok in the open, claiming to see it as it was so many ticks ago.
    Pounce(usize, usize, u64),
    Wait(u64),
}

fn deed() -> impl Strategy<Value = Deed> {
    let who = || 0..9_usize;
    let step = any::<([i8; 2], u16, [bool; 3], i8, u16)>().prop_map(
        |(stick, yaw, buttons, dolly, seen)| {
            let ([jump, sink, act], look) = (buttons, ViewAngles::new(yaw.into(), 0.0));
            InputStep {
                input: Input {
                    stick,
                    look,
                    jump,
                    sink,
                    act,
                    dolly,
                },
                seen: WrappedCounter::from_count(seen.into()),
            }
        },
    );
    let id = || (0..9_u32).prop_map(PlayerId);
    let handicap = (id(), -9..9_i8).prop_map(|(id, extra)| Command::Handicap(id, extra));
    let command = prop_oneof![
        4 => Just(Command::Ready),
        1 => any::<bool>().prop_map(Command::Fly),
        1 => option::of(id()).prop_map(Command::Follow),
        1 => Just(Command::Shout),
        1 => id().prop_map(Command::Kick),
        1 => handicap,
    ];
    let inputs = (who(), vec(step, 0..90), 0..200_u64)
        .prop_map(|(who, steps, round_trip)| Deed::Inputs(who, steps, round_trip));
    let pounce =
        (who(), 0..3_usize, 0..12_u64).prop_map(|(who, which, ago)| Deed::Pounce(who, which, ago));
    prop_oneof![
        2 => prop_oneof![Just(PlayerRole::Guest), Just(PlayerRole::Host)].prop_map(Deed::Join),
        1 => who().prop_map(Deed::Leave),
        1 => (who(), any::<bool>()).prop_map(|(who, away)| Deed::Away(who, away)),
        5 => (who(), command).prop_map(|(who, command)| Deed::Command(who, command)),
        3 => inputs,
        8 => pounce,
        6 => prop_oneof![1..4_u64, 1..200_u64].prop_map(Deed::Wait),
    ]
}

fn perform(deed: Deed, game: &mut Game) -> Option<()> {
    let id = |who: usize| game.avatars.keys().cycle().nth(who).copied();
    match deed {
        Deed::Join(role) => drop(game.join(&PlayerName::default(), role)),
        Deed::Leave(who) => game.leave(id(who)?),
        Deed::Away(who, away) => game.set_away(id(who)?, away),
        Deed::Command(who, command) => game.command(id(who)?, command),
        Deed::Inputs(who, steps, round_trip) => {
            let (id, avatar) = (id(who)?, &game.avatars[&id(who)?]);
            let first_step = WrappedCounter::from_count(avatar.steps_taken());
            game.receive(
                id,
                &InputPacket {
                    epoch: avatar.epoch,
                    first_step,
                    steps,
                },
                round_trip,
            );
        }
        Deed::Pounce(who, which, ago) => {
            let korok = game
                .koroks()
                .filter(|it| it.visible_yaw().is_some())
                .nth(which)?
                .cue()
                .place;
            game.step_at(id(who)?, korok, SubTick::from(game.now).minus_ticks(ago));
        }
        Deed::Wait(ticks) => (0..ticks).for_each(|_| game.tick()),
    }
    Some(())
}

#[test]
fn no_korok_scores_twice_no_one_passes_the_goal_and_the_events_tell_the_whole_story() {
    let (world, catches) = (World::new(&Seed::from(1)), std::cell::Cell::new(0));
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 48,
        ..Default::default()
    };
    proptest!(config, |(luck: u64, deeds in vec(deed(), 50..150))| {
        let mut game = Game::new(world.clone(), 2, 15.0, luck);
        let (mut replica, mut caught) = (game.scoreboard.clone(), BTreeSet::new());
        for deed in deeds {
            perform(deed, &mut game);
            for event in game.take_events() {
                if let Event::Caught { korok, player, .. } = event {
                    prop_assert!(caught.insert(korok) && replica.is_racing(player));
                }
                replica.apply(&event);
            }
            prop_assert_eq!(&replica, &game.scoreboard);
            let has_won = replica.players.values().any(|player| replica.koroks_needed(player) == 0);
            prop_assert!(!has_won || !replica.phase.is_race());
            for (id, avatar) in &game.avatars {
                prop_assert!(avatar.body.position.is_finite());
                prop_assert!(avatar.body.stance != Stance::Flying || !replica.is_racing(*id));
            }
        }
        catches.set(catches.get() + caught.len());
    });
    assert!(
        catches.get() > 50,
        "only {} catches were tried",
        catches.get()
    );
}
