//! Picks the nearest few of many things, for interest management.

use glam::Vec3;

/// The nearest `COUNT` of the items that have been inserted, each known by its index in some list.
pub(crate) struct Nearest<const COUNT: usize> {
    /// Squared distances and indices, nearest first. A slot that is free has the limit's distance.
    slots: [(f32, u32); COUNT],
}

const FREE: u32 = u32::MAX;

impl<const COUNT: usize> Nearest<COUNT> {
    pub(crate) fn within(metres: f32) -> Self {
        Self {
            slots: [(metres * metres, FREE); COUNT],
        }
    }

    /// Whether an item at this distance is nearer than one that is kept. In a crowd, few are.
    pub(crate) fn has_room_for(&self, distance_squared: f32) -> bool {
        distance_squared < self.slots[COUNT - 1].0
    }

    /// Takes an item for which there is room, in place of the farthest.
    pub(crate) fn insert(&mut self, index: usize, distance_squared: f32) {
        let mut slot = COUNT - 1;
        while slot > 0 && self.slots[slot - 1].0 > distance_squared {
            self.slots[slot] = self.slots[slot - 1];
            slot -= 1;
        }
        self.slots[slot] = (distance_squared, index as u32);
    }

    /// The indices of the items, lowest first.
    pub(crate) fn into_indices(self) -> Vec<usize> {
        let mut indices = Vec::with_capacity(COUNT);
        let taken = self.slots.iter().take_while(|(_, index)| *index != FREE);
        indices.extend(taken.map(|(_, index)| *index as usize));
        indices.sort_unstable();
        indices
    }
}

/// Positions that are sorted along x, so that a search can stop early (sweep and prune).
pub(crate) struct SortedPositions(Vec<(Vec3, usize)>);

impl SortedPositions {
    pub(crate) fn new(positions: &[Vec3]) -> Self {
        let mut sorted: Vec<_> = positions.iter().copied().zip(0..).collect();
        sorted.sort_unstable_by(|(a, _), (b, _)| a.x.total_cmp(&b.x));
        Self(sorted)
    }

    /// The indices of the nearest `COUNT` positions that are wanted and within `metres`, in order.
    pub(crate) fn nearest<const COUNT: usize>(
        &self,
        centre: Vec3,
        metres: f32,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut nearest = Nearest::<COUNT>::within(metres);
        // This returns whether anything farther along x could still be among the nearest.
        let mut visit = |&(position, index): &(Vec3, usize)| {
            let offset = position - centre;
            if nearest.has_room_for(offset.length_squared()) && is_wanted(index) {
                nearest.insert(index, offset.length_squared());
            }
            nearest.has_room_for(offset.x * offset.x)
        };
        let middle = self
            .0
            .partition_point(|(position, _)| position.x < centre.x);
        let (before, after) = self.0.split_at(middle);
        let (mut before, mut after) = (before.iter().rev(), after.iter());
        while before.next().is_some_and(&mut visit) | after.next().is_some_and(&mut visit) {}
        nearest.into_indices()
    }
}

/// Takes indices with their squared distances, and returns the nearest `count` in order of index.
pub(crate) fn nearest_of(items: impl Iterator<Item = (usize, f32)>, count: usize) -> Vec<usize> {
    // Positive floats sort as their bits do, so a distance and an index fit in one integer key.
    let mut keys = Vec::with_capacity(items.size_hint().1.unwrap_or(0));
    for (index, distance_squared) in items {
        keys.push(u64::from(distance_squared.to_bits()) << 32 | index as u64);
    }
    if keys.len() > count {
        keys.select_nth_unstable(count);
        keys.truncate(count);
    }
    let mut indices: Vec<_> = keys.iter().map(|key| *key as u32 as usize).collect();
    indices.sort_unstable();
    indices
}

#[cfg(test)]
mod tests {
    use korok_shared::math::Rng;

    use super::*;

    #[test]
    fn the_nearest_are_kept_in_order_of_index() {
        let items = || [9.0, 1.0, 7.0, 3.0, 3.0, 8.0].into_iter().enumerate();
        assert_eq!(nearest_of(items(), 3), [1, 3, 4]);
        assert_eq!(nearest_of(items(), 8), [0, 1, 2, 3, 4, 5]);
    }

    #[test]
    fn a_sweep_finds_what_looking_at_everything_does() {
        let mut rng = Rng::new(&[1]);
        let mut random = || rng.range(-50.0, 50.0) as f32;
        let positions: Vec<_> = (0..300)
            .map(|_| Vec3::new(random(), random() / 9.0, random()))
            .collect();
        let sorted = SortedPositions::new(&positions);
        for (own, &centre) in positions.iter().enumerate() {
            let distances = positions
                .iter()
                .map(|other| other.distance_squared(centre))
                .enumerate();
            let in_range = distances.filter(|(index, squared)| *index != own && *squared < 100.0);
            assert_eq!(
                sorted.nearest::<8>(centre, 10.0, |index| index != own),
                nearest_of(in_range, 8)
            );
        }
    }
}
