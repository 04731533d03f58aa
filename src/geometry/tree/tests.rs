use super::*;
use crate::geometry::Shape;
use crate::math::{Pose, Quat};
use glam::{DVec3, Vec3};

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    /// Within `reach` of zero along each axis.
    fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.below(2001) as f32 / 1000.0 - 1.0)) * reach
    }

    fn bounds(&mut self, around: DVec3) -> Bounds {
        let size = [0.0, 0.5, 1.0, 1.0, 2.0, 30.0][self.below(6)];
        Bounds::around(around + self.vector(50.0).as_dvec3(), self.vector(size).abs())
    }
}

/// A tree beside a plain list of its items, handles and bounds.
#[derive(Default)]
struct Model {
    tree: Tree,
    items: Vec<(u32, u32, Bounds)>,
    next_item: u32,
}

impl Model {
    fn insert(&mut self, bounds: Bounds) {
        self.items.push((self.next_item, self.tree.insert(self.next_item, bounds), bounds));
        self.next_item += 1;
    }

    fn shift(&mut self, index: usize, by: Vec3, update: fn(&mut Tree, u32, Bounds)) {
        let (_, handle, bounds) = &mut self.items[index];
        *bounds = Bounds { min: bounds.min + by, max: bounds.max + by };
        update(&mut self.tree, *handle, *bounds);
    }

    fn change(&mut self, random: &mut Random, around: DVec3) {
        let (action, reach) = (random.below(5), [0.3, 3.0, 60.0][random.below(3)]);
        for _ in 0..[1, 10, 200][random.below(3)] {
            let index = random.below(self.items.len().max(1));
            match if random.below(8) == 0 { random.below(5) } else { action } {
                _ if self.items.is_empty() => self.insert(random.bounds(around)),
                0 => self.tree.remove(self.items.swap_remove(index).1),
                1 => self.shift(index, random.vector(reach), Tree::update),
                2 if action == 2 => self.shift(index, random.vector(reach), Tree::update_deferred),
                _ => self.insert(random.bounds(around)),
            }
        }
        if action == 2 || random.below(4) == 0 {
            self.tree.maintain();
        }
    }

    fn check_query(&self, bounds: Bounds) {
        let mut found = Vec::new();
        self.tree.query(&bounds, |item| found.push(item));
        let mut expected: Vec<_> =
            self.items.iter().filter(|item| item.2.overlaps(&bounds)).map(|item| item.0).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }

    /// Checks that `search` finds the item that is least by `measure`, when the limit shrinks with each find.
    fn check_least(
        &self,
        limit: f64,
        measure: impl Fn(&Bounds) -> f64,
        search: impl FnOnce(&mut dyn FnMut(u32) -> f32),
    ) {
        let mut least = limit;
        search(&mut |found| {
            least = least.min(measure(&self.items.iter().find(|item| item.0 == found).unwrap().2));
            (least as f32).next_up()
        });
        assert_eq!(least, self.items.iter().map(|item| measure(&item.2)).fold(limit, f64::min));
    }

    fn check_searches(&self, random: &mut Random, around: DVec3) {
        self.check_query(random.bounds(around));
        let origin = around + random.vector(50.0).as_dvec3() * 1.000_000_1;
        let mask = [Vec3::ONE, Vec3::ONE, Vec3::X, Vec3::new(-0.0, 1.0, 1.0), Vec3::ZERO][random.below(5)];
        let (travel, half) = (random.vector(100.0) * mask, random.vector(2.0).abs() * random.below(2) as f32);
        let impact = |bounds: &Bounds| time_of_impact(bounds, origin, travel.as_dvec3(), half.as_dvec3());
        self.check_least(1.0, impact, |visit| self.tree.cast(origin, travel, half, 1.0, visit));
        let distance = |bounds: &Bounds| origin.distance(origin.clamp(bounds.min.as_dvec3(), bounds.max.as_dvec3()));
        self.check_least(20.0, distance, |visit| self.tree.nearest(origin, 20.0, visit));
    }

    fn check_structure(&self) {
        assert_eq!(self.tree.len(), self.items.len());
        for node in self.tree.nodes.iter() {
            for (entry, child) in node.entries().filter_map(|entry| Some((entry, entry.child.node().ok()?))) {
                let below = self.tree.nodes[child].entries().map(|entry| self.tree.items_in(&entry));
                assert_eq!(self.tree.items_in(&entry), below.sum::<u32>());
            }
        }
        for &(_, handle, bounds) in &self.items {
            let (tree, handle) = match self.tree.endless.as_deref().filter(|_| self.tree.is_endless_item(handle)) {
                Some(endless) => (endless, self.tree.places[handle as usize] & !node::ENDLESS),
                None => (&self.tree, handle),
            };
            assert_eq!(tree.bounds(handle), bounds);
            let parent = |slot: &Slot| Some(tree.nodes[slot.node()].parent).filter(|&slot| slot != Slot::ROOT);
            let path: Vec<_> = std::iter::successors(Some(tree.slot(handle)), parent).collect();
            assert!(path.len() <= tree.state.depth && tree.state.depth < MAX_DEPTH);
            assert!(path.iter().all(|&slot| Bounds::from(tree.entry(slot).extent()).contains(&bounds)));
        }
    }

