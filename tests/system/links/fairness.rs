//! Contests for one korok, between a good link and a poor one.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Rng, direction_to_yaw},
    movement::{BODY_RADIUS, Input, ViewAngles},
    protocol::{Event, KorokId},
    session::Session,
    time::TICK_SECONDS,
};
use korok_tests::{InputScript, LinkConditions, TestClient, TestServer, sleep_seconds};

use super::start_hunt;

/// Half the size of a korok's box.
const HALF_BOX: f64 = 0.55;
const LUNGE_SECONDS: f64 = 12.0;

/// Keeps just behind the first korok in sight, and goes for it so many ticks after the set time.
fn stalking(late_ticks: f64) -> impl InputScript {
    let mut prey = None;
    move |session: &Session, now| {
        let view = session.view(now);
        prey = prey.or(view.koroks.first().map(|korok| korok.0));
        let Some((_, korok)) = view.koroks.iter().find(|korok| Some(korok.0) == prey) else {
            return Input::default();
        };
        let way = (korok.position - view.me.position).xz();
        let is_time = session.scoreboard().hunt_seconds(view.seconds)
            > LUNGE_SECONDS + late_ticks * TICK_SECONDS;
        let push = if is_time {
            1.0
        } else {
            (way.length() - 2.0).clamp(-1.0, 1.0)
        };
        Input {
            stick: [0, (127.0 * push) as i8],
            look: ViewAngles::new(direction_to_yaw(way), 0.0),
            ..Input::default()
        }
    }
}

/// What one player's screen has shown of a korok, in game time.
#[derive(Clone, Copy, Debug, Default)]
struct Screen {
    /// When it first showed a touch or, failing that, when it last showed the korok untouched.
    seconds: f64,
    has_touched: bool,
}

impl Screen {
    fn watch(&mut self, player: &TestClient, prey: KorokId) {
        let view = player.view();
        if let Some((_, korok)) = view
            .koroks
            .iter()
            .find(|korok| korok.0 == prey && !self.has_touched)
        {
            let offset = view.me.position - korok.position + DVec3::Y * (BODY_RADIUS - HALF_BOX);
            self.has_touched = (offset.abs() - HALF_BOX).max(DVec3::ZERO).length() <= BODY_RADIUS;
            self.seconds = view
                .seconds
                .min(player.session.lock().newest_snapshot_tick().seconds());
        }
    }
}

/// The least that the poor link's touch was earlier by, in ticks, and whether it won; or nothing,
/// if the screens do not show who was first.
async fn contest(luck: u64) -> Option<(f64, bool)> {
    let rig = TestServer::start(luck, |_| {});
    let (good, _) = rig.add_client(LinkConditions::GOOD, stalking(0.0)).await;
    let (poor, _) = rig
        .add_client(
            LinkConditions::POOR,
            stalking(Rng::new(&[luck]).range(-7.0, 12.0)),
        )
        .await;
    start_hunt(&[&good, &poor]).await;
    let (prey, mut screens) = (good.view().koroks.first()?.0, [Screen::default(); 2]);
    good.take_events();

    for _ in 0..((LUNGE_SECONDS + 4.0) / 0.002) as u32 {
        sleep_seconds(0.002).await;
        screens
            .iter_mut()
            .zip([&good, &poor])
            .for_each(|(screen, it)| screen.watch(it, prey));
    }
    screens.iter().find(|screen| screen.has_touched)?;
    let winners = good
        .take_events()
        .into_iter()
        .filter_map(|event| match event {
            Event::Caught { player, korok, .. } if korok == prey => Some(player),
            _ => None,
        });
    let winners: Vec<_> = winners.collect();
    assert_eq!(
        winners.len(),
        1,
        "contest {luck}: a korok was touched on screen: {screens:?}"
    );
    let lead = (screens[0].seconds - screens[1].seconds) / TICK_SECONDS;
    screens[usize::from(lead > 0.0)]
        .has_touched
        .then_some((lead, winners[0] == poor.id()))
}

async fn hold_contests(count: u64) {
    let (mut close, mut decided) = ([0; 2], 0);
    for luck in 0..count {
        if let Some((lead, poor_won)) = contest(luck).await.filter(|(lead, _)| lead.abs() >= 2.0) {
            assert_eq!(
                poor_won,
                lead > 0.0,
                "contest {luck}: the poor link led by {lead} ticks"
            );
            close[usize::from(poor_won)] += u64::from(lead.abs() < 10.0);
            decided += 1;
        }
    }
    println!(
        "{decided} of {count} contests were by two ticks or more, and went to the earlier touch"
    );
    println!("Of those within ten ticks, the good and the poor link won {close:?}");
    assert!(
        close.iter().all(|&wins| wins >= count / 10),
        "too few were close: {close:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_touch_that_is_earlier_by_two_ticks_wins_on_either_link() {
    hold_contests(40).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_earlier_touch_wins_five_hundred_times() {
    hold_contests(500).await;
}
