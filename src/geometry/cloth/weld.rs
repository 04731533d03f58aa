//! Cleans a mesh up as exporters write it.

use crate::math::Real;
use foldhash::fast::FixedState;
use glam::{I64Vec3, Vec3};
use std::collections::{HashMap, HashSet};

/// Metres. Cells are no smaller, so that their coordinates stay in range.
const MIN_CELL: f64 = 1e-9;
/// A triangle has no area if it is lower than this share of its longest edge, or than `MIN_HEIGHT` metres.
const MIN_ASPECT: f32 = 1e-4;
const MIN_HEIGHT: f32 = 1e-6;

/// For each point, the first one within `distance` that has no such twin itself.
pub(super) fn find_twins(points: &[Vec3], distance: f32) -> Vec<u32> {
    if distance < 0.0 {
        return (0..points.len() as u32).collect();
    }
    let (reach, cell) = (f64::from(distance), (4.0 * f64::from(distance)).fmax(MIN_CELL));
    let cell_of = |point: Vec3, shift: f64| ((point.as_dvec3() + shift) / cell).floor().as_i64vec3();
    let mut cells: HashMap<I64Vec3, Vec<u32>, FixedState> = HashMap::default();
    let twin = |(index, &point): (u32, &Vec3)| {
        let (low, high) = (cell_of(point, -reach), cell_of(point, reach));
        let around = (low.x..=high.x)
            .flat_map(|x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| I64Vec3::new(x, y, z))));
        let near = around.filter_map(|key| cells.get(&key)).flatten().copied();
        let twin = near.filter(|&other| points[other as usize].distance(point) <= distance).min();
        twin.unwrap_or_else(|| {
            cells.entry(cell_of(point, 0.0)).or_default().push(index);
            index
        })
    };
    (0..).zip(points).map(twin).collect()
}

/// The triangles over twins, less those with no area and those that repeat another, either way round.
pub(super) fn sound_triangles(points: &[Vec3], triangles: &[[u32; 3]], twin_of: &[u32]) -> Vec<[u32; 3]> {
    let mut seen = HashSet::with_hasher(FixedState::default());
    let is_sound = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|host| points[host as usize]);
        let longest = a.distance(b).fmax(b.distance(c)).fmax(c.distance(a));
        let mut key = *corners;
        key.sort_unstable();
        2.0 * area([a, b, c]) > longest * (MIN_ASPECT * longest).fmax(MIN_HEIGHT) && seen.insert(key)
    };
    triangles.iter().map(|corners| corners.map(|host| twin_of[host as usize])).filter(is_sound).collect()
}

pub(super) fn area([a, b, c]: [Vec3; 3]) -> f32 {
    0.5 * (b - a).cross(c - a).length()
}
