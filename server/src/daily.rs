//! The daily hunt: one player against the clock, on a course that follows from the date.

use std::ops::RangeInclusive;

use korok_shared::{
    bot::BotSkill,
    daily::Day,
    protocol::{Event, RacePhase},
    rules::RuleSet,
    world::World,
};

use crate::room::{AdminCommand, Room, RoomOptions, RoomOutput};

/// Each medal allows this many times as long as the one above it, however its bot fared.
const MEDAL_STEP: RangeInclusive<f64> = 1.2..=1.8;

/// The options of the room in which a day's hunt is played.
pub fn room_options(day: Day) -> RoomOptions {
    let seed = day.seed();
    let mut options = RoomOptions::new(World::new(&seed), seed.number());
    options.choose_rules(RuleSet::Party);
    options.is_fixed_course = true;
    options
}

/// The times for gold, silver and bronze, in seconds: those of three bots, quickest first.
pub fn medal_seconds(day: Day) -> [u32; 3] {
    let world = World::new(&day.seed());
    let mut times = [BotSkill::Hard, BotSkill::Normal, BotSkill::Easy]
        .map(|skill| run(day, &world, skill).0.ceil() as u32);
    times.sort_unstable();
    for medal in 1..times.len() {
        let [least, most] = [MEDAL_STEP.start(), MEDAL_STEP.end()]
            .map(|step| (f64::from(times[medal - 1]) * step).ceil() as u32);
        times[medal] = times[medal].clamp(least, most);
    }
    times
}

/// The time in which a bot finishes a day's hunt, unless time runs out.
pub fn bot_seconds(day: Day, skill: BotSkill) -> Option<f64> {
    let (seconds, timed_out) = run(day, &World::new(&day.seed()), skill);
    (!timed_out).then_some(seconds)
}

/// Returns how long a bot's run lasts, and whether that is because time ran out.
fn run(day: Day, world: &World, skill: BotSkill) -> (f64, bool) {
    let mut room = Room::new(RoomOptions {
        world: world.clone(),
        bots: 1,
        bot_skill: skill,
        runs_unattended: true,
        ..room_options(day)
    });
    room.run_admin_command(AdminCommand::StartRace);
    loop {
        for output in room.advance_to_next_update() {
            if let RoomOutput::Event(Event::Phase(RacePhase::Results(outcome))) = output {
                return (outcome.seconds(), outcome.timed_out);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::protocol::PlayerRole;

    use super::*;
    use crate::game::{GameInput, NewPlayer};

    /// Starts a race, and returns where the koroks are once they have all been placed.
    fn course(room: &mut Room) -> Vec<[i64; 3]> {
        room.apply(GameInput::StartRace);
        for _ in 0..170 {
            room.apply(GameInput::Tick);
        }
        let mut positions: Vec<_> = room
            .game()
            .koroks()
            .map(|korok| korok.position().as_i64vec3().into())
            .collect();
        positions.sort_unstable();
        positions
    }

    #[test]
    fn a_day_has_the_same_course_for_everyone_and_at_every_try() {
        let open = |day: Day| {
            let mut room = Room::new(room_options(day));
            room.add_player(NewPlayer::anonymous(PlayerRole::Host));
            room
        };
        let day = Day::first();
        let mut room = open(day);
        let first_try = course(&mut room);

        assert!(first_try.len() > 8);
        assert_eq!(course(&mut room), first_try);
        assert_eq!(course(&mut open(day)), first_try);
        assert_ne!(course(&mut open(day.next())), first_try);
    }

    #[test]
    fn a_bot_that_has_given_up_the_last_wisp_goes_back_to_it_and_finishes() {
        assert!(bot_seconds("2027-05-03".parse().unwrap(), BotSkill::Hard).is_some());
    }

    #[test]
    fn a_bot_earns_gold_and_each_medal_allows_longer() {
        let day = Day::first();
        let [gold, silver, bronze] = medal_seconds(day);
        let times =
            [BotSkill::Hard, BotSkill::Normal, BotSkill::Easy].map(|skill| bot_seconds(day, skill));

        assert!(
            times
                .iter()
                .flatten()
                .any(|seconds| seconds.ceil() == f64::from(gold))
        );
        assert!(gold < silver && silver < bronze);
    }
}
