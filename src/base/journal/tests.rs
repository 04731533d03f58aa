//! Random writes, snapshots and restores, against whole copies.

use crate::base::{BodyIndex, CloneInPlace, Journalled, Meter, Order, Paged, Tracked, TrackedBTreeMap, TypedIndex};
use crate::base::{Names, shed_spare_memory};
use std::collections::BTreeMap;

#[derive(CloneInPlace, Default)]
struct Tables {
    list: Tracked<u64>,
    paged: Paged<BodyIndex, u64>,
    map: TrackedBTreeMap<usize, u64>,
}

type Contents = (Vec<u64>, Vec<(BodyIndex, u64)>, BTreeMap<usize, u64>);

impl Tables {
    fn contents(&self) -> Contents {
        let paged = self.paged.items().map(|(index, &item)| (index, item));
        (self.list.to_vec(), paged.collect(), BTreeMap::clone(&self.map))
    }

    fn take(&mut self, place: usize, meter: &Meter) -> Self {
        self.obey(Order::Mark(place, meter));
        let copy = self.clone();
        self.obey(Order::Resume);
        copy
    }

    fn write(&mut self, kind: usize, [at, count]: [usize; 2], value: u64) {
        let (index, len) = (BodyIndex::from_raw(at as u32), self.list.len());
        match kind {
            0 => self.list.resize(at, value),
            1 => self.list.range_mut(at.min(len)..(at + count).min(len)).fill(value),
            2 => _ = self.list.pop(),
            3 => self.list.get_mut(at).into_iter().for_each(|item| *item = value),
            4 => {
                let places = (at..len).step_by(count % 5 + 1);
                let mut items = self.list.write_only(&Names::new(places.clone()));
                places.for_each(|place| items[place] = value);
            }
            5 => self.paged.set(index, value),
            6 => self.paged[index] += value,
            7 => self.paged.trim(|other, _| other.at() % 200 == count),
            8 => self.paged.items_mut().for_each(|(_, item)| *item += 1),
            9 => _ = self.map.insert(count, value),
            10 => _ = self.map.remove(&count),
            11 => self.map.values_mut().for_each(|item| *item += 1),
            _ => shed_spare_memory(self),
        }
    }
}

#[test]
fn snapshots_come_back_in_any_order_whichever_others_are_gone() {
    let (mut tables, mut snapshots, mut draws) = (Tables::default(), Vec::new(), 0u64);
    let mut below = |end: usize| {
        draws += 1;
        xxhash_rust::xxh3::xxh3_64(&draws.to_le_bytes()) as usize % end
    };
    for value in 0..30_000 {
        match (below(18), snapshots.len()) {
            (13 | 14, count @ ..8) => snapshots.push((tables.take(count, &Meter::default()), tables.contents())),
            (15, count @ 1..) => {
                let place = below(count);
                tables.obey(Order::Rewind(place));
                tables.clone_from(&snapshots[place].0);
                assert!(tables.contents() == snapshots[place].1);
            }
            (16 | 17, count @ 1..) => {
                let place = below(count);
                tables.obey(Order::Forget(place));
                snapshots.remove(place);
            }
            (kind, _) => tables.write(kind, [below(2500), below(150)], value),
        }
    }
}

#[test]
fn a_log_keeps_each_entry_once_and_its_meter_counts_it() {
    let (mut tables, meter) = (Tables::default(), Meter::default());
    tables.list.resize(1_000_000, 0);
    assert!(tables.take(0, &meter).list.is_empty());
    (0..100).for_each(|value| tables.list.range_mut(500_000..510_000).fill(value));
    assert!((80_000..90_000).contains(&meter.bytes()), "{}", meter.bytes());
    tables.obey(Order::Forget(0));
    assert_eq!(meter.bytes(), 0);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "had not named")]
fn a_write_that_was_not_named_is_caught() {
    let mut tables = Tables::default();
    tables.list.resize(100, 0);
    tables.take(0, &Meter::default());
    tables.list.write_only(&Names::new(0..10))[50] = 1;
}
