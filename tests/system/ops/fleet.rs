//! The server beside a stand-in for Agones' sidecar.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use korok_tests::idle_script;
use tempfile::TempDir;

use super::Dedicated;
use crate::support::{caller, program, wait_for};

/// Answers the documented routes, and notes each that is called properly.
fn sidecar(listener: TcpListener) -> Arc<Mutex<Vec<String>>> {
    let calls = Arc::<Mutex<Vec<String>>>::default();
    let noted = calls.clone();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (mut reader, mut body) = (BufReader::new(&stream), [0; 2]);
            let head: Vec<_> = reader
                .by_ref()
                .lines()
                .map_while(Result::ok)
                .take_while(|it| !it.is_empty())
                .collect();
            let route = head
                .first()
                .and_then(|it| it.strip_prefix("POST /")?.split(' ').next());
            let route = route.filter(|_| reader.read_exact(&mut body).is_ok() && body == *b"{}");
            noted.lock().unwrap().extend(route.map(String::from));
            let status = if route.is_some() {
                "200 OK"
            } else {
                "404 Not Found"
            };
            write!(stream, "HTTP/1.1 {status}\r\ncontent-length: 2\r\n\r\n{{}}").ok();
        }
    });
    calls
}

fn server_beside(port: u16, home: &TempDir) -> Dedicated {
    let mut command = program("korok-server --bind 127.0.0.1:0", home.path());
    command.env("AGONES_SDK_HTTP_PORT", port.to_string());
    Dedicated::run(command)
}

#[test]
fn with_a_sidecar_that_starts_late_it_is_ready_healthy_allocated_and_then_done() {
    let (home, address) = (
        TempDir::new().unwrap(),
        TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap(),
    );
    let mut server = server_beside(address.port(), &home);
    thread::sleep(Duration::from_millis(2500));
    let calls = sidecar(TcpListener::bind(address).unwrap());
    let count = |route: &str| {
        calls
            .lock()
            .unwrap()
            .iter()
            .filter(|it| *it == route)
            .count()
    };

    wait_for("health", || (count("health") >= 2).then_some(()));
    assert_eq!(count("allocate"), 0);
    let player = server.join(&caller("Ada"), idle_script()).unwrap();
    wait_for("allocation", || (count("allocate") == 1).then_some(()));
    drop(player);

    assert!(server.program.process.0.wait().unwrap().success());
    let mut story = calls.lock().unwrap().clone();
    story.retain(|route| route != "health");
    story.dedup();
    assert_eq!(story, ["ready", "allocate", "shutdown"]);
}

#[test]
fn a_signal_is_reported_as_a_shutdown() {
    let (home, listener) = (
        TempDir::new().unwrap(),
        TcpListener::bind("127.0.0.1:0").unwrap(),
    );
    let (server, calls) = (
        server_beside(listener.local_addr().unwrap().port(), &home),
        sidecar(listener),
    );
    server.program.line_with("ready in the fleet");
    assert!(server.program.terminate().success());
    assert!(calls.lock().unwrap().contains(&"shutdown".into()));
}
