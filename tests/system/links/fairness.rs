//! Contests for one korok, between a good link and a poor one.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{Dice, yaw_of},
    movement::{BODY_RADIUS, Input, Look},
    protocol::{Event, KorokId},
    session::Session,
    time::TICK_SECONDS,
};
use korok_tests::{Conditions, Player, Rig, Script, wait};

use super::start_hunt;

/// Half the size of a korok's box.
const HALF_BOX: f64 = 0.55;
const LUNGE_SECONDS: f64 = 12.0;

/// Keeps just behind the first korok in sight, and goes for it so many ticks after the set time.
fn stalking(late_ticks: f64) -> impl Script {
    let mut prey = None;
    move |session: &Session, now| {
        let view = session.view(now);
        prey = prey.or(view.koroks.first().map(|korok| korok.0));
        let Some((_, korok)) = view.koroks.iter().find(|korok| Some(korok.0) == prey) else {
            return Input::default();
        };
        let way = (korok.position - view.me.position).xz();
        let is_time =
            session.board().hunt_seconds(view.seconds) > LUNGE_SECONDS + late_ticks * TICK_SECONDS;
        let push = if is_time { 1.0 } else { (way.length() - 2.0).clamp(-1.0, 1.0) };
        Input {
            stick: [0, (127.0 * push) as i8],
            look: Look::new(yaw_of(way), 0.0),
            ..Input::default()
        }
    }
}

/// The korok that a player's screen shows them touching, and the game time on it.
fn touch(player: &Player) -> Option<(KorokId, f64)> {
    let view = player.view();
    let is_touched = |korok: DVec3| {
        let offset = view.me.position - korok + DVec3::Y * (BODY_RADIUS - HALF_BOX);
        (offset.abs() - HALF_BOX).max(DVec3::ZERO).length() <= BODY_RADIUS
    };
    let (id, _) = view.koroks.iter().find(|(_, korok)| is_touched(korok.position))?;
    Some((*id, view.seconds.min(player.live.lock().newest().seconds())))
}

/// By how many ticks the poor link's touch was the earlier, and whether it won. A player who never
/// touched the korok was infinitely late.
async fn contest(luck: u64) -> Option<(f64, bool)> {
    let rig = Rig::start(luck, |_| {});
    let (good, _) = rig.seat(Conditions::GOOD, stalking(0.0)).await;
    let (poor, _) =
        rig.seat(Conditions::POOR, stalking(Dice::new(&[luck]).between(-9.0, 7.0))).await;
    start_hunt(&[&good, &poor]).await;
    good.take_events();

    let mut touches = [None; 2];
    for _ in 0..((LUNGE_SECONDS + 4.0) / 0.002) as u32 {
        wait(0.002).await;
        touches = [touches[0].or_else(|| touch(&good)), touches[1].or_else(|| touch(&poor))];
    }
    let (prey, _) = touches[0].or(touches[1])?;
    let winners = good.take_events().into_iter().filter_map(|event| match event {
        Event::Caught { player, korok, .. } if korok == prey => Some(player),
        _ => None,
    });
    let winners: Vec<_> = winners.collect();
    assert_eq!(winners.len(), 1, "contest {luck}: a korok was touched on screen, at {touches:?}");
    let [good_at, poor_at] =
        touches.map(|touch| touch.filter(|it| it.0 == prey).map_or(f64::INFINITY, |it| it.1));
    Some(((good_at - poor_at) / TICK_SECONDS, winners[0] == poor.id()))
}

async fn hold_contests(count: u64) {
    let (mut close, mut decided) = ([0; 2], 0);
    for luck in 0..count {
        if let Some((lead, poor_won)) = contest(luck).await.filter(|(lead, _)| lead.abs() >= 2.0) {
            assert_eq!(poor_won, lead > 0.0, "contest {luck}: the poor link led by {lead} ticks");
            close[usize::from(poor_won)] += u64::from(lead.abs() < 10.0);
            decided += 1;
        }
    }
    println!(
        "{decided} of {count} contests were by two ticks or more, and went to the earlier touch"
    );
    println!("Of those within ten ticks, the good and the poor link won {close:?}");
    assert!(close.iter().all(|&wins| wins >= count / 10), "too few were close: {close:?}");
}

#[tokio::test(start_paused = true)]
async fn a_touch_that_is_earlier_by_two_ticks_wins_on_either_link() {
    hold_contests(24).await;
}

#[tokio::test(start_paused = true)]
#[ignore = "soak"]
async fn the_earlier_touch_wins_five_hundred_times() {
    hold_contests(500).await;
}
