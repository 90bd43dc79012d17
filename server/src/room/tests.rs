//! Whole rooms, with real sessions on in-memory connections and a virtual clock.

use std::net::Ipv4Addr;

use korok_shared::{
    bot::{Bot, BotSkill},
    connection::{Connection, MemoryConnection, MessageBatch, Received, TransportError},
    movement::Input,
    protocol::{
        Command, DisconnectReason, Event, Hello, JoinRequest, RacePhase, ServerStatus, Snapshot,
        codec, limits::RECONNECT_GRACE_PERIOD,
    },
    rules::Rules,
    session::Session,
    world::World,
};

use super::*;

struct MemoryClient {
    connection: Box<dyn Connection>,
    session: Session,
}

fn options() -> RoomOptions {
    RoomOptions::new(World::new(&1.into()), 1)
}

/// Connects and says `hello`. Returns the client's end, on which the answer is waiting.
fn connect(room: &mut Room, hello: &Hello) -> Box<dyn Connection> {
    let (client_end, server_end) = MemoryConnection::pair();
    let address = crate::Origin::Address((Ipv4Addr::new(203, 0, 113, 5), 1).into());
    drop(room.greet(
        &codec::encode(hello),
        Box::new(server_end),
        address,
        room.now,
    ));
    Box::new(client_end)
}

fn next_message(connection: &mut dyn Connection) -> Result<bytes::Bytes, TransportError> {
    match connection.try_receive()? {
        Some(Received::Message(bytes)) => Ok(bytes),
        _ => panic!("no message is waiting"),
    }
}

/// Joins as the player whose token is made of `identity`.
fn join(room: &mut Room, identity: u8) -> Result<MemoryClient, TransportError> {
    let request = JoinRequest::new(
        PlayerToken([identity; 32]),
        PlayerName::default(),
        String::new(),
    );
    let mut connection = connect(room, &Hello::join(&request));
    let welcome = codec::decode(&next_message(&mut *connection)?)?;
    let session = Session::new(welcome, room.game.world().clone(), room.now.as_secs_f64());
    Ok(MemoryClient {
        connection,
        session,
    })
}

impl MemoryClient {
    fn send(&mut self, command: &Command) {
        self.connection
            .send_messages(MessageBatch::of(command))
            .unwrap();
    }

    fn receive(&mut self, now: f64) -> Result<(), TransportError> {
        while let Some(received) = self.connection.try_receive()? {
            match received {
                Received::Message(bytes) => self.session.receive_event(&codec::decode(&bytes)?),
                Received::Datagram(bytes) => self
                    .session
                    .receive_snapshot(&Snapshot::decode(&bytes)?, now),
            }
        }
        Ok(())
    }

    /// Plays through one update of the room, and returns the room's outputs.
    fn play(
        &mut self,
        room: &mut Room,
        input: impl FnMut(&Session, f64) -> Input,
    ) -> Vec<RoomOutput> {
        let outputs = room.advance_to_next_update();
        let now = room.now.as_secs_f64();
        self.receive(now).unwrap();
        self.session.advance(now, input);
        self.connection
            .send_datagram(self.session.input_packet().encode().into());
        outputs
    }

    fn stand_still(&mut self, room: &mut Room, updates: u32) {
        for _ in 0..updates {
            self.play(room, |_, _| Input::default());
        }
    }
}

fn refusal(reason: &DisconnectReason) -> TransportError {
    TransportError::Closed(reason.to_string(), reason.close_code())
}

#[test]
fn a_player_wins_a_race_and_hears_of_it_only_once_the_driver_has_saved_it() {
    let mut room = Room::new(RoomOptions {
        goal: 1,
        saves_results: true,
        ..options()
    });
    let mut client = join(&mut room, 1).unwrap();
    let mut bot = Bot::new(BotSkill::Hard, 1);
    client.send(&Command::Ready);

    let mut outputs =
        (0..10_000).flat_map(|_| client.play(&mut room, |session, now| bot.input(session, now)));
    let result = outputs.find_map(|output| match output {
        RoomOutput::SaveResult(result) => Some(result),
        _ => None,
    });
    let result = result.expect("the race ends");
    let id = client.session.player_id();
    assert_eq!(result.public_ids[&id], PlayerToken([1; 32]).public_id());
    assert_eq!(client.session.correction_count(), 0);

    client.stand_still(&mut room, 30);
    assert_eq!(client.session.scoreboard().phase.as_str(), "hunt");
    room.announce_result(true);
    client.stand_still(&mut room, 1);
    assert_eq!(
        client.session.scoreboard().phase,
        RacePhase::Results(result.outcome)
    );
}

