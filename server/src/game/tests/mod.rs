//! The helpers that the game's tests share. They drive a game through [`Game::apply`].

mod catches;
mod commands;
mod cup;
mod hide;
mod lobby;
mod party;
mod phases;
mod properties;
mod puzzles;
mod teams;

use glam::DVec3;
use korok_shared::{
    movement::{Input, Stance},
    protocol::{
        Command, Hint, InputPacket, InputStep, PlayerRole, RaceOutcome, RacePhase, WrappedCounter,
        matches::{MatchCommand, RoundResult, Setting, Team},
        party::{Catch, KorokSource, PuzzleKind},
    },
    rules::ModeKind,
    time::{SubTick, TICKS_PER_SECOND},
    world::Seed,
};

use super::*;

const COUNTDOWN_TICKS: u64 = Rules::CLASSIC.countdown_ticks;
const TIME_LIMIT_TICKS: u64 = Rules::CLASSIC.time_limit_ticks;

/// A game, and the events that have come out of it. Its goal is two koroks, unless it is given.
struct TestGame {
    game: Game,
    events: Vec<Event>,
    /// The events that were for some players alone, once for each of them.
    private_events: Vec<(PlayerId, Event)>,
}

impl TestGame {
    fn new(world: World, rng_seed: u64) -> Self {
        Self::with_rules(world, rng_seed, Rules::CLASSIC, 2)
    }

    fn with_rules(world: World, rng_seed: u64, rules: Rules, goal: u8) -> Self {
        let setup = GameSetup {
            world,
            rules,
            settings: MatchSettings {
                goal,
                ..MatchSettings::default()
            },
            start_hour: 15.0,
            rng_seed,
            holds_results: false,
            is_first_race: false,
            is_fixed_course: false,
        };
        Self {
            game: Game::new(setup),
            events: Vec::new(),
            private_events: Vec::new(),
        }
    }

    fn lobby<const N: usize>(roles: [PlayerRole; N]) -> (Self, [PlayerId; N]) {
        let mut test = Self::new(World::new(&Seed::from(1)), 9);
        let ids = roles.map(|role| test.join(NewPlayer::anonymous(role)));
        (test, ids)
    }

    fn hunt<const N: usize>(roles: [PlayerRole; N]) -> (Self, [PlayerId; N]) {
        let (mut test, ids) = Self::lobby(roles);
        test.apply(GameInput::StartRace);
        assert_eq!(test.run(COUNTDOWN_TICKS), "hunt");
        (test, ids)
    }

    /// A hunt for five koroks under party rules, with everyone on the start's flat ground.
    fn party<const N: usize>() -> (Self, [PlayerId; N]) {
        let mut test = Self::with_rules(World::new(&Seed::from(1)), 9, Rules::PARTY, 5);
        let ids = [(); N].map(|()| test.join(NewPlayer::anonymous(PlayerRole::Guest)));
        test.apply(GameInput::StartRace);
        assert_eq!(test.run(COUNTDOWN_TICKS), "hunt");
        (test, ids)
    }

    /// The lobby of a party game, whose first player is its host and has chosen some settings.
    fn hosted<const N: usize>(settings: &[Setting]) -> (Self, [PlayerId; N]) {
        let mut test = Self::with_rules(World::new(&Seed::from(1)), 9, Rules::PARTY, 5);
        let ids = std::array::from_fn(|index| {
            let role = if index == 0 {
                PlayerRole::Host
            } else {
                PlayerRole::Guest
            };
            test.join(NewPlayer::anonymous(role))
        });
        for &setting in settings {
            test.ask(ids[0], MatchCommand::Choose(setting));
        }
        (test, ids)
    }

    fn start_hunt(&mut self) {
        self.apply(GameInput::StartRace);
        assert_eq!(self.run(COUNTDOWN_TICKS), "hunt");
    }

    fn ask(&mut self, id: PlayerId, command: MatchCommand) {
        self.command(id, command.into());
    }

    /// Has a player really catch a korok, which may win the round.
    fn catch_one(&mut self, id: PlayerId) {
        let position = self.ground(20.0, 0.0);
        let korok = self.game.spawner.new_id();
        self.game.spawner.place(
            korok,
            hiding::hold_place(PuzzleKind::Lookout, position),
            None,
        );
        self.put(id, position);
        self.stand(2 * TICKS_PER_SECOND);
    }

    fn result(&self) -> &RoundResult {
        self.game.match_state.result.as_ref().unwrap()
    }

    fn team(&self, id: PlayerId) -> Option<Team> {
        self.game.match_state.sides.team_of(id)
    }

