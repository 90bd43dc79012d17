//! A router that speaks one of the three protocols, and misbehaves on request.
//!
//! It forwards nothing. It takes one command on each line of its input, and prints what it does.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket},
    sync::{Mutex, MutexGuard},
    thread::{self, sleep},
    time::Duration,
};

const ROUTER: Ipv4Addr = Ipv4Addr::new(192, 168, 7, 1);
const PUBLIC: Ipv4Addr = Ipv4Addr::new(11, 0, 0, 2);
const HOST: &str = "192.168.7.5";
const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

struct State {
    /// The commands so far, such as `pcp`, `mute` or `garbled`.
    modes: Vec<String>,
    /// The machine that has each outside port.
    mappings: BTreeMap<u16, &'static str>,
}

static STATE: Mutex<State> = Mutex::new(State {
    modes: Vec::new(),
    mappings: BTreeMap::new(),
});

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap()
}

fn is(mode: &str) -> bool {
    state().modes.iter().any(|set| set == mode)
}

/// Like many real routers, it lets anyone replace or delete any mapping.
fn change(port: u16, is_deletion: bool) {
    let verb = match is_deletion {
        true => state()
            .mappings
            .remove(&port)
            .map_or("found no", |_| "deleted"),
        false => state()
            .mappings
            .insert(port, HOST)
            .map_or("mapped", |_| "renewed"),
    };
    println!("{verb} {port}");
}

#[test]
#[ignore = "run by other tests, inside their namespaces"]
fn run() {
    super::assert_is_on_an_island();
    let socket = UdpSocket::bind((ROUTER, 5351)).unwrap();
    let announcer = socket.try_clone().unwrap();
    let searches = UdpSocket::bind("0.0.0.0:1900").unwrap();
    searches
        .join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &ROUTER)
        .unwrap();
    let listener = TcpListener::bind((ROUTER, 5000)).unwrap();
    thread::spawn(move || answer_each(&socket, pcp_or_nat_pmp));
    thread::spawn(move || answer_each(&searches, search));
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            http(&stream);
        }
    });

    for command in std::io::stdin().lines().map(Result::unwrap) {
        match &command[..] {
            "recover" => state()
                .modes
                .retain(|mode| mode != "mute" && mode != "full"),
            "forget" => state().mappings.clear(),
            "give-away" => drop(state().mappings.insert(24620, "192.168.7.99")),
            "announce" => {
                let pcp = [&[2, 0x80][..], &[0; 22]].concat();
                let message = if is("pcp") { pcp } else { nat_pmp_address(0) };
                announcer.send_to(&message, "224.0.0.1:5350").unwrap();
            }
            mode => state().modes.push(mode.into()),
        }
        println!("did {command}");
    }
}

fn answer_each(socket: &UdpSocket, answer: fn(&[u8]) -> Option<Vec<u8>>) {
    let mut request = [0; 1500];
    while let Ok((length, sender)) = socket.recv_from(&mut request) {
        if let Some(answer) = answer(&request[..length]).filter(|_| !is("mute")) {
            socket.send_to(&answer, sender).unwrap();
        }
    }
}

fn nat_pmp_address(result: u8) -> Vec<u8> {
    [[0, 128, 0, result], [0; 4], PUBLIC.octets()].concat()
}

fn pcp_or_nat_pmp(request: &[u8]) -> Option<Vec<u8>> {
    let grant = |asked: &[u8]| {
        change(24620, asked == [0; 4]);
        if is("brief") && asked != [0; 4] {
            24_u32.to_be_bytes().to_vec()
        } else {
            asked.to_vec()
        }
    };
    let port = 24620_u16.to_be_bytes();
    Some(match request {
        _ if is("upnp") => return None,
        _ if is("garbled") => b"what?".to_vec(),
        [2, 1, ..] if is("pcp") && is("offline") => [&[2, 0x81, 0, 7], &request[4..]].concat(),
        [2, 1, ..] if is("full") => [&[2, 0x81, 0, 8], &request[4..]].concat(),
        [2, 1, ..] if is("pcp") => {
            let (lifetime, ip) = (grant(&request[4..8]), PUBLIC.to_ipv6_mapped().octets());
            [
                &[2, 0x81, 0, 0],
                &lifetime[..],
                &[0; 16],
                &request[24..42],
                &port,
                &ip,
            ]
            .concat()
        }
        [0, 0] if is("nat-pmp") => nat_pmp_address(if is("offline") { 3 } else { 0 }),
        [0, 1, ..] if is("nat-pmp") => {
            let lifetime = grant(&request[8..12]);
            let outside = if lifetime == [0; 4] { [0; 2] } else { port };
            [&[0, 129, 0, 0, 0, 0, 0, 0], &port[..], &outside, &lifetime].concat()
        }
        _ => return None,
    })
}

