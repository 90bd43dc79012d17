//! Says what to do with what is at hand and, in the first race, teaches each thing as it comes up.

use glam::Vec3Swizzles;
use korok_shared::{
    movement::Stance,
    protocol::{HidingKind, PlayerId, RacePhase, Scoreboard, SensorLevel},
    session::View,
    world::{Prop, PropKind, World},
};

use super::bidi::isolated;
use crate::input::Action;

/// A lesson that cannot be passed by doing it is shown for this long.
const LESSON_SECONDS: f64 = 5.0;
/// Longer than most round trips.
const VERDICT_SECONDS: f64 = 0.35;
/// How near a cue its prompt appears, in metres.
const NEAR_METRES: f64 = 14.0;
/// A cue's own bush or stones are this near it, and other props are not, in metres.
const RING_METRES: f64 = 2.1;
/// A fall is worth gliding from this high, in metres.
const GLIDING_HEIGHT: f64 = 2.5;

/// A key, if there is one to press, and a few words.
pub(crate) type Prompt = (Option<Action>, String);

#[derive(Clone, Copy)]
enum Lesson {
    Run,
    Search,
    Chase,
    Sensor,
    Wind,
    Glide,
}

#[derive(Default)]
pub(crate) struct Coach {
    /// How long each [`Lesson`] has been on screen.
    shown_seconds: [f64; 6],
    has_finished_a_race: bool,
    /// When the shaking or lifting under way was begun, and when it was done, in game time.
    work: Option<(f64, f64)>,
}

impl Coach {
    /// What to tell someone who is racing, `elapsed` seconds after the last call.
    pub(crate) fn advise(
        &mut self,
        me: PlayerId,
        board: &Scoreboard,
        view: &View,
        world: &World,
        elapsed: f64,
    ) -> Option<Prompt> {
        self.has_finished_a_race |=
            matches!(board.phase, RacePhase::Results(_)) && self.shown_seconds[0] > 0.0;
        if !matches!(board.phase, RacePhase::Hunt(_)) || !board.is_racing(me) {
            return None;
        }
        let found_nothing = self.found_nothing(board.players.get(&me)?.scored_at.seconds(), view);
        at_hand(me, board, view, world, found_nothing).or_else(|| self.teach(view, world, elapsed))
    }

    /// Whether work is done, and the server has had time to award a korok and has not.
    fn found_nothing(&mut self, last_catch: f64, view: &View) -> bool {
        self.work.take_if(|_| view.effort == 0.0);
        if view.effort == 0.0 {
            return false;
        }
        let (begun, done) = self.work.get_or_insert((view.seconds, view.seconds));
        if view.effort < 1.0 {
            *done = view.seconds;
        }
        last_catch < *begun && view.seconds - *done > VERDICT_SECONDS
    }

    fn teach(&mut self, view: &View, world: &World, elapsed: f64) -> Option<Prompt> {
        let me = &view.me;
        let is_high = me.position.y - world.height(me.position.xz()).max(0.0) > GLIDING_HEIGHT;
        let is_steep = world.gradient(me.position.xz()).dot(me.velocity.xz()) < -4.0;
        let sees_one = view
            .koroks
            .iter()
            .any(|(_, it)| it.position.distance(me.position) < 25.0);
        for (lesson, is_passed) in [
            (Lesson::Run, me.velocity.length() > 8.0),
            (Lesson::Glide, me.stance == Stance::Gliding),
        ] {
            self.shown_seconds[lesson as usize] += f64::from(is_passed) * LESSON_SECONDS;
        }
        let lessons = [
            (Lesson::Run, true, Some(Action::Forward), "Run"),
            (
                Lesson::Glide,
                is_high || is_steep,
                Some(Action::Jump),
                "Hold in the air to glide",
            ),
            (
                Lesson::Wind,
                view.hint.is_some(),
                None,
                "Follow the leaves on the wind",
            ),
            (
                Lesson::Search,
                true,
                None,
                "Look for anything odd, and run to it",
            ),
            (
                Lesson::Chase,
                sees_one,
                None,
                "A korok is out walking: chase it!",
            ),
            (
                Lesson::Sensor,
                view.warmth == SensorLevel::Hot,
                None,
                "The sensor is hot: look around you",
            ),
        ];
        let (lesson, _, key, words) = lessons.into_iter().find(|&(lesson, is_useful, ..)| {
            is_useful
                && !self.has_finished_a_race
                && self.shown_seconds[lesson as usize] < LESSON_SECONDS
        })?;
        self.shown_seconds[lesson as usize] += elapsed;
        Some((key, words.into()))
    }
}

fn at_hand(
    me: PlayerId,
    board: &Scoreboard,
    view: &View,
    world: &World,
    found_nothing: bool,
) -> Option<Prompt> {
    let here = view.me.position;
    let cues = view
        .cues
        .iter()
        .filter(|cue| cue.place.xz().distance(here.xz()) < NEAR_METRES);
    let cue = cues.min_by_key(|cue| cue.place.distance(here).to_bits());
    if let Some(rival) = cue
        .and_then(|cue| cue.worker)
        .filter(|&worker| worker != me)
    {
        return Some((
            None,
            format!(
                "{} got here first",
                isolated(&board.players.get(&rival)?.name)
            ),
        ));
    }
    let is_the_cues =
        |prop: &Prop| cue.is_some_and(|it| it.place.distance(prop.position) < RING_METRES);
    let held = world
        .interactable_near(here)
        .filter(is_the_cues)
        .map(|prop| prop.kind);
    let (key, words) = match (cue.map(|cue| cue.kind), held) {
        _ if found_nothing => (None, "Nothing here"),
        (Some(HidingKind::Rock), Some(PropKind::Stone)) => (Some(Action::Interact), "Hold to lift"),
        (Some(HidingKind::Rock), _) => (None, "Something is under one of these stones"),
        (Some(HidingKind::Bush), Some(PropKind::Bush)) => (Some(Action::Interact), "Hold to shake"),
        (Some(HidingKind::Bush), _) => (None, "Something is in that bush"),
        (Some(HidingKind::Water), _) => (Some(Action::Dive), "Hold to dive at the bubbles"),
        (Some(HidingKind::Trail), _) => (None, "Run through the golden flowers"),
        (Some(HidingKind::Summit), _) => (None, "Climb up and stand at the pinwheel"),
        _ => return None,
    };
    Some((key, words.into()))
}

#[cfg(test)]
mod tests {
    use korok_shared::{session::Pose, world::Seed};

    use super::*;

    #[test]
    fn lessons_come_one_at_a_time_when_they_are_useful_and_only_once() {
        let world = World::new(&Seed::from(1));
        let mut view = View::alone(Pose::standing(world.ground_point(world.clearing(0)), 0.0));
        let mut coach = Coach::default();
        let mut next = |view: &View| {
            coach
                .teach(view, &world, LESSON_SECONDS)
                .map(|prompt| prompt.1)
        };

        assert_eq!(next(&view).unwrap(), "Run");
        assert!(next(&view).unwrap().contains("odd"));
        assert_eq!(next(&view), None);
        view.me.position.y += 5.0;
        assert!(next(&view).unwrap().contains("glide"));
        assert_eq!(next(&view), None);
    }
}
