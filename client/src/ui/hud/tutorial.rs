//! The tutorial, which teaches each thing once, as it comes up in the player's first race.

use glam::Vec3Swizzles;
use korok_shared::{
    movement::Stance,
    protocol::SensorLevel,
    session::View,
    world::{BoosterKind, World},
};

use super::situation::RaceSituation;
use crate::{input::Action, ui::view::Prompt};

/// A lesson is shown for this long, unless the player shows sooner that they know it.
const LESSON_SECONDS: f64 = 5.0;
/// A player who moves faster than this knows how to run.
const RUNNING_METRES_PER_SECOND: f64 = 8.0;
/// A fall is worth gliding from this height.
const GLIDING_HEIGHT_METRES: f64 = 2.5;
/// A slope is worth gliding down when the ground drops away faster than this.
const GLIDING_DESCENT_METRES_PER_SECOND: f64 = 4.0;
const SURFING_DESCENT_METRES_PER_SECOND: f64 = 1.2;
/// A korok in the open, an opponent or an updraft is pointed out within this distance.
const CHASE_RANGE_METRES: f64 = 25.0;

#[derive(Default)]
pub(super) struct Tutorial {
    /// How long each [`TutorialLesson`] has been on screen.
    shown_seconds: [f64; TutorialLesson::BY_PRIORITY.len()],
    is_over: bool,
}

impl Tutorial {
    /// The lesson to show for the next `delta_seconds`, if any is due.
    pub(super) fn next_prompt(
        &mut self,
        situation: &RaceSituation<'_>,
        delta_seconds: f64,
    ) -> Option<Prompt> {
        let view = situation.view;
        if self.is_over {
            return None;
        }
        if view.me.velocity.length() > RUNNING_METRES_PER_SECOND {
            self.shown_seconds[TutorialLesson::Run as usize] += LESSON_SECONDS;
        }
        if view.me.stance == Stance::Gliding {
            self.shown_seconds[TutorialLesson::Glide as usize] += LESSON_SECONDS;
        }
        let lesson = TutorialLesson::BY_PRIORITY.into_iter().find(|&lesson| {
            self.shown_seconds[lesson as usize] < LESSON_SECONDS && lesson.is_useful(situation)
        })?;
        self.shown_seconds[lesson as usize] += delta_seconds;
        Some(lesson.prompt())
    }

    /// Ends the tutorial with the race, unless the player only watched and so has seen none of it.
    pub(super) fn end_if_started(&mut self) {
        if self.shown_seconds[TutorialLesson::Run as usize] > 0.0 {
            self.is_over = true;
        }
    }
}

#[derive(Clone, Copy)]
enum TutorialLesson {
    Run,
    Steal,
    Updraft,
    Glide,
    Camera,
    Wisp,
    Surf,
    Hint,
    Search,
    Chase,
    Sensor,
}

impl TutorialLesson {
    const BY_PRIORITY: [Self; 11] = [
        Self::Run,
        Self::Steal,
        Self::Updraft,
        Self::Glide,
        Self::Camera,
        Self::Wisp,
        Self::Surf,
        Self::Hint,
        Self::Search,
        Self::Chase,
        Self::Sensor,
    ];

    fn is_useful(self, situation: &RaceSituation<'_>) -> bool {
        let &RaceSituation {
            local_player,
            contest,
            view,
            party,
            world,
        } = situation;
        let feet = view.me.position;
        let is_stealable = |id| {
            party.is_some_and(|party| party.state.korok_at_stake(id).is_some())
                && contest.is_ahead(id, local_player)
        };
        match self {
            Self::Steal => view.players.iter().any(|(id, pose)| {
                pose.position.distance(feet) < CHASE_RANGE_METRES && is_stealable(*id)
            }),
            Self::Updraft => {
                party.is_some()
                    && world.booster_on_tile(feet.xz()).is_some_and(|booster| {
                        booster.kind == BoosterKind::Updraft
                            && booster.position.distance(feet) < CHASE_RANGE_METRES
                    })
            }
            Self::Camera => {
                party.is_some_and(|party| !party.state.followers(local_player).is_empty())
            }
            Self::Wisp => party.is_some_and(|party| !party.state.beacons.is_empty()),
            Self::Surf => {
                party.is_some()
                    && world.gradient(feet.xz()).dot(view.me.velocity.xz())
                        < -SURFING_DESCENT_METRES_PER_SECOND
            }
            Self::Run | Self::Search => true,
            Self::Glide => is_worth_gliding(view, world),
            Self::Hint => view.hint.is_some(),
            Self::Chase => view
                .koroks
                .iter()
                .any(|(_, korok)| korok.position.distance(view.me.position) < CHASE_RANGE_METRES),
            Self::Sensor => view.warmth == SensorLevel::Hot,
        }
    }

    fn prompt(self) -> Prompt {
        match self {
            Self::Run => Prompt::with_action(Action::Forward, "Run"),
            Self::Glide => Prompt::with_action(Action::Jump, "Hold in the air to glide"),
            Self::Hint => Prompt::plain("Follow the wind"),
            Self::Steal => Prompt::with_action(Action::Gust, "Gust a leader to steal a korok"),
            Self::Updraft => Prompt::with_action(Action::Jump, "Hold in the rising air to soar"),
            Self::Camera => Prompt::plain("Scroll or pinch out to see your koroks"),
            Self::Wisp => Prompt::plain("A korok waits under each blue wisp"),
            Self::Surf => Prompt::with_action(Action::Dive, "Hold to surf downhill"),
            Self::Search => Prompt::plain("Look for anything odd, and run to it"),
            Self::Chase => Prompt::plain("A korok is out walking: chase it!"),
            Self::Sensor => Prompt::plain("The sensor is hot: look around you"),
        }
    }
}

fn is_worth_gliding(view: &View, world: &World) -> bool {
    let me = &view.me;
    let height = me.position.y - world.height(me.position.xz()).max(0.0);
    let climb_rate = world.gradient(me.position.xz()).dot(me.velocity.xz());
    height > GLIDING_HEIGHT_METRES || climb_rate < -GLIDING_DESCENT_METRES_PER_SECOND
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        protocol::{Contest, PlayerId, Scoreboard, matches::Sides},
        session::Pose,
        world::Seed,
    };

    use super::*;

    #[test]
    fn lessons_come_one_at_a_time_when_they_are_useful_and_only_once() {
        let world = World::new(&Seed::from(1));
        let mut view = View::alone(Pose::standing(world.ground_point(world.clearing(0)), 0.0));
        let mut tutorial = Tutorial::default();
        let mut next_lesson = |view: &View| {
            let situation = RaceSituation {
                local_player: PlayerId(1),
                contest: Contest {
                    scoreboard: &Scoreboard::new(5, 15.0, world.clearing(0)),
                    sides: &Sides::default(),
                },
                view,
                party: None,
                world: &world,
            };
            let prompt = tutorial.next_prompt(&situation, LESSON_SECONDS);
            prompt.map(|prompt| prompt.text)
        };

        assert_eq!(next_lesson(&view).unwrap(), "Run");
        assert!(next_lesson(&view).unwrap().contains("odd"));
        assert_eq!(next_lesson(&view), None);
        view.me.position.y += 5.0;
        assert!(next_lesson(&view).unwrap().contains("glide"));
        assert_eq!(next_lesson(&view), None);
    }
}
