//! How a bot works with its team: it leaves a wisp to a teammate who is nearer, and takes its part
//! in a puzzle for two.

use glam::DVec3;

use super::{puzzles::arrival_pace, steering::Steering};
use crate::{
    movement::Input,
    protocol::{
        PlayerId, PlayerRole,
        party::{Beacon, BeaconKind},
    },
    session::{Pose, Session},
};

/// A person who is this near to a puzzle for two is taken to want help with it.
const WAITING_METRES: f64 = 45.0;

/// Whether the bot's team has too few nearer to a beacon, given where the other players are.
pub(super) fn is_needed_at(
    beacon: &Beacon,
    me: &Pose,
    others: &[(PlayerId, Pose)],
    session: &Session,
) -> bool {
    let distance = |pose: &Pose| pose.position.distance(beacon.position);
    let is_bot = |id: &PlayerId| {
        let player = session.scoreboard().players.get(id);
        player.is_some_and(|player| player.role == PlayerRole::Rival)
    };
    let allies = || {
        let sides = session.contest().sides;
        others
            .iter()
            .filter(|(id, _)| sides.are_allies(*id, session.player_id()))
    };
    // A person cannot be counted on to go to a beacon until they are nearly there.
    let helpers = || allies().filter(|(id, pose)| is_bot(id) || distance(pose) < WAITING_METRES);
    let nearer = helpers()
        .filter(|(_, pose)| distance(pose) < distance(me))
        .count();
    match beacon.kind {
        BeaconKind::Wisp => nearer == 0,
        BeaconKind::Golden => true,
        BeaconKind::Pair => {
            nearer < 2 && (helpers().next().is_some() || !is_bot(&session.player_id()))
        }
    }
}

/// The input that takes a bot to its place in the puzzle for two under a beacon, once it sees that.
pub(super) fn take_place(
    beacon: &Beacon,
    me: &Pose,
    now: f64,
    steering: &mut Steering,
    session: &Session,
) -> Option<Input> {
    let party = session.party();
    let (id, _) = party.state.beacons.iter().find(|(_, lit)| *lit == beacon)?;
    let puzzle = party
        .puzzles
        .get(id)
        .filter(|puzzle| puzzle.kind.needs_two())?;
    let (first, last) = (puzzle.points[0], *puzzle.points.last()?);

    let others = session
        .view(now)
        .players
        .into_iter()
        .map(|(_, pose)| pose.position);
    let partner = others.min_by_key(|position| puzzle.distance(*position).to_bits())?;
    let walk = |mine: DVec3, theirs: DVec3| mine.distance(me.position) + theirs.distance(partner);
    let place = if walk(first, last) <= walk(last, first) {
        first
    } else {
        last
    };
    Some(steering.seek(
        me,
        place,
        arrival_pace(place.distance(me.position)),
        session.world(),
    ))
}