    /// Runs for some ticks, in each of which every player takes a step with no delay.
    fn play(&mut self, ticks: u64, input_of: impl Fn(PlayerId) -> Input) {
        for _ in 0..ticks {
            for id in self.game.avatars.keys().copied().collect::<Vec<_>>() {
                let step = InputStep {
                    input: input_of(id),
                    seen: WrappedCounter::from_count(self.now().0),
                };
                self.send_steps(id, vec![step], 0);
            }
            self.run(1);
        }
    }

    fn stand(&mut self, ticks: u64) {
        self.play(ticks, |_| Input::default());
    }

    fn put(&mut self, id: PlayerId, position: DVec3) {
        let avatar = self.game.avatars.get_mut(&id).unwrap();
        avatar.teleport(position, Stance::Standing);
    }

    /// A point on the ground, at an offset from the middle of the clearing.
    fn ground(&self, x: f64, z: f64) -> DVec3 {
        let position = self.game.scoreboard.clearing + DVec2::new(x, z);
        self.game.world.ground_point(position)
    }

    /// Gives a player koroks, as if they had caught them.
    fn give(&mut self, player: PlayerId, count: u8) {
        for _ in 0..count {
            let catch = Catch {
                player,
                korok: self.game.spawner.new_id(),
                companion: None,
                source: KorokSource::Puzzle(PuzzleKind::Dash),
                hinted: false,
                position: DVec3::ZERO,
                tick: self.game.now,
            };
            self.game.emit(catch);
        }
    }

    fn apply(&mut self, input: GameInput) {
        for output in self.game.apply(input) {
            match output {
                GameOutput::Event(event) => self.events.push(event),
                GameOutput::EventFor(ids, event) => self
                    .private_events
                    .extend(ids.into_iter().map(|id| (id, event.clone()))),
                GameOutput::Notice(..) => {}
            }
        }
    }

    fn join(&mut self, player: NewPlayer) -> PlayerId {
        let id = self.game.next_player_id();
        self.apply(GameInput::Join(id, player));
        id
    }

    fn command(&mut self, id: PlayerId, command: Command) {
        self.apply(GameInput::Command(id, command));
    }

    /// Runs for some ticks, and returns the name of the phase.
    fn run(&mut self, ticks: u64) -> &'static str {
        for _ in 0..ticks {
            self.apply(GameInput::Tick);
        }
        self.game.scoreboard.phase.as_str()
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Sends the steps that come next for a player.
    fn send_steps(&mut self, player: PlayerId, steps: Vec<InputStep>, round_trip_ticks: u64) {
        let avatar = &self.game.avatars[&player];
        let packet = InputPacket {
            epoch: avatar.epoch,
            first_step: WrappedCounter::from_count(avatar.steps_taken()),
            steps,
        };
        self.apply(GameInput::Movement {
            player,
            packet,
            round_trip_ticks,
        });
    }

    /// Teleports a player, with one step to take there as of a time on their screen.
    fn step_at(&mut self, id: PlayerId, position: DVec3, view_time: SubTick) {
        let avatar = self.game.avatars.get_mut(&id).unwrap();
        avatar.teleport(position, avatar.body.stance);
        let step = InputStep {
            seen: WrappedCounter::from_count(view_time.0),
            ..InputStep::default()
        };
        self.send_steps(id, vec![step], 0);
    }

    /// Puts some players on one korok and the rest at the start, and has all take a step.
    fn touch_korok(&mut self, players: &[PlayerId]) {
        let korok = self.wanderer(0).unwrap();
        let everyone: Vec<_> = self.game.avatars.keys().copied().collect();
        for id in everyone {
            let position = if players.contains(&id) {
                korok
            } else {
                self.game.start_position(id)
            };
            self.step_at(id, position, self.now());
        }
        self.run(1);
    }

    /// The position of one of the koroks in the open.
    fn wanderer(&self, index: usize) -> Option<DVec3> {
        let mut wanderers = self
            .game
            .koroks()
            .filter(|korok| korok.visible_yaw().is_some());
        Some(wanderers.nth(index)?.position())
    }

    fn now(&self) -> SubTick {
        self.game.now.into()
    }

    fn stance(&self, id: PlayerId) -> Stance {
        self.game.avatars[&id].body.stance
    }

    fn scores<const N: usize>(&self, ids: [PlayerId; N]) -> [u8; N] {
        ids.map(|id| self.game.scoreboard.players[&id].score)
    }

    fn hint(&self, id: PlayerId) -> Option<Hint> {
        self.game.guidance(id, &self.game.korok_signs()).hint
    }

    fn outcome(&self) -> &RaceOutcome {
        match &self.game.scoreboard.phase {
            RacePhase::Results(outcome) => outcome,
            phase => panic!("the race has not ended: {phase:?}"),
        }
    }

    fn winner(&self) -> PlayerId {
        self.outcome().winner().unwrap().0
    }
}
