//! UDP payload to and from each player, who are all moving and turning, in a race, in one clearing.

use korok_shared::protocol::{Command, RacePhase, limits::MAX_PLAYERS};
use korok_tests::{LinkConditions, TestServer, circling_script, sleep_seconds, wait_until};

use crate::check;

#[tokio::main(flavor = "current_thread", start_paused = true)]
pub(crate) async fn report() -> bool {
    println!("Bandwidth of the player who uses most, in kB/s:");
    let mut holds = true;
    for (conditions, most_up) in LinkConditions::ALL.into_iter().zip([2.5, 4.0, 6.0]) {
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
    for conditions in [LinkConditions::GOOD, LinkConditions::AWFUL] {
        let [down, _] = measure(256, conditions, 10.0).await;
        holds &= check(
            &format!("256 players, {} link, down", conditions.name),
            down,
            16.0,
        );
    }
    holds
}

async fn measure(count: u64, conditions: LinkConditions, seconds: f64) -> [f64; 2] {
    let (rig, mut seats) = (
        TestServer::start(1, |it| (it.max_players, it.goal) = (MAX_PLAYERS, 99)),
        Vec::new(),
    );
    for seed in 0..count {
        seats.push(
            rig.add_client(LinkConditions::PERFECT, circling_script(seed))
                .await,
        );
    }
    seats
        .iter()
        .for_each(|(player, _)| player.send_command(Command::Ready));
    wait_until("the hunt", 10.0, || {
        matches!(seats[0].0.scoreboard().phase, RacePhase::Hunt(_))
    })
    .await;
    seats
        .iter()
        .for_each(|(_, machine)| machine.set_conditions(conditions));
    sleep_seconds(8.0).await;

    let before: Vec<_> = seats.iter().map(|(_, machine)| machine.traffic()).collect();
    sleep_seconds(seconds).await;
    assert!(
        seats
            .iter()
            .all(|(player, _)| player.view().players.len() as u64 == count - 1)
    );
    [0, 1].map(|way| {
        let used = seats
            .iter()
            .zip(&before)
            .map(|((_, machine), before)| machine.traffic()[way] - before[way]);
        used.max().unwrap() as f64 / seconds / 1000.0
    })
}
