//! The page's server, over real HTTP on loopback.

use std::{
    fs,
    io::{Read, Write},
    net::{Ipv4Addr, TcpStream},
};

use flate2::read::GzDecoder;
use tempfile::TempDir;

use super::*;

const PAGE: &str = "<p>korok korok korok korok korok korok korok korok korok korok korok</p>";

/// A folder with the page in `web`, and a secret beside it.
fn folder_with_page() -> TempDir {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("web");
    fs::create_dir_all(root.join("a b")).unwrap();
    fs::write(root.join("index.html"), PAGE).unwrap();
    fs::write(root.join("a b/game.wasm"), "\0asm").unwrap();
    fs::write(root.join(".env"), "secret").unwrap();
    fs::write(folder.path().join("secret.txt"), "secret").unwrap();
    folder
}

fn serve_folder(folder: &TempDir) -> Result<HttpServer, StartError> {
    let identity = ServerIdentity::generate().unwrap();
    serve(
        (Ipv4Addr::LOCALHOST, 0).into(),
        folder.path().join("web"),
        &identity,
    )
}

/// Returns the head of the response in lower case, and its body.
fn request(server: &HttpServer, first_line: &str, headers: &str) -> (String, Vec<u8>) {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    let request = format!("{first_line} HTTP/1.1\r\nHost: x\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).unwrap();
    let head_length = response
        .windows(4)
        .position(|bytes| bytes == b"\r\n\r\n")
        .unwrap()
        + 4;
    let body = response.split_off(head_length);
    (String::from_utf8(response).unwrap().to_lowercase(), body)
}

#[test]
fn a_file_is_sent_with_its_type_and_compressed_only_for_a_client_that_accepts_that() {
    let server = serve_folder(&folder_with_page()).unwrap();
    let (head, body) = request(&server, "GET /?from=chat", "Accept-Encoding: br, GZIP\r\n");
    assert!(
        head.contains("content-encoding: gzip") && head.contains("text/html"),
        "{head}"
    );
    assert_eq!(
        std::io::read_to_string(GzDecoder::new(&body[..])).unwrap(),
        PAGE
    );

    for headers in ["", "Accept-Encoding: gzip; q=0.0\r\n"] {
        assert_eq!(request(&server, "GET /", headers).1, PAGE.as_bytes());
    }
    let (head, body) = request(&server, "GET /a%20b/game.wasm", "Accept-Encoding: gzip\r\n");
    assert!(head.contains("application/wasm"), "{head}");
    assert_eq!(body, b"\0asm");
    assert_eq!(request(&server, "HEAD /", "").1, b"");
    assert!(request(&server, "POST /", "").0.starts_with("http/1.1 405"));
}

#[test]
fn a_cached_file_is_sent_again_only_if_it_has_changed() {
    let folder = folder_with_page();
    let (head, _) = request(&serve_folder(&folder).unwrap(), "GET /", "");
    let etag = head
        .lines()
        .find_map(|line| line.strip_prefix("etag: w/"))
        .unwrap();
    let after_restart = || {
        let server = serve_folder(&folder).unwrap();
        request(&server, "GET /", &format!("If-None-Match: W/{etag}\r\n")).0
    };

    assert!(after_restart().starts_with("http/1.1 304"));
    fs::write(folder.path().join("web/index.html"), "new").unwrap();
    assert!(after_restart().starts_with("http/1.1 200"));
}

#[test]
fn nothing_outside_the_folder_or_hidden_in_it_is_served() {
    let folder = folder_with_page();
    #[cfg(unix)]
    for (target, link) in [("../secret.txt", "web/link.txt"), ("..", "web/up")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let server = serve_folder(&folder).unwrap();
    let paths = [
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        "/..%5csecret.txt",
        "/link.txt",
        "/up/secret.txt",
        "/.env",
        "/%00",
        "/%ff",
    ];
    for path in paths {
        let (head, _) = request(&server, &format!("GET {path}"), "");
        assert!(head.starts_with("http/1.1 404"), "{path}: {head}");
    }
}

#[test]
fn one_address_holds_only_so_many_connections() {
    let server = serve_folder(&folder_with_page()).unwrap();
    let connect = |_| TcpStream::connect(server.address()).unwrap();
    let mut streams: Vec<_> = (0..=LIMITS.connections_per_address).map(connect).collect();

    let mut response = String::new();
    streams
        .pop()
        .unwrap()
        .read_to_string(&mut response)
        .unwrap();
    assert_eq!(response, "");
    streams[0]
        .write_all(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        .unwrap();
    streams[0].read_to_string(&mut response).unwrap();
    assert!(response.ends_with(PAGE));
}

#[test]
fn a_folder_that_is_not_a_page_is_refused_in_a_sentence() {
    let folder = folder_with_page();
    let refusal = || serve_folder(&folder).err().unwrap().to_string();
    let huge = fs::File::create(folder.path().join("web/huge")).unwrap();
    huge.set_len(65 << 20).unwrap();
    assert!(refusal().contains("more than 64 MB"));

    huge.set_len(0).unwrap();
    fs::remove_file(folder.path().join("web/index.html")).unwrap();
    assert!(refusal().contains("no index.html"));
}

#[test]
fn the_link_is_plain_http_only_on_loopback_and_names_the_address_that_most_can_reach() {
    let named = "example.org:1".parse().unwrap();
    let forwarded = "11.0.0.2:9".parse().ok();
    for (bound, public_address, forwarded, expected) in [
        ("127.0.0.1:8", Some(&named), None, "http://127.0.0.1:8/"),
        ("192.0.2.1:8", None, None, "https://192.0.2.1:8/"),
        ("[2001:db8::1]:8", None, None, "https://[2001:db8::1]:8/"),
        ("[::]:8", None, forwarded, "https://11.0.0.2:9/"),
        ("[::]:8", Some(&named), None, "https://example.org:8/"),
    ] {
        assert_eq!(
            own_url(bound.parse().unwrap(), public_address, forwarded),
            expected
        );
    }
}
