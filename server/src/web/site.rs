//! Answers requests for the page's files, with compression and cache validation.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hasher},
    io::Read,
    sync::Arc,
};

use axum::{
    Router,
    http::{HeaderMap, HeaderName, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use flate2::{Compression, read::GzEncoder};
use percent_encoding::percent_decode_str;

use super::files::{INDEX_PATH, PageFiles};

pub(crate) struct Site {
    files: BTreeMap<String, SiteFile>,
}

struct SiteFile {
    content_type: &'static str,
    /// The validator is weak, because the plain and the compressed form share it.
    etag: String,
    plain: Bytes,
    /// This is `None` for a file that compression makes no smaller.
    gzipped: Option<Bytes>,
}

impl Site {
    /// Compresses every file ahead of time, so that a request costs no more than a copy.
    pub(crate) fn new(files: PageFiles) -> Self {
        let files = files.into_iter().map(|(path, bytes)| {
            let file = SiteFile::new(&path, bytes);
            (path, file)
        });
        Self {
            files: files.collect(),
        }
    }

    pub(crate) fn into_routes(self) -> Router {
        let site = Arc::new(self);
        let answer = async move |uri: Uri, headers: HeaderMap| site.answer(uri.path(), &headers);
        Router::new().fallback_service(get(answer))
    }

    fn answer(&self, url_path: &str, request: &HeaderMap) -> Response {
        let mut path = percent_decode_str(url_path)
            .decode_utf8_lossy()
            .into_owned();
        if path.ends_with('/') {
            path.pop();
            path.push_str(INDEX_PATH);
        }
        let Some(file) = self.files.get(&path) else {
            return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
        };

        // A browser keeps each file, and asks whether it has changed before every use. A page and
        // its server are then always of the same release.
        let caching = [
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, file.etag.as_str()),
            (header::VARY, "Accept-Encoding"),
        ];
        if list_items(request, header::IF_NONE_MATCH).any(|etag| etag == file.etag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let content = [
            (header::CONTENT_TYPE, file.content_type),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        match &file.gzipped {
            Some(gzipped) if accepts_gzip(request) => {
                let encoding = [(header::CONTENT_ENCODING, "gzip")];
                (caching, content, encoding, gzipped.clone()).into_response()
            }
            _ => (caching, content, file.plain.clone()).into_response(),
        }
    }
}

impl SiteFile {
    fn new(path: &str, bytes: Vec<u8>) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        let mut gzipped = Vec::new();
        let compressed =
            GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut gzipped);
        let is_smaller = compressed.is_ok_and(|length| length < bytes.len());
        Self {
            content_type: content_type(path),
            etag: format!("W/\"{:016x}\"", hasher.finish()),
            plain: bytes.into(),
            gzipped: is_smaller.then(|| gzipped.into()),
        }
    }
}

/// The items of a header whose value is a list with commas.
fn list_items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = request
        .get_all(name)
        .into_iter()
        .filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    list_items(request, header::ACCEPT_ENCODING).any(|item| {
        let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
        let is_refused = weight.trim().trim_start_matches("q=").parse() == Ok(0.0);
        coding.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}
