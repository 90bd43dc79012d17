//! Sets a round up for its mode and its twist: the rules, the hour, the season, and where it starts.

use glam::{DVec2, Vec3Swizzles};
use korok_shared::{
    climate::Season,
    math::golden_spiral,
    protocol::{
        Event,
        matches::{MatchEvent, Twist},
    },
    rules::ModeKind,
};

use super::{Game, hiding, modes, spawner::KorokStock};

const NIGHT_HOUR: f64 = 21.5;
/// A summit is looked for at this many points, which cover the tiles that are loaded already.
const SUMMIT_CANDIDATES: u32 = 160;
const SUMMIT_SPACING_METRES: f64 = 13.0;
/// No prop stands this near to the middle of a start on a summit.
const SUMMIT_CLEARANCE_METRES: f64 = 7.0;

impl Game {
    /// Applies a mode and a twist, and returns where the round starts.
    pub(super) fn set_up_round(&mut self, mode: ModeKind, twist: Option<Twist>) -> DVec2 {
        let mut rules = self.base_rules;
        rules.mode = mode;
        rules.set = self.match_state.settings.rules;
        let mut start_hour = if twist == Some(Twist::Night) {
            NIGHT_HOUR
        } else {
            self.base_start_hour
        };
        modes::of(mode).tune(&mut rules, &mut start_hour);
        if rules != self.rules {
            self.rules = rules;
            self.emit(Event::Rules(rules));
        }
        if start_hour != self.scoreboard.start_hour {
            self.emit(MatchEvent::StartHour(start_hour));
        }
        let winter = (twist == Some(Twist::Winter)).then_some(Season::Winter);
        self.show_season(winter.or(self.match_state.settings.season));

        self.spawner.stock = match twist {
            _ if mode == ModeKind::Hide => KorokStock::None,
            Some(Twist::Wanderers) => KorokStock::Wanderers,
            _ => KorokStock::All,
        };
        let summit = (twist == Some(Twist::Summit)).then(|| self.find_summit(self.next_clearing));
        summit.flatten().unwrap_or(self.next_clearing)
    }

    /// The highest open ground near a position.
    fn find_summit(&self, near: DVec2) -> Option<DVec2> {
        let mut sites: Vec<_> = (0..SUMMIT_CANDIDATES)
            .map(|index| near + golden_spiral(index, SUMMIT_SPACING_METRES))
            .collect();
        sites.sort_by_cached_key(|site| -self.world.terrain().height(*site) as i64);
        sites.into_iter().find(|&site| {
            let props = self.world.props_near(site);
            hiding::can_stand(site, &self.world)
                && self
                    .world
                    .landmark_near(site, SUMMIT_CLEARANCE_METRES)
                    .is_none()
                && props
                    .iter()
                    .all(|prop| prop.position.xz().distance(site) > SUMMIT_CLEARANCE_METRES)
        })
    }
}
