//! A player's progress, as `progress.toml` holds it.
//!
//! Two copies can always be merged without loss, and merging twice changes nothing. Each count is a
//! grow-only counter: every device keeps its own share, and the shares are added up to be shown.

use std::collections::BTreeMap;

use korok_assets::album::ALBUM;
use korok_shared::{daily::Day, files::SavedFile, rules::ModeKind};
use serde::{Deserialize, Serialize};

/// A device keeps a tally against this many friends. It goes on counting those that it has.
const MAX_FRIENDS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The koroks that have been found, by name.
    pub album: BTreeMap<String, Find>,
    pub daily: BTreeMap<Day, DailyResult>,
    /// The quickest win of a race to five, by the name of its rules.
    pub best_race_seconds: BTreeMap<String, f64>,
    devices: BTreeMap<String, Tallies>,
}

impl SavedFile for Progress {
    const VERSION: u32 = 1;
}

/// When and where a korok was first found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub day: Day,
    /// The name of the nearest landmark.
    pub place: String,
    pub seed: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DailyResult {
    pub best_seconds: f64,
    /// Whether the hunt was finished on its own day, as a streak needs.
    pub is_on_the_day: bool,
}

/// One device's share of the counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tallies {
    /// The rounds won and lost, by the name of their mode.
    modes: BTreeMap<String, Tally>,
    /// The rounds finished ahead of and behind each friend, by their name.
    friends: BTreeMap<String, Tally>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub won: u32,
    pub lost: u32,
}

/// Something to add to a player's progress.
#[derive(Clone)]
pub(crate) enum Change {
    Found(String, Find),
    Daily(Day, DailyResult),
    Round(PlayedRound),
    Import(Box<Progress>),
}

/// How a round went for the player.
#[derive(Clone)]
pub(crate) struct PlayedRound {
    pub mode: ModeKind,
    pub has_won: bool,
    /// The name of the rules and the time, if this was a win that can be a best.
    pub timed_win: Option<(String, f64)>,
    /// The name of each person on another side, and whether the player did better than they did.
    pub friends: Vec<(String, bool)>,
}

impl Progress {
    pub(super) fn apply(&mut self, change: &Change, device: &str) {
        match change {
            Change::Found(name, find) => self.add_find(name, find),
            Change::Daily(day, result) => self.add_daily(*day, *result),
            Change::Round(round) => self.add_round(round, device),
            Change::Import(other) => self.merge(other),
        }
    }

    /// The number of this release's koroks that have been found.
    pub(crate) fn found_count(&self) -> usize {
        ALBUM
            .iter()
            .filter(|korok| self.album.contains_key(&korok.name))
            .count()
    }

    /// The number of days in a row that were finished on the day. Today need not be, yet.
    pub(crate) fn streak(&self, today: Day) -> usize {
        let counts = |day: &Day| {
            self.daily
                .get(day)
                .is_some_and(|result| result.is_on_the_day)
        };
        let latest = if counts(&today) {
            today
        } else {
            today.previous()
        };
        let days = std::iter::successors(Some(latest), |day| Some(day.previous()));
        days.take(self.daily.len()).take_while(counts).count()
    }

    pub(crate) fn mode_tally(&self, mode: ModeKind) -> Tally {
        let shares = self
            .devices
            .values()
            .filter_map(|tallies| tallies.modes.get(mode.as_str()));
        shares.fold(Tally::default(), Tally::plus)
    }

    /// The tally against each friend, with those who were met most often first.
    pub(crate) fn friend_tallies(&self) -> Vec<(&str, Tally)> {
        let mut totals = BTreeMap::<&str, Tally>::new();
        for (name, share) in self.devices.values().flat_map(|tallies| &tallies.friends) {
            let total = totals.entry(name).or_default();
            *total = total.plus(share);
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.won.saturating_add(tally.lost)));
        totals
    }

    fn add_find(&mut self, name: &str, find: &Find) {
        if self
            .album
            .get(name)
            .is_none_or(|known| find.day < known.day)
        {
            self.album.insert(name.into(), find.clone());
        }
    }

    fn add_daily(&mut self, day: Day, result: DailyResult) {
        let known = self.daily.entry(day).or_insert(result);
        known.best_seconds = known.best_seconds.min(result.best_seconds);
        known.is_on_the_day |= result.is_on_the_day;
    }

    fn add_best(&mut self, rules: &str, seconds: f64) {
        let best = self
            .best_race_seconds
            .entry(rules.into())
            .or_insert(seconds);
        *best = best.min(seconds);
    }

    fn add_round(&mut self, round: &PlayedRound, device: &str) {
        if let Some((rules, seconds)) = &round.timed_win {
            self.add_best(rules, *seconds);
        }
        let Tallies { modes, friends } = self.devices.entry(device.into()).or_default();
        modes
            .entry(round.mode.to_string())
            .or_default()
            .count(round.has_won);
        for (name, was_ahead) in &round.friends {
            if friends.len() < MAX_FRIENDS || friends.contains_key(name) {
                friends.entry(name.clone()).or_default().count(*was_ahead);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        for (name, find) in &other.album {
            self.add_find(name, find);
        }
        for (day, result) in &other.daily {
            self.add_daily(*day, *result);
        }
        for (rules, seconds) in &other.best_race_seconds {
            self.add_best(rules, *seconds);
        }
        for (device, theirs) in &other.devices {
            let ours = self.devices.entry(device.clone()).or_default();
            for (ours, theirs) in [
                (&mut ours.modes, &theirs.modes),
                (&mut ours.friends, &theirs.friends),
            ] {
                for (key, their_tally) in theirs {
                    let tally = ours.entry(key.clone()).or_default();
                    tally.won = tally.won.max(their_tally.won);
                    tally.lost = tally.lost.max(their_tally.lost);
                }
            }
        }
    }
}

impl Tally {
    fn count(&mut self, has_won: bool) {
        *self = self.plus(&Self {
            won: has_won.into(),
            lost: (!has_won).into(),
        });
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            won: self.won.saturating_add(other.won),
            lost: self.lost.saturating_add(other.lost),
        }
    }
}
