//! What happens at each limit, and that real players stay under them.

use korok::net::Caller;
use korok_shared::{
    protocol::{Command, Event, InputPacket},
    transport::LinkError,
};
use korok_tests::{Conditions, Machine, Player, Rig, idling, wait};
use tokio::{task::JoinSet, time::Instant};

fn guarded() -> Rig {
    Rig::start(1, |config| config.password = Some("acorn".into()))
}

async fn try_password(rig: &Rig, machine: &Machine, password: &str) -> Result<Player, String> {
    let caller = Caller {
        password: password.into(),
        ..rig.caller(machine)
    };
    rig.join(caller, idling())
        .await
        .map_err(|error| error.to_string())
}

#[tokio::test(start_paused = true)]
async fn twenty_friends_behind_one_address_get_in_at_once_though_each_first_mistypes() {
    let rig = guarded();
    let router = rig.machine(Conditions::POOR);
    let friend = |_| {
        let (invite, caller) = (rig.server.invite(), rig.caller(&router));
        async move {
            for password in ["", "acron"] {
                let caller = Caller {
                    password: password.into(),
                    ..caller.clone()
                };
                let refusal = Player::join(&invite, caller, idling()).await.err().unwrap();
                assert!(
                    refusal.to_string().contains("password is missing or wrong"),
                    "{refusal}"
                );
            }
            Player::join(
                &invite,
                Caller {
                    password: "acorn".into(),
                    ..caller
                },
                idling(),
            )
            .await
            .unwrap()
        }
    };
    let friends = (0..20).map(friend).collect::<JoinSet<_>>().join_all().await;
    wait(3.0).await;
    assert!(
        friends
            .iter()
            .all(|friend| friend.view().players.len() == 19)
    );
}

#[tokio::test(start_paused = true)]
async fn a_password_matches_however_its_accents_are_composed() {
    let spellings = ["caf\u{E9}", "cafe\u{301}"];
    for set in spellings {
        let rig = Rig::start(1, |config| config.password = Some(set.into()));
        let machine = rig.machine(Conditions::PERFECT);
        for typed in spellings {
            assert!(try_password(&rig, &machine, typed).await.is_ok());
        }
        assert!(try_password(&rig, &machine, "cafe").await.is_err());
    }
}

#[tokio::test(start_paused = true)]
async fn chat_over_the_rate_is_returned_to_its_sender_and_to_no_one_else() {
    let rig = Rig::start(1, |_| {});
    let (talker, _) = rig.seat(Conditions::PERFECT, idling()).await;
    let (listener, _) = rig.seat(Conditions::PERFECT, idling()).await;
    let heard = |player: &Player| -> Vec<String> {
        let said = player
            .take_events()
            .into_iter()
            .filter_map(|event| match event {
                Event::Said(_, words) => Some(words.to_string()),
                _ => None,
            });
        said.collect()
    };
    heard(&talker);
    heard(&listener);

    for number in 1..=7 {
        talker.ask(Command::Say(number.to_string().into()));
    }
    wait(1.0).await;

    assert_eq!(heard(&listener), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(
        heard(&talker)[6..],
        ["Too many messages at once, so this was not sent: 7"]
    );
}

#[tokio::test(start_paused = true)]
async fn guessing_locks_out_the_guessers_address_for_a_while_and_no_other() {
    let rig = guarded();
    let guesser = rig.machine(Conditions::PERFECT);
    let mut answered = 0;
    for guess in 0..100 {
        let said = try_password(&rig, &guesser, &guess.to_string())
            .await
            .err()
            .unwrap();
        answered += u32::from(said.contains("missing or wrong"));
    }
    assert_eq!(answered, 30);
    assert!(
        try_password(&rig, &guesser, "acorn")
            .await
            .err()
            .unwrap()
            .contains("too many wrong")
    );
    assert!(
        try_password(&rig, &rig.machine(Conditions::GOOD), "acorn")
            .await
            .is_ok()
    );
    wait(60.0).await;
    assert!(try_password(&rig, &guesser, "acorn").await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn loiterers_at_the_door_are_limited_by_address_and_in_all_and_then_moved_on() {
    let (rig, mut loiterers) = (Rig::start(1, |_| {}), Vec::new());
    for _ in 0..4 {
        let machine = rig.machine(Conditions::PERFECT);
        for _ in 0..64 {
            loiterers.push(rig.dial(&machine).await.unwrap());
        }
        assert_eq!(rig.dial(&machine).await.err(), Some(LinkError::Busy));
    }
    let (newcomer, asked) = (rig.machine(Conditions::GOOD), Instant::now());
    assert_eq!(rig.dial(&newcomer).await.err(), Some(LinkError::Busy));
    assert!(asked.elapsed().as_millis() < 200);

    wait(7.5).await;
    assert!(rig.join(rig.caller(&newcomer), idling()).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_is_let_go_and_slows_no_one() {
    let rig = Rig::start(1, |_| {});
    let (bystander, _) = rig.seat(Conditions::PERFECT, idling()).await;
    let (deaf, _unread) = rig.sneak_in(&rig.machine(Conditions::GOOD), "Deaf").await;
    wait(1.0).await;
    bystander.take_events();

    // Each visitor makes an event of the longest name, until every buffer on the way is full.
    let (name, mut visitors) = ("👩‍👩‍👦".repeat(7), 0);
    while deaf
        .connection
        .send_datagram(InputPacket::default().encode().into())
        .is_ok()
    {
        rig.sneak_in(&rig.machine(Conditions::PERFECT), &name)
            .await
            .0
            .hang_up()
            .await;
        visitors += 1;
        assert!(visitors < 3000 && bystander.live.health().loss[0] < 0.01);
    }
    let said = LinkError::from(deaf.connection.closed().await).to_string();
    assert!(said.contains("fell too far behind"), "{said}");
    let seen = bystander
        .take_events()
        .into_iter()
        .filter(|it| matches!(it, Event::Joined(..)));
    assert_eq!(seen.count(), visitors);
}
