//! The fake router's UPnP: discovery by SSDP, and then descriptions and SOAP actions over HTTP.

use std::{
    fmt::Display,
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    thread::sleep,
    time::Duration,
};

use super::state::{
    EXTERNAL_ADDRESS, GAME_HOST, GAME_PORT, ROUTER_ADDRESS, RouterBehaviour, add_mapping,
    delete_mapping, has, state,
};

pub(super) const SSDP_GROUP: Ipv4Addr = Ipv4Addr::new(239, 255, 255, 250);
pub(super) const SSDP_PORT: u16 = 1900;
pub(super) const HTTP_PORT: u16 = 5000;
const SERVICE_TYPE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

const ERROR_NOT_AUTHORISED: u16 = 606;
const ERROR_INDEX_OUT_OF_RANGE: u16 = 713;
const ERROR_CONFLICT: u16 = 718;

pub(super) fn respond_to_search(request: &[u8]) -> Option<Vec<u8>> {
    if !has(RouterBehaviour::Upnp) || !String::from_utf8_lossy(request).contains(SERVICE_TYPE) {
        return None;
    }
    if has(RouterBehaviour::Slow) {
        sleep(Duration::from_secs(3));
    }
    let location = format!("http://{ROUTER_ADDRESS}:{HTTP_PORT}/root");
    Some(format!("HTTP/1.1 200 OK\r\nLOCATION: {location}\r\n\r\n").into())
}

pub(super) fn serve_http(mut stream: &TcpStream) {
    let request = HttpRequest::read(stream);
    let body = match request.path.as_str() {
        "/root" => device_description(),
        "/schema" => service_description(),
        _ if has(RouterBehaviour::Garbled) => "<html>Please log in</html>".into(),
        _ => element("Envelope", element("Body", run_action(&request.body))),
    };
    let length = body.len();
    write!(
        stream,
        "HTTP/1.1 200 OK\r\ncontent-length: {length}\r\n\r\n{body}"
    )
    .ok();
}

struct HttpRequest {
    path: String,
    body: String,
}

impl HttpRequest {
    fn read(stream: &TcpStream) -> Self {
        let mut reader = BufReader::new(stream);
        let head: Vec<_> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let body_bytes = head
            .iter()
            .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())
            .unwrap_or(0);
        let mut body = String::new();
        reader.take(body_bytes).read_to_string(&mut body).unwrap();
        let path = head[0].split(' ').nth(1).unwrap().to_owned();
        Self { path, body }
    }
}

fn device_description() -> String {
    let service = [
        element("serviceType", SERVICE_TYPE),
        element("SCPDURL", "/schema"),
        element("controlURL", "/control"),
    ];
    let services = element("serviceList", element("service", service.concat()));
    element("root", element("device", services))
}

fn service_description() -> String {
    let argument = element("name", "NewExternalPort") + &element("direction", "in");
    let arguments = element("argumentList", element("argument", argument));
    let actions = ["AddPortMapping", "DeletePortMapping"]
        .map(|name| element("action", element("name", name) + &arguments));
    element("scpd", element("actionList", actions.concat()))
}

fn run_action(request: &str) -> String {
    if request.contains("GetExternalIPAddress") {
        get_external_address()
    } else if request.contains("AddPortMapping") {
        add_port_mapping(argument(request, "NewExternalPort"))
    } else if request.contains("DeletePortMapping") {
        delete_mapping(argument(request, "NewExternalPort"));
        element("DeletePortMappingResponse", "")
    } else {
        get_mapping_entry(argument(request, "NewPortMappingIndex").into())
    }
}

fn get_external_address() -> String {
    let address = if has(RouterBehaviour::Offline) {
        String::new()
    } else {
        EXTERNAL_ADDRESS.to_string()
    };
    let result = element("NewExternalIPAddress", address);
    element("GetExternalIPAddressResponse", result)
}

fn add_port_mapping(port: u16) -> String {
    let owner = state().mappings.get(&port).copied();
    let is_conflict = owner.is_some_and(|owner| {
        has(RouterBehaviour::NoRenewals) || (owner != GAME_HOST && has(RouterBehaviour::Unlisted))
    });
    if is_conflict {
        println!("conflict");
        return fault(ERROR_CONFLICT);
    }
    add_mapping(port);
    element("AddPortMappingResponse", "")
}

fn get_mapping_entry(index: usize) -> String {
    if has(RouterBehaviour::Unlisted) {
        return fault(ERROR_NOT_AUTHORISED);
    }
    let state = state();
    let Some((port, owner)) = state.mappings.iter().nth(index) else {
        return fault(ERROR_INDEX_OUT_OF_RANGE);
    };
    let fields = [
        element("NewRemoteHost", ""),
        element("NewExternalPort", port),
        element("NewProtocol", "UDP"),
        element("NewInternalPort", GAME_PORT),
        element("NewInternalClient", owner),
        element("NewEnabled", 1),
        element("NewPortMappingDescription", "A game"),
        element("NewLeaseDuration", 600),
    ];
    element("GetGenericPortMappingEntryResponse", fields.concat())
}

fn fault(code: u16) -> String {
    let error = element("errorCode", code) + &element("errorDescription", "No");
    element("Fault", element("detail", element("UPnPError", error)))
}

/// Reads a numeric argument from the XML of an action.
fn argument(request: &str, name: &str) -> u16 {
    let (_, rest) = request.split_once(&format!("<{name}>")).unwrap();
    rest.split('<').next().unwrap().parse().unwrap()
}

fn element(name: &str, contents: impl Display) -> String {
    format!("<{name}>{contents}</{name}>")
}
