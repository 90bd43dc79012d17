//! Layered configuration: flags override `KOROK_*` variables, which override a file.
//!
//! A value from a variable or the file is turned into the flag of the same name, and read by that
//! flag's own parser. The three layers therefore always accept the same values.

use std::{env, error::Error, ffi::OsString, io, path::Path, slice};

use anyhow::{anyhow, bail};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, parser::ValueSource};
use korok_shared::files::{self, ConfigFile, FileError, values};

use super::Config;

const FILE_VERSION: u32 = 1;
/// The option that names the config file, and so cannot be in it.
const CONFIG_OPTION: &str = "config";
/// These are two forms of one option: a higher layer that gives either overrides both.
const PASSWORD_OPTIONS: [&str; 2] = ["password", "password-file"];
/// In the config file, these paths are relative to the file.
const PATH_OPTIONS: [&str; 4] = ["data", "password-file", "record", "web-root"];

#[doc(hidden)]
impl Config {
    /// Reads the options from a command line, the environment and the config file.
    pub fn from_layers(flags: &ArgMatches) -> anyhow::Result<Self> {
        let mut options = from_flags(flags);
        add_lower_layer(&mut options, from_variables(|name| env::var_os(name))?);
        if let Some(option) = options.iter().find(|option| option.name == CONFIG_OPTION) {
            let file_layer = from_file(Path::new(&option.value))?;
            add_lower_layer(&mut options, file_layer);
        }

        let mut config = parse(&options).map_err(|advice| anyhow!(advice))?;
        if let Some(path) = config.password_file.take() {
            if config.password.is_some() {
                bail!("Both a password and a password file are given; keep one.");
            }
            config.password = Some(read_password(&path)?);
        }
        Ok(config)
    }
}

/// An option as one layer gives it, before its value is parsed.
#[derive(Debug, PartialEq)]
struct RawOption {
    /// The flag's long name, without its dashes.
    name: String,
    value: OsString,
}

impl RawOption {
    fn new(name: &str, value: impl Into<OsString>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }

    fn to_flag(&self) -> OsString {
        let mut flag = OsString::from(format!("--{}=", self.name));
        flag.push(&self.value);
        flag
    }

    /// Fails with advice if the option's parser refuses the value.
    fn validate(&self) -> Result<(), String> {
        parse(slice::from_ref(self))?;
        Ok(())
    }

    fn overrides(&self, other: &Self) -> bool {
        let is_password = |option: &Self| PASSWORD_OPTIONS.contains(&option.name.as_str());
        self.name == other.name || (is_password(self) && is_password(other))
    }
}

/// Adds those of a lower layer's options that `options` do not override.
fn add_lower_layer(options: &mut Vec<RawOption>, mut lower_layer: Vec<RawOption>) {
    lower_layer.retain(|lower| !options.iter().any(|higher| higher.overrides(lower)));
    options.extend(lower_layer);
}

fn from_flags(flags: &ArgMatches) -> Vec<RawOption> {
    let mut layer = Vec::new();
    for argument in command().get_arguments() {
        let id = argument.get_id().as_str();
        // A subcommand may have only some of the options, and clap panics if asked about another.
        let is_defined = flags.ids().any(|defined| defined == id);
        if is_defined
            && flags.value_source(id) == Some(ValueSource::CommandLine)
            && let Some(name) = argument.get_long()
            && let Some(value) = flags.get_raw(id).and_then(|mut values| values.next())
        {
            layer.push(RawOption::new(name, value));
        }
    }
    layer
}

/// A variable that is empty or blank counts as unset.
fn from_variables(
    read_variable: impl Fn(&str) -> Option<OsString>,
) -> anyhow::Result<Vec<RawOption>> {
    let mut layer = Vec::new();
    for name in option_names() {
        let variable = format!("KOROK_{}", name.to_uppercase().replace('-', "_"));
        if let Some(value) = read_variable(&variable)
            && !value.to_string_lossy().trim().is_empty()
        {
            let option = RawOption::new(&name, value);
            if let Err(advice) = option.validate() {
                bail!("For {variable}, {advice}.");
            }
            layer.push(option);
        }
    }
    Ok(layer)
}