    /// The surface of all nodes, to which the work of a random ray is proportional.
    fn surface(&self) -> f32 {
        self.tree.nodes.iter().map(|node| node.extent().area()).sum()
    }
}

fn time_of_impact(bounds: &Bounds, origin: DVec3, travel: DVec3, half: DVec3) -> f64 {
    let (low, high) = (bounds.min.as_dvec3() - half - origin, bounds.max.as_dvec3() + half - origin);
    let (mut enter, mut exit) = (0.0, f64::INFINITY);
    for axis in 0..3 {
        if travel[axis] != 0.0 {
            let (a, b) = (low[axis] / travel[axis], high[axis] / travel[axis]);
            (enter, exit) = (a.min(b).max(enter), a.max(b).min(exit));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return f64::INFINITY;
        }
    }
    if enter <= exit { enter } else { f64::INFINITY }
}

fn cube(centre: Vec3) -> Bounds {
    Bounds::around(centre.as_dvec3(), Vec3::splat(0.5))
}

#[test]
fn searches_agree_with_brute_force_through_random_changes_near_and_far() {
    for seed in 0..12 {
        let around = DVec3::new(1e6, -3e5, 1e6) * (seed % 2) as f64;
        let (mut random, mut model) = (Random(seed), Model::default());
        for _ in 0..60 {
            model.change(&mut random, around);
            model.check_structure();
            (0..4).for_each(|_| model.check_searches(&mut random, around));
        }
        while let Some((_, handle, _)) = model.items.pop() {
            model.tree.remove(handle);
            if model.items.len() % 64 < 3 {
                model.check_structure();
                model.tree.maintain();
                model.check_searches(&mut random, around);
            }
        }
    }
}

#[test]
fn degenerate_layouts_keep_the_tree_shallow() {
    let layouts: [fn(f32) -> Bounds; 5] = [
        |_| cube(Vec3::ZERO),
        |index| cube(Vec3::X * index),
        |index| cube(Vec3::X * 1.01_f32.powf(index)),
        |index| cube(Vec3::ZERO).grown(index),
        |index| if index % 2.0 == 0.0 { Bounds::EMPTY } else { cube(Vec3::ZERO).grown(f32::INFINITY) },
    ];
    for layout in layouts {
        let mut model = Model::default();
        (0..5000).for_each(|index| model.insert(layout(index as f32)));
        for _ in 0..2 {
            model.check_structure();
            model.check_query(cube(Vec3::ZERO).grown(1e30));
            let mut count = 0;
            model.tree.nearest(DVec3::ZERO, f32::INFINITY, |_| (count += 1, f32::INFINITY).1);
            assert_eq!(count, 5000);
            model.tree.maintain();
        }
    }
}

#[test]
fn a_ray_in_the_plane_of_a_face_hits_and_a_negative_limit_stops() {
    let mut model = Model::default();
    (0..100).for_each(|index| model.insert(Bounds { min: Vec3::X * index as f32, max: Vec3::X * index as f32 + 1.0 }));
    model.tree.maintain();
    let mut found = Vec::new();
    model.tree.cast(DVec3::NEG_X, Vec3::X * 200.0, Vec3::ZERO, 1.0, |item| {
        found.push(item);
        if item == 2 { -1.0 } else { 1.0 }
    });
    assert_eq!(found, [0, 1, 2]);
}

#[test]
fn a_swarm_keeps_a_tree_nearly_as_good_as_a_new_one() {
    for moving in [30, 3000] {
        let (mut random, mut model) = (Random(1), Model::default());
        (0..3000).for_each(|_| model.insert(cube(random.vector(20.0))));
        let velocities: Vec<_> = (0..moving).map(|_| random.vector(0.2)).collect();
        for _ in 0..150 {
            (0..moving).for_each(|index| model.shift(index, velocities[index], Tree::update_deferred));
            model.tree.maintain();
        }
        let worn = model.surface();
        model.tree.rebuild();
        assert!(worn < 1.75 * model.surface(), "{worn} against {}", model.surface());
    }
}