fn search(request: &[u8]) -> Option<Vec<u8>> {
    if !is("upnp") || !String::from_utf8_lossy(request).contains(SERVICE) {
        return None;
    }
    if is("slow") {
        sleep(Duration::from_secs(3));
    }
    Some(format!("HTTP/1.1 200 OK\r\nLOCATION: http://{ROUTER}:5000/root\r\n\r\n").into())
}

fn http(mut stream: &TcpStream) {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut body)
        .unwrap();

    let answer = match head[0].split(' ').nth(1).unwrap() {
        "/root" => format!(
            "<root><device><serviceList><service><serviceType>{SERVICE}</serviceType>{}{}\
             </service></serviceList></device></root>",
            tag("SCPDURL", "/schema"),
            tag("controlURL", "/control")
        ),
        "/schema" => schema(),
        _ if is("garbled") => "<html>Please log in</html>".into(),
        _ => tag("Envelope", tag("Body", control(&body))),
    };
    write!(
        stream,
        "HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{answer}",
        answer.len()
    )
    .ok();
}

fn tag(name: &str, contents: impl std::fmt::Display) -> String {
    format!("<{name}>{contents}</{name}>")
}

fn schema() -> String {
    let argument = tag(
        "argument",
        tag("name", "NewExternalPort") + &tag("direction", "in"),
    );
    let action = |name| {
        tag(
            "action",
            tag("name", name) + &tag("argumentList", &argument),
        )
    };
    tag(
        "scpd",
        tag(
            "actionList",
            action("AddPortMapping") + &action("DeletePortMapping"),
        ),
    )
}

fn control(request: &str) -> String {
    let number = |name: &str| -> u16 {
        let (_, rest) = request.split_once(&format!("<{name}>")).unwrap();
        rest.split('<').next().unwrap().parse().unwrap()
    };
    let fault = |code: u16| {
        let error = tag("errorCode", code) + &tag("errorDescription", "No");
        tag("Fault", tag("detail", tag("UPnPError", error)))
    };
    if request.contains("GetExternalIPAddress") {
        let address = if is("offline") {
            String::new()
        } else {
            PUBLIC.to_string()
        };
        tag(
            "GetExternalIPAddressResponse",
            tag("NewExternalIPAddress", address),
        )
    } else if request.contains("AddPortMapping") {
        let port = number("NewExternalPort");
        let owner = state().mappings.get(&port).copied();
        if owner.is_some_and(|owner| is("no-renewals") || (owner != HOST && is("unlisted"))) {
            println!("conflict");
            return fault(718);
        }
        change(port, false);
        tag("AddPortMappingResponse", "")
    } else if request.contains("DeletePortMapping") {
        change(number("NewExternalPort"), true);
        tag("DeletePortMappingResponse", "")
    } else if is("unlisted") {
        fault(606)
    } else {
        let index = number("NewPortMappingIndex").into();
        let Some((port, owner)) = state().mappings.clone().into_iter().nth(index) else {
            return fault(713);
        };
        let fields = [
            tag("NewRemoteHost", "") + &tag("NewExternalPort", port) + &tag("NewProtocol", "UDP"),
            tag("NewInternalPort", 24620) + &tag("NewInternalClient", owner),
            tag("NewEnabled", 1) + &tag("NewPortMappingDescription", "A game"),
            tag("NewLeaseDuration", 600),
        ];
        tag("GetGenericPortMappingEntryResponse", fields.concat())
    }
}
