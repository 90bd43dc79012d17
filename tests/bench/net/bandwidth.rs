//! UDP payload to and from each player, who are all moving and turning, in a race, in one clearing.

use korok_shared::protocol::{Command, Phase, limits::MAX_PLAYERS};
use korok_tests::{Conditions, Rig, circling, until, wait};

use crate::check;

#[tokio::main(flavor = "current_thread", start_paused = true)]
pub(crate) async fn report() -> bool {
    println!("Bandwidth of the player who uses most, in kB/s:");
    let mut holds = true;
    for (conditions, most_up) in Conditions::ALL.into_iter().zip([2.5, 4.0, 6.0]) {
        let [down, up] = measure(8, conditions, 120.0).await;
        holds &= check(
            &format!("8 players, {} link, down", conditions.name),
            down,
            5.0,
        );
        holds &= check(
            &format!("8 players, {} link, up", conditions.name),
            up,
            most_up,
        );
    }
    for conditions in [Conditions::GOOD, Conditions::AWFUL] {
        let [down, _] = measure(256, conditions, 10.0).await;
        holds &= check(
            &format!("256 players, {} link, down", conditions.name),
            down,
            16.0,
        );
    }
    holds
}

async fn measure(count: u64, conditions: Conditions, seconds: f64) -> [f64; 2] {
    let (rig, mut seats) = (
        Rig::start(1, |it| (it.max_players, it.goal) = (MAX_PLAYERS, 99)),
        Vec::new(),
    );
    for seed in 0..count {
        seats.push(rig.seat(Conditions::PERFECT, circling(seed)).await);
    }
    seats
        .iter()
        .for_each(|(player, _)| player.ask(Command::Ready));
    until("the hunt", 10.0, || {
        matches!(seats[0].0.board().phase, Phase::Hunt(_))
    })
    .await;
    seats
        .iter()
        .for_each(|(_, machine)| machine.suffer(conditions));
    wait(8.0).await;

    let before: Vec<_> = seats.iter().map(|(_, machine)| machine.bytes()).collect();
    wait(seconds).await;
    assert!(
        seats
            .iter()
            .all(|(player, _)| player.view().players.len() as u64 == count - 1)
    );
    [0, 1].map(|way| {
        let used = seats
            .iter()
            .zip(&before)
            .map(|((_, machine), before)| machine.bytes()[way] - before[way]);
        used.max().unwrap() as f64 / seconds / 1000.0
    })
}
