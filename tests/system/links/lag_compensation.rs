//! Two players, on a good link and a poor one, lunge at the same korok. With lag compensation, the
//! catch must go to whoever touched it first on their own screen.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, direction_to_yaw},
    movement::{BODY_RADIUS, Input, ViewAngles},
    protocol::{Event, KorokId, PlayerId},
    rules::RuleSet,
    session::Session,
    time::TICK_SECONDS,
};
use korok_tests::{InputScript, LinkConditions, TestClient, TestServer, sleep_seconds};

use super::start_hunt;

/// Half the side of a korok's hit box.
const HIT_BOX_HALF_SIZE_METRES: f64 = 0.55;
/// How far behind the korok the players wait.
const STALKING_DISTANCE_METRES: f64 = 2.0;
/// How long into the hunt the players lunge.
const LUNGE_AT_SECONDS: f64 = 12.0;
/// How often the test looks at each player's screen.
const SAMPLE_INTERVAL_SECONDS: f64 = 0.002;
/// A smaller lead than this may go either way.
const DECISIVE_LEAD_TICKS: f64 = 2.0;
/// A contest with a smaller lead than this counts as close.
const CLOSE_LEAD_TICKS: f64 = 10.0;

#[tokio::test(start_paused = true)]
async fn a_touch_that_is_earlier_by_two_ticks_wins_on_either_link() {
    check_contests(40).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_earlier_touch_wins_five_hundred_times() {
    check_contests(500).await;
}

async fn check_contests(count: u64) {
    let mut decisive = 0;
    let mut close_wins_on_good = 0;
    let mut close_wins_on_poor = 0;
    for seed in 0..count {
        let Some(result) = play_contest(seed).await else {
            continue;
        };
        let lead = result.poor_link_lead_ticks;
        if lead.abs() < DECISIVE_LEAD_TICKS {
            continue;
        }
        assert_eq!(
            result.did_poor_link_win,
            lead > 0.0,
            "contest {seed}: the poor link led by {lead} ticks"
        );
        decisive += 1;
        if lead.abs() < CLOSE_LEAD_TICKS {
            if result.did_poor_link_win {
                close_wins_on_poor += 1;
            } else {
                close_wins_on_good += 1;
            }
        }
    }
    let close_wins = [close_wins_on_good, close_wins_on_poor];
    println!(
        "{decisive} of {count} contests were by two ticks or more, and went to the earlier touch"
    );
    println!("Of those within ten ticks, the good and the poor link won {close_wins:?}");
    assert!(
        close_wins.iter().all(|&wins| wins >= count / 10),
        "too few were close: {close_wins:?}"
    );
}

struct ContestResult {
    /// The least by which the poor link's touch was earlier. It is negative if that was later.
    poor_link_lead_ticks: f64,
    did_poor_link_win: bool,
}

/// Plays one contest. Returns `None` if the two screens do not show who was first.
async fn play_contest(seed: u64) -> Option<ContestResult> {
    let server = TestServer::start(seed, |config| config.rules = RuleSet::Classic);
    let poor_delay_ticks = Rng::new(&[seed]).range(-7.0, 12.0);
    let (good, _) = server
        .add_client(LinkConditions::GOOD, lunging_script(0.0))
        .await;
    let (poor, _) = server
        .add_client(LinkConditions::POOR, lunging_script(poor_delay_ticks))
        .await;
    start_hunt(&[&good, &poor]).await;
    let target = good.view().koroks.first()?.0;
    good.take_events();

    let mut good_screen = TouchObserver::default();
    let mut poor_screen = TouchObserver::default();
    for _ in 0..((LUNGE_AT_SECONDS + 4.0) / SAMPLE_INTERVAL_SECONDS) as u32 {
        sleep_seconds(SAMPLE_INTERVAL_SECONDS).await;
        good_screen.sample(&good, target);
        poor_screen.sample(&poor, target);
    }
    if !good_screen.has_touched && !poor_screen.has_touched {
        return None;
    }

    let catchers = catchers_of(target, good.take_events());
    assert_eq!(
        catchers.len(),
        1,
        "contest {seed}: a korok was touched on screen: {good_screen:?}, {poor_screen:?}"
    );
    let lead_ticks = (good_screen.game_seconds - poor_screen.game_seconds) / TICK_SECONDS;
    let earlier_screen = if lead_ticks > 0.0 {
        poor_screen
    } else {
        good_screen
    };
    earlier_screen.has_touched.then_some(ContestResult {
        poor_link_lead_ticks: lead_ticks,
        did_poor_link_win: catchers[0] == poor.id(),
    })
}

fn catchers_of(target: KorokId, events: Vec<Event>) -> Vec<PlayerId> {
    events
        .into_iter()
        .filter_map(|event| match event {
            Event::Caught { player, korok, .. } if korok == target => Some(player),
            _ => None,
        })
        .collect()
}

/// Keeps just behind the first korok in sight, and lunges at it `delay_ticks` after the set time.
fn lunging_script(delay_ticks: f64) -> impl InputScript {
    let mut target = None;
    move |session: &Session, now| {
        let view = session.view(now);
        if target.is_none() {
            target = view.koroks.first().map(|(id, _)| *id);
        }
        let Some((_, korok)) = view.koroks.iter().find(|(id, _)| Some(*id) == target) else {
            return Input::default();
        };
        let to_korok = (korok.position - view.me.position).xz();
        let hunt_seconds = session.scoreboard().hunt_seconds(view.seconds);
        let forward = if hunt_seconds > LUNGE_AT_SECONDS + delay_ticks * TICK_SECONDS {
            1.0
        } else {
            (to_korok.length() - STALKING_DISTANCE_METRES).clamp(-1.0, 1.0)
        };
        Input {
            stick: [0, (127.0 * forward) as i8],
            look: ViewAngles::new(direction_to_yaw(to_korok), 0.0),
            ..Input::default()
        }
    }
}

/// Watches one player's screen for the moment at which it shows them touching a korok.
#[derive(Debug, Default)]
struct TouchObserver {
    /// When the screen first showed a touch or, failing that, last showed the korok untouched.
    game_seconds: f64,
    has_touched: bool,
}

impl TouchObserver {
    fn sample(&mut self, client: &TestClient, target: KorokId) {
        let view = client.view();
        if !self.has_touched
            && let Some((_, korok)) = view.koroks.iter().find(|(id, _)| *id == target)
        {
            // The hunter is a sphere, and the korok a box, each resting on its position.
            let between_centres = view.me.position - korok.position
                + DVec3::Y * (BODY_RADIUS - HIT_BOX_HALF_SIZE_METRES);
            let outside_box = (between_centres.abs() - HIT_BOX_HALF_SIZE_METRES).max(DVec3::ZERO);
            self.has_touched = outside_box.length() <= BODY_RADIUS;
            let newest_snapshot = client.session.lock().newest_snapshot_tick();
            self.game_seconds = view.seconds.min(newest_snapshot.seconds());
        }
    }
}
