//! The value of the `--log` option.

use std::str::FromStr;

/// How logs are written.
#[derive(Clone, Copy)]
pub enum LogFormat {
    /// Lines for a person to read.
    Text,
    /// One JSON object on each line.
    Json,
}

impl FromStr for LogFormat {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            _ => Err("give text or json"),
        }
    }
}
