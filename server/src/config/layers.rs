//! Options from three places: flags override `KOROK_*` variables, which override a file.
//!
//! Whatever is in a variable or the file is turned into the flag of the same name, and read by that
//! flag's own parser. The three therefore cannot come to differ.

use std::{
    env,
    error::Error,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

use anyhow::{anyhow, bail};
use clap::{ArgMatches, Args, Command, FromArgMatches, parser::ValueSource};
use korok_shared::files::{self, ConfigFile, FileError, values};

use super::Config;

const FILE_VERSION: u32 = 1;
/// One option in two forms: a higher layer that gives either overrides both.
const PASSWORDS: [&str; 2] = ["password", "password-file"];
/// In the file, these are relative to the file.
const PATHS: [&str; 2] = ["data", "password-file"];

/// The name of each option that a layer gives, and its value.
type Layer = Vec<(String, OsString)>;

#[doc(hidden)]
impl Config {
    /// The options of a command line, with what the environment and the file add to them.
    pub fn from_layers(flags: &ArgMatches) -> anyhow::Result<Self> {
        let mut options = from_flags(flags);
        underlay(&mut options, from_variables(|name| env::var_os(name))?);
        if let Some((_, path)) = options.iter().find(|(name, _)| name == "config").cloned() {
            underlay(&mut options, from_file(Path::new(&path))?);
        }
        let mut config = parse(&options).map_err(|advice| anyhow!(advice))?;
        if let Some(path) = config.password_file.take() {
            if config.password.is_some() {
                bail!("Both a password and a password file are given; keep one.");
            }
            config.password = Some(read_password(path)?);
        }
        Ok(config)
    }
}

fn command() -> Command {
    Config::augment_args(Command::new("korok-server").no_binary_name(true))
}

/// The id and the long name of every option.
fn names() -> Vec<(String, String)> {
    let command = command();
    let named = command
        .get_arguments()
        .filter_map(|it| Some((it.get_id().to_string(), it.get_long()?.into())));
    named.collect()
}

/// Fails with advice that does not repeat the value, which may be a password.
fn parse(options: &[(String, OsString)]) -> Result<Config, String> {
    let flag = |(name, value): &(String, OsString)| {
        [format!("--{name}=").into(), value.clone()]
            .into_iter()
            .collect::<OsString>()
    };
    let matches = command().try_get_matches_from(options.iter().map(flag));
    matches
        .and_then(|it| Config::from_arg_matches(&it))
        .map_err(|error| {
            error
                .source()
                .map_or("give it a value that is plain text".into(), |advice| {
                    advice.to_string()
                })
        })
}

fn underlay(options: &mut Layer, lower: Layer) {
    let is_same = |a: &str, b: &str| a == b || (PASSWORDS.contains(&a) && PASSWORDS.contains(&b));
    let is_new =
        |(name, _): &(String, OsString)| !options.iter().any(|(given, _)| is_same(given, name));
    let added: Layer = lower.into_iter().filter(is_new).collect();
    options.extend(added);
}

fn from_flags(flags: &ArgMatches) -> Layer {
    let given = names().into_iter().filter(|(id, _)| {
        flags.ids().any(|it| it == id) && flags.value_source(id) == Some(ValueSource::CommandLine)
    });
    given
        .filter_map(|(id, name)| Some((name, flags.get_raw(&id)?.next()?.into())))
        .collect()
}

fn from_variables(read: impl Fn(&str) -> Option<OsString>) -> anyhow::Result<Layer> {
    let mut layer = Layer::new();
    for (_, name) in names() {
        let variable = format!("KOROK_{}", name.to_uppercase().replace('-', "_"));
        if let Some(value) = read(&variable).filter(|it| !it.to_string_lossy().trim().is_empty()) {
            layer.push((name, value));
            parse(&layer[layer.len() - 1..])
                .map_err(|advice| anyhow!("For {variable}, {advice}."))?;
        }
    }
    Ok(layer)
}

fn from_file(path: &Path) -> anyhow::Result<Layer> {
    let missing = || {
        anyhow!(
            "There is no config file at {}; check the path.",
            path.display()
        )
    };
    let mut sheet = ConfigFile::read(path)?.ok_or_else(missing)?;
    if sheet.take("version", |text| {
        values::parse_number(text, &(1..=u32::MAX))
    }) > Some(FILE_VERSION)
    {
        return Err(FileError::Newer(path.into()).into());
    }
    let mut layer = Layer::new();
    for (_, name) in names().into_iter().filter(|(_, name)| name != "config") {
        let option = |text: &str| {
            let beside = path.parent().filter(|_| PATHS.contains(&&name[..]));
            (
                name.clone(),
                beside.map_or(text.into(), |folder| folder.join(text).into()),
            )
        };
        let read = |text: &str| {
            (!text.trim().is_empty())
                .then(|| parse(&[option(text)]).map(|_| option(text)))
                .transpose()
        };
        layer.extend(sheet.take(&name, read).flatten());
    }
    sheet
        .into_errors()
        .into_iter()
        .next()
        .map_or(Ok(layer), |mistake| Err(mistake.into()))
}

fn read_password(path: PathBuf) -> anyhow::Result<String> {
    let text = files::read_text(&path)?
        .ok_or_else(|| FileError::Io(path.clone(), io::ErrorKind::NotFound.into()))?;
    match text
        .lines()
        .next()
        .filter(|line| !line.trim().is_empty())
        .map(Config::parse_password)
    {
        Some(read) => {
            read.map_err(|advice| anyhow!("For the password in {}, {advice}.", path.display()))
        }
        None => bail!(
            "{} has no password on its first line; put one there.",
            path.display()
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_file_names_every_option_and_is_valid_with_all_of_them_on() {
        let (folder, example) = (tempfile::tempdir().unwrap(), Config::EXAMPLE);
        let is_option = |line: &&str| {
            line.split_once(" = ")
                .is_some_and(|(key, _)| !key.contains(' '))
        };
        let lines: Vec<_> = example
            .lines()
            .map(|it| it.trim_start_matches("# "))
            .filter(is_option)
            .collect();
        std::fs::write(folder.path().join("all.toml"), lines.join("\n")).unwrap();

        assert_eq!(
            from_file(&folder.path().join("all.toml")).unwrap().len(),
            names().len() - 1
        );
    }

    #[test]
    fn an_empty_variable_is_unset_and_a_bad_one_is_named() {
        let only = |wanted: &str, value: &str| {
            from_variables(|name| (name == wanted).then(|| value.into()))
        };
        assert_eq!(only("KOROK_GOAL", " ").unwrap(), []);
        assert_eq!(
            only("KOROK_MAX_PLAYERS", "8").unwrap(),
            [("max-players".into(), "8".into())]
        );
        let said = only("KOROK_GOAL", "0").unwrap_err().to_string();
        assert_eq!(said, "For KOROK_GOAL, give a number from 1 to 99.");
    }
}
