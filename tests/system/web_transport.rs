//! A client that connects as a browser does: by WebTransport, trusting only the link's hashes.

use std::{net::Ipv4Addr, time::SystemTime};

use korok_server::{Config, Server};
use korok_shared::{
    connection::encode_frame,
    protocol::{
        Command, DisconnectReason, Hello, InputPacket, InputStep, Invite, JoinRequest, PlayerToken,
        Snapshot, Welcome, codec,
    },
};
use korok_tests::server_config;
use web_transport_quinn::{ClientBuilder, RecvStream, SendStream, Session};

use crate::support::{LoopbackServer, RUNTIME, poll_until};

struct BrowserClient {
    session: Session,
    send: SendStream,
    receive: RecvStream,
}

fn with_page(config: &mut Config) {
    config.web_page = Some("https://example.org/".into());
}

fn parse_link(url: Option<String>) -> Invite {
    let url = url.expect("the server has a page");
    url.strip_prefix("https://example.org/#")
        .unwrap()
        .parse()
        .unwrap()
}

impl BrowserClient {
    /// Connects, and checks the server's proof of its identity. Returns `None` if TLS fails.
    async fn connect(link: &Invite) -> Option<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        let hashes = link
            .browser_key()
            .unwrap()
            .accepted_hashes(now)
            .map(Vec::from)
            .into();
        let client = ClientBuilder::new()
            .with_server_certificate_hashes(hashes)
            .unwrap();
        let url = url::Url::parse(&format!("https://{}", link.addresses()[0])).unwrap();
        let session = client.connect(url).await.ok()?;
        let (send, receive) = session.open_bi().await.unwrap();

        let mut client = Self {
            session,
            send,
            receive,
        };
        let lasting_certificate: Vec<u8> = codec::decode(&client.read().await.unwrap()).unwrap();
        assert!(link.is_proven_by(&lasting_certificate));
        Some(client)
    }

    /// Asks to join, always as the same player.
    async fn ask_to_join(link: &Invite, password: &str) -> Self {
        let mut client = Self::connect(link).await.unwrap();
        let request = JoinRequest::new(
            PlayerToken([1; 32]),
            "Web".parse().unwrap(),
            password.into(),
        );
        client
            .send
            .write_all(&encode_frame(&Hello::join(&request)))
            .await
            .unwrap();
        client
    }

    /// Joins, sends three steps, and waits until a snapshot acknowledges them.
    async fn join_and_move(link: &Invite) -> (Self, Welcome) {
        let mut client = Self::ask_to_join(link, "").await;
        let welcome: Welcome = codec::decode(&client.read().await.unwrap()).unwrap();
        let packet = InputPacket {
            epoch: welcome.epoch,
            steps: vec![InputStep::default(); 3],
            ..InputPacket::default()
        };
        loop {
            client
                .session
                .send_datagram(packet.encode().into())
                .unwrap();
            let bytes = client.session.read_datagram().await.unwrap();
            if Snapshot::decode(&bytes).unwrap().steps.expand_near(0) == 3 {
                return (client, welcome);
            }
        }
    }

    async fn read(&mut self) -> Option<Vec<u8>> {
        let mut length = [0; 4];
        self.receive.read_exact(&mut length).await.ok()?;
        let mut message = vec![0; u32::from_le_bytes(length) as usize];
        self.receive.read_exact(&mut message).await.ok()?;
        Some(message)
    }

    async fn assert_disconnected(self, reason: DisconnectReason) {
        let told = self.session.closed().await.to_string();
        assert!(told.contains(&reason.to_string()), "{told}");
    }
}

#[test]
fn a_browser_plays_beside_the_game_keeps_its_place_through_a_reload_and_can_leave() {
    let server = LoopbackServer::start(with_page);
    let link = parse_link(server.browser_link());
    let native = server.join_idle("Native");

    let (mut client, welcome) = RUNTIME.block_on(BrowserClient::join_and_move(&link));
    let player = || native.scoreboard().players.get(&welcome.you).cloned();
    RUNTIME
        .block_on(client.send.write_all(&encode_frame(&Command::Ready)))
        .unwrap();
    poll_until("the vote", || player().is_some_and(|player| player.ready));

    client.session.close(0, b"");
    poll_until("the lost connection", || {
        player().is_some_and(|player| player.away)
    });
    let (client, second_welcome) = RUNTIME.block_on(BrowserClient::join_and_move(&link));
    assert_eq!(second_welcome.you, welcome.you);

    // The library sends the closing code only from inside a runtime.
    RUNTIME.block_on(async { client.session.close(1, b"") });
    poll_until("the session to end", || {
        player().is_none_or(|player| player.away)
    });
    assert_eq!(player(), None);
}

#[test]
fn a_browser_is_told_why_it_is_refused_or_disconnected() {
    let server = LoopbackServer::start(|config| {
        with_page(config);
        config.password = Some("acorn".into());
    });
    let link = parse_link(server.browser_link());
    RUNTIME.block_on(async {
        let guesser = BrowserClient::ask_to_join(&link, "chestnut").await;
        guesser
            .assert_disconnected(DisconnectReason::WrongPassword)
            .await;

        let mut boaster = BrowserClient::ask_to_join(&link, "acorn").await;
        boaster
            .send
            .write_all(&u32::MAX.to_le_bytes())
            .await
            .unwrap();
        boaster
            .assert_disconnected(DisconnectReason::Malformed)
            .await;
    });

    let mut player = RUNTIME.block_on(BrowserClient::ask_to_join(&link, "acorn"));
    RUNTIME.block_on(player.read()).unwrap();
    drop(server);
    RUNTIME.block_on(player.assert_disconnected(DisconnectReason::Stopped));
}

#[test]
fn a_link_outlives_a_restart_and_opens_no_other_server_nor_one_without_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = server_config(folder.path());
    with_page(&mut config);
    let server = Server::start(&config).unwrap();
    let link = parse_link(server.browser_link());
    config.bind = (Ipv4Addr::LOCALHOST, server.address().port()).into();
    drop(server);
    let lets_the_link_in = |config: &Config| {
        let _server = Server::start(config).unwrap();
        RUNTIME.block_on(BrowserClient::connect(&link)).is_some()
    };

    assert!(lets_the_link_in(&config));
    let mut another_server = config.clone();
    another_server.is_fleeting = true;
    assert!(!lets_the_link_in(&another_server));
    config.web_page = None;
    assert!(!lets_the_link_in(&config));
}
