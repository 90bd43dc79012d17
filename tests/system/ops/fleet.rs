//! The server's life cycle in a Kubernetes fleet, beside a mock of Agones' sidecar.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use tempfile::TempDir;

use super::DedicatedServer;
use crate::support::{poll_until, program};

#[test]
fn with_a_sidecar_that_starts_late_the_server_is_ready_healthy_allocated_and_then_shut_down() {
    let home = TempDir::new().unwrap();
    let free_address = TcpListener::bind("127.0.0.1:0")
        .and_then(|listener| listener.local_addr())
        .unwrap();
    let mut server = start_server(free_address.port(), &home);
    thread::sleep(Duration::from_millis(2500));
    let sidecar = MockSidecar::start(TcpListener::bind(free_address).unwrap());

    poll_until("health reports", || sidecar.count("health") >= 2);
    assert_eq!(sidecar.count("allocate"), 0);
    let client = server.join_idle("Ada");
    poll_until("allocation", || sidecar.count("allocate") == 1);
    drop(client);

    assert!(server.process.wait_for_exit().success());
    let mut life_cycle = sidecar.calls();
    life_cycle.retain(|route| route != "health");
    life_cycle.dedup();
    assert_eq!(life_cycle, ["ready", "allocate", "shutdown"]);
}

#[test]
fn a_signal_is_reported_as_a_shutdown() {
    let home = TempDir::new().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = start_server(listener.local_addr().unwrap().port(), &home);
    let sidecar = MockSidecar::start(listener);
    server.process.wait_for_line("ready in the fleet");

    assert!(server.process.terminate().success());

    assert!(sidecar.count("shutdown") > 0);
}

fn start_server(sidecar_port: u16, home: &TempDir) -> DedicatedServer {
    let mut command = program("korok-server --bind 127.0.0.1:0", home.path());
    command.env("AGONES_SDK_HTTP_PORT", sidecar_port.to_string());
    DedicatedServer::from_command(command)
}

/// Answers the sidecar's HTTP API, and records the route of each well-formed call.
struct MockSidecar {
    calls: Arc<Mutex<Vec<String>>>,
}

impl MockSidecar {
    fn start(listener: TcpListener) -> Self {
        let calls = Arc::new(Mutex::new(Vec::new()));
        let recorded = calls.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let status = if let Some(route) = read_call(&stream) {
                    recorded.lock().unwrap().push(route);
                    "200 OK"
                } else {
                    "404 Not Found"
                };
                write!(stream, "HTTP/1.1 {status}\r\ncontent-length: 2\r\n\r\n{{}}").ok();
            }
        });
        Self { calls }
    }

    fn calls(&self) -> Vec<String> {
        self.calls.lock().unwrap().clone()
    }

    fn count(&self, route: &str) -> usize {
        self.calls().iter().filter(|call| *call == route).count()
    }
}

/// Reads a request, and returns its route if it is a `POST` of an empty JSON object.
fn read_call(stream: &TcpStream) -> Option<String> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let route = head.first()?.strip_prefix("POST /")?.split(' ').next()?;
    let mut body = [0; 2];
    reader.read_exact(&mut body).ok()?;
    (body == *b"{}").then(|| route.to_owned())
}