/// Fails at the first mistake in the file.
fn from_file(path: &Path) -> anyhow::Result<Vec<RawOption>> {
    let Some(mut file) = ConfigFile::read(path)? else {
        bail!(
            "There is no config file at {}; check the path.",
            path.display()
        );
    };
    let version = file.take("version", |text| {
        values::parse_number(text, &(1..=u32::MAX))
    });
    if version.is_some_and(|version| version > FILE_VERSION) {
        return Err(FileError::Newer(path.into()).into());
    }

    let mut layer = Vec::new();
    for name in option_names() {
        if name != CONFIG_OPTION
            && let Some(Some(option)) = file.take(&name, |text| file_option(path, &name, text))
        {
            layer.push(option);
        }
    }
    match file.into_errors().into_iter().next() {
        Some(error) => Err(error.into()),
        None => Ok(layer),
    }
}

/// Checks one value from the file at `file_path`. A value that is empty or blank counts as unset.
fn file_option(file_path: &Path, name: &str, text: &str) -> Result<Option<RawOption>, String> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let option = match file_path.parent() {
        Some(folder) if PATH_OPTIONS.contains(&name) => RawOption::new(name, folder.join(text)),
        _ => RawOption::new(name, text),
    };
    option.validate()?;
    Ok(Some(option))
}

/// Fails with advice that does not repeat the value, which may be a password.
fn parse(options: &[RawOption]) -> Result<Config, String> {
    command()
        .try_get_matches_from(options.iter().map(RawOption::to_flag))
        .and_then(|matches| Config::from_arg_matches(&matches))
        .map_err(|error| match error.source() {
            Some(advice) => advice.to_string(),
            None => "give it a value that is plain text".into(),
        })
}

/// A command line that has the options of [`Config`] and nothing else.
fn command() -> Command {
    Config::augment_args(Command::new("korok-server").no_binary_name(true))
}

/// The long name of every option.
fn option_names() -> Vec<String> {
    command()
        .get_arguments()
        .filter_map(Arg::get_long)
        .map(String::from)
        .collect()
}

fn read_password(path: &Path) -> anyhow::Result<String> {
    let Some(text) = files::read_text(path)? else {
        return Err(FileError::Io(path.into(), io::ErrorKind::NotFound.into()).into());
    };
    let first_line = text.lines().next().unwrap_or_default();
    if first_line.trim().is_empty() {
        bail!(
            "{} has no password on its first line; put one there.",
            path.display()
        );
    }
    Config::parse_password(first_line)
        .map_err(|advice| anyhow!("For the password in {}, {advice}.", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_file_names_every_option_and_is_valid_with_all_of_them_on() {
        let is_option = |line: &&str| {
            line.split_once(" = ")
                .is_some_and(|(key, _)| !key.contains(' '))
        };
        let uncommented: Vec<_> = Config::EXAMPLE
            .lines()
            .map(|line| line.trim_start_matches("# "))
            .filter(is_option)
            .collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("all.toml");
        std::fs::write(&path, uncommented.join("\n")).unwrap();

        // The one option that a file cannot give is `config`.
        assert_eq!(from_file(&path).unwrap().len(), option_names().len() - 1);
    }

    fn from_one_variable(variable: &str, value: &str) -> anyhow::Result<Vec<RawOption>> {
        from_variables(|name| (name == variable).then(|| value.into()))
    }

    #[test]
    fn an_empty_variable_is_unset_and_a_bad_one_is_named() {
        assert_eq!(from_one_variable("KOROK_GOAL", " ").unwrap(), []);
        assert_eq!(
            from_one_variable("KOROK_MAX_PLAYERS", "8").unwrap(),
            [RawOption::new("max-players", "8")]
        );
        let error = from_one_variable("KOROK_GOAL", "0").unwrap_err();
        assert_eq!(
            error.to_string(),
            "For KOROK_GOAL, give a number from 1 to 99."
        );
    }
}