#[test]
fn the_rules_travel_to_the_client_whose_prediction_then_follows_them() {
    let mut rules = Rules::CLASSIC;
    rules.run_speed = 4.0;
    let mut options = options();
    options.set_rules(rules).unwrap();
    let mut room = Room::new(options);
    let mut client = join(&mut room, 1).unwrap();
    let run = Input {
        stick: [0, 127],
        ..Input::default()
    };
    for _ in 0..30 {
        client.play(&mut room, |_, _| run);
    }

    assert_eq!(client.session.rules(), &rules);
    let body = room.game.avatars()[&client.session.player_id()].body;
    assert!(
        (body.velocity.length() - 4.0).abs() < 0.1,
        "{}",
        body.velocity
    );
    assert_eq!(client.session.correction_count(), 0);
}

#[test]
fn a_classic_room_sends_no_event_that_the_first_release_does_not_know() {
    let mut room = Room::new(options());
    let mut client = join(&mut room, 1).unwrap();
    room.advance_to_next_update();
    while let Some(received) = client.connection.try_receive().unwrap() {
        if let Received::Message(bytes) = received {
            assert!(!matches!(codec::decode(&bytes), Ok(Event::Rules(_))));
        }
    }
}

#[test]
fn a_slot_outlasts_a_lost_connection_for_the_grace_period_and_no_longer() {
    let mut room = Room::new(options());
    let mut client = join(&mut room, 1).unwrap();
    let first_id = client.session.player_id();
    client.stand_still(&mut room, 3);
    drop(client);
    room.advance_to_next_update();
    assert!(room.is_idle());
    assert_eq!(room.next_wakeup(), Some(room.now + RECONNECT_GRACE_PERIOD));

    let client = join(&mut room, 1).unwrap();
    assert_eq!(client.session.player_id(), first_id);
    drop(client);
    room.advance_to_next_update();
    room.advance_to_next_update();
    assert_eq!(room.next_wakeup(), None);
    assert_ne!(join(&mut room, 1).unwrap().session.player_id(), first_id);
}

#[test]
fn a_player_who_says_that_they_are_leaving_keeps_no_slot() {
    let mut room = Room::new(options());
    let mut client = join(&mut room, 1).unwrap();
    client.stand_still(&mut room, 3);
    client.connection.close(DisconnectReason::Left);
    room.advance_to_next_update();
    assert_eq!(room.status().players, []);
}

#[test]
fn a_ban_is_handed_to_the_driver_and_holds_in_the_next_room() {
    let mut room = Room::new(options());
    let mut client = join(&mut room, 1).unwrap();
    room.run_admin_command(AdminCommand::Ban(PlayerSelector::Number(1)));
    assert_eq!(client.receive(0.0), Err(refusal(&DisconnectReason::Banned)));

    let bans = room
        .advance_to_next_update()
        .into_iter()
        .find_map(|output| match output {
            RoomOutput::SaveBans(bans) => Some(bans),
            _ => None,
        });
    let mut next_room = Room::new(RoomOptions {
        bans: bans.unwrap(),
        ..options()
    });
    assert_eq!(
        join(&mut next_room, 1).err(),
        Some(refusal(&DisconnectReason::Banned))
    );
}

#[test]
fn a_kicked_player_is_refused_even_if_they_are_back_before_the_next_update() {
    let mut room = Room::new(options());
    let _first_connection = join(&mut room, 1).unwrap();
    room.run_admin_command(AdminCommand::Kick(PlayerSelector::Number(1)));
    assert_eq!(
        join(&mut room, 1).err(),
        Some(refusal(&DisconnectReason::Kicked))
    );
}

#[test]
fn a_client_that_never_reads_its_events_is_disconnected_as_too_slow() {
    let mut room = Room::new(options());
    let mut client = join(&mut room, 1).unwrap();
    for _ in 0..1000 {
        room.run_admin_command(AdminCommand::Say("hello".parse().unwrap()));
        room.update(Duration::ZERO);
    }
    assert_eq!(
        client.receive(0.0),
        Err(refusal(&DisconnectReason::TooSlow))
    );
}

#[test]
fn a_paused_room_keeps_its_player_and_its_time() {
    let mut room = Room::new(options());
    let mut client = join(&mut room, 1).unwrap();
    client.stand_still(&mut room, 3);
    let paused_at = room.game.now();
    room.set_paused(true);
    client.stand_still(&mut room, 600);
    assert_eq!(room.game.now(), paused_at);
    assert!(!room.is_idle());
}

#[test]
fn any_version_may_ask_for_the_status_and_only_this_one_may_join() {
    let mut room = Room::new(RoomOptions {
        bots: 2,
        ..options()
    });
    let mut hello = Hello {
        protocol: 99,
        ..Hello::status()
    };
    let answer = next_message(&mut *connect(&mut room, &hello)).unwrap();
    assert_eq!(
        codec::decode::<ServerStatus>(&answer)
            .unwrap()
            .players
            .len(),
        2
    );

    hello.intent = korok_shared::protocol::HelloIntent::Join(Vec::new());
    let answer = next_message(&mut *connect(&mut room, &hello));
    assert_eq!(answer, Err(refusal(&DisconnectReason::OtherProtocol(99))));
}