#[test]
fn a_loaded_tree_is_compact_and_copies_answer_alike() {
    let (mut random, mut model) = (Random(2), Model::default());
    (0..20_000).for_each(|_| model.insert(cube(random.vector(100.0))));
    model.tree.maintain();
    assert!(model.tree.heap_bytes() < 66 * 20_000, "{}", model.tree.heap_bytes() / 20_000);
    model.tree = model.tree.clone();
    model.check_searches(&mut random, DVec3::ZERO);
}

#[test]
fn streaming_moves_few_items_in_each_frame_and_keeps_the_tree_nearly_as_good_as_a_new_one() {
    const ITEMS: usize = 20_000;
    const CHUNK: usize = 100;
    // Along a road, and anywhere in a square.
    for (pace, spread) in [(0.1, Vec3::new(0.1, 0.05, 1.0)), (0.0, Vec3::new(4.0, 0.05, 4.0))] {
        let (mut random, mut model) = (Random(3), Model::default());
        let mut next = |count: u32| cube(random.vector(100.0) * spread + Vec3::X * pace * count as f32);
        (0..ITEMS).for_each(|_| model.insert(next(model.next_item)));
        model.tree.maintain();
        for _ in 0..3 * ITEMS / CHUNK {
            model.items.drain(..CHUNK).for_each(|item| model.tree.remove(item.1));
            (0..CHUNK).for_each(|_| model.insert(next(model.next_item)));
            let before = model.tree.places.clone();
            model.tree.maintain();
            let moved = before.iter().zip(model.tree.places.iter()).filter(|(before, after)| before != after).count();
            assert!(moved < 40 * CHUNK, "{moved}");
        }
        model.check_structure();
        let (surface, nodes) = (model.surface(), model.tree.nodes.len());
        model.tree.rebuild();
        assert!(surface < 1.75 * model.surface(), "{surface} against {}", model.surface());
        assert!(nodes < 3 * model.tree.nodes.len() / 2, "{nodes} against {}", model.tree.nodes.len());
    }
}

#[test]
fn a_tree_that_empties_by_and_by_gives_its_memory_back() {
    let (mut random, mut model) = (Random(4), Model::default());
    (0..20_000).for_each(|_| model.insert(cube(random.vector(50.0))));
    while model.items.len() > 100 {
        model.items.drain(..50).for_each(|item| model.tree.remove(item.1));
        model.tree.maintain();
        assert!(model.tree.nodes.len() <= model.items.len() / 2);
    }
    let items = &mut model.items;
    model.tree.trim(|item, handle| items.iter_mut().find(|own| own.0 == item).unwrap().1 = handle);
    assert!(model.tree.heap_bytes() < 150 * 100);
    model.check_structure();
    model.check_searches(&mut random, DVec3::ZERO);
}

fn plane(turn: f32, height: f64) -> Bounds {
    Shape::plane().bounds(&Pose { position: DVec3::Y * height, rotation: Quat::from_axis_angle(Vec3::Z, turn) })
}

#[test]
fn planes_leave_the_nodes_of_other_items_as_they_would_be() {
    let surface = |planes: usize| {
        let (mut random, mut model) = (Random(5), Model::default());
        for count in 0..5000 {
            (0..planes).filter(|_| count % 1000 == 0).for_each(|turn| model.insert(plane(turn as f32, 0.0)));
            model.insert(cube(random.vector(100.0)));
        }
        model.tree.maintain();
        model.surface()
    };
    assert_eq!(surface(3), surface(0));
}

#[test]
fn planes_are_found_as_they_come_move_and_go() {
    let (mut random, mut model) = (Random(6), Model::default());
    for round in 0..600 {
        let (turn, height) = ([0.0, 0.0, 0.4][random.below(3)], random.vector(60.0).y.into());
        let bounds = if random.below(2) == 0 { plane(turn, height) } else { random.bounds(DVec3::ZERO) };
        let (index, action) = (random.below(model.items.len().max(1)), random.below(5));
        match action {
            _ if action > 2 || model.items.is_empty() => model.insert(bounds),
            0 => model.tree.remove(model.items.swap_remove(index).1),
            _ => {
                [Tree::update, Tree::update_deferred][action - 1](&mut model.tree, model.items[index].1, bounds);
                model.items[index].2 = bounds;
            }
        }
        model.tree.maintain();
        if round % 50 == 0 {
            let items = &mut model.items;
            model.tree = model.tree.clone();
            model.tree.trim(|item, handle| items.iter_mut().find(|own| own.0 == item).unwrap().1 = handle);
        }
        assert_eq!([model.tree.len(), model.tree.items().count()], [model.items.len(); 2]);
        model.check_structure();
        model.check_searches(&mut random, DVec3::ZERO);
    }
}
