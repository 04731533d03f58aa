//! A way out for parts of the ground that lie deep in the solid, and whose own ways lead into their neighbours.
//!
//! The solid leaves such parts along the normal of a face, by as much as it takes to clear all that lies beneath that
//! face. The shallowest face goes first, so of a convex ground it hides the rest.

use super::near::{Near, Plane, is_hidden};
use super::placed::{FLUSH, Level, Placed};
use crate::base::memory;
use crate::geometry::cast::Mover;
use crate::geometry::convex::{Closest, Convex};
use crate::math::{Real, Vec3A};

/// Bounds the work where the solid is wedged: how many exits it is given from a surface, and how often one from a
/// decomposition is sought again because it led into other pieces. A room's corner needs three.
const MAX_EXITS: usize = 8;
/// The cosine within which two contacts are on the two sides of one sheet.
const OPPOSITE: f32 = 0.9;

/// A plane that the solid could be put on.
#[derive(Clone, Copy)]
struct Exit {
    level: Level,
    depth: f32,
}

#[derive(Default)]
pub(super) struct Sunk {
    parts: Vec<Near>,
    /// For each triangle: whether it is out of sight, its exit, and its place in `parts`.
    exits: Vec<(bool, Exit, usize)>,
    /// What the solid would still overlap after it had left the planes so far.
    blocking: Vec<Near>,
}

impl Sunk {
    pub fn add(&mut self, near: Near) {
        memory::push(&mut self.parts, near);
    }

    /// Adds planes until leaving them all would free the solid from these parts.
    pub fn settle(&mut self, placed: &Placed, planes: &mut Vec<Plane>) {
        self.parts.retain(|near| !is_hidden(placed, planes, &near.part, near.parts[1]));
        if self.parts.is_empty() {
            return;
        }
        self.list_blocking(placed, planes);
        if placed.ground.is_surface() {
            self.leave_triangles(placed, planes);
        } else if (planes.is_empty() || !self.blocking.is_empty())
            && let Some(exit) = self.exit_from_pieces(placed, planes)
        {
            planes.push(plane_of(placed, exit, &self.parts[0]));
        }
        self.parts.clear();
        self.blocking.clear();
    }

    /// Whether leaving `planes` takes the solid out of all the ground, and not just the ground into a joint of it.
    pub fn is_freed(&mut self, placed: &Placed, planes: &[Plane]) -> bool {
        let (shift, gap) = (planes.iter().fold(Vec3A::ZERO, pushed_out), placed.joint_gap());
        list_within(placed, &[], shift, gap, &mut self.blocking);
        let is_behind = |near: &Near, Level { normal, anchor }: Level| {
            near.closest.normal.dot(normal) < -OPPOSITE && normal.dot(near.closest.on_a - anchor).abs() <= gap
        };
        self.blocking.drain(..).all(|near| {
            near.closest.separation > placed.overlapping() && !planes.iter().any(|plane| is_behind(&near, plane.level))
        })
    }

    fn list_blocking(&mut self, placed: &Placed, planes: &[Plane]) {
        self.blocking.clear();
        if !planes.is_empty() {
            list_within(
                placed,
                planes,
                planes.iter().fold(Vec3A::ZERO, pushed_out),
                placed.overlapping(),
                &mut self.blocking,
            );
        }
    }

    /// The far side of a bump faces away from the solid's centre, which would take its underside for the way out. So
    /// a triangle that is out of sight serves only if no other does.
    fn leave_triangles(&mut self, placed: &Placed, planes: &mut Vec<Plane>) {
        for (index, near) in self.parts.iter().enumerate() {
            let Convex::Triangle(corners) = &near.part else { continue };
            let (level, height) = Placed::nearer_side(corners, |level| placed.height(level));
            let (normal, distance) = near.part.distance_to(placed.centre());
            let well_inside = (placed.centre() - normal * distance).lerp(near.part.centre(), 0.1);
            memory::push(&mut self.exits, (placed.is_out_of_sight(well_inside), Exit { level, depth: -height }, index));
        }
        self.exits.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.depth.total_cmp(&b.1.depth)).then(a.2.cmp(&b.2)));
        for _ in 0..MAX_EXITS {
            let Some(at) = (if planes.is_empty() { Some(0) } else { self.next_exit(placed, planes) }) else { break };
            let (_, exit, index) = self.exits.remove(at);
            planes.push(plane_of(placed, exit, &self.parts[index]));
            self.list_blocking(placed, planes);
        }
        self.exits.clear();
    }

    /// The place of the shallowest exit past the deepest blocking part that has one.
    fn next_exit(&mut self, placed: &Placed, planes: &[Plane]) -> Option<usize> {
        let is_of_use = |near: &Near| !is_hidden(placed, planes, &near.part, near.parts[1]);
        self.exits.retain(|&(is_out_of_sight, _, index)| !is_out_of_sight && is_of_use(&self.parts[index]));
        self.blocking.sort_unstable_by(|a, b| a.rank().total_cmp(&b.rank()).then(a.parts.cmp(&b.parts)));
        self.blocking
            .iter()
            .find_map(|near| self.exits.iter().position(|exit| placed.is_beneath(&near.part, exit.1.level)))
    }

    /// The shallowest way past all the sunk pieces, and past those that it would end in.
    fn exit_from_pieces(&mut self, placed: &Placed, planes: &[Plane]) -> Option<Exit> {
        let mut exit = self.shallowest_exit(placed)?;
        for _ in 0..MAX_EXITS {
            let known = self.parts.len();
            list_within(placed, planes, exit.level.normal * exit.depth, placed.overlapping(), &mut self.parts);
            if self.parts.len() == known {
                break;
            }
            exit = self.shallowest_exit(placed)?;
        }
        Some(exit)
    }

    /// Tries each sunk piece's own way out, and its faces.
    fn shallowest_exit(&self, placed: &Placed) -> Option<Exit> {
        let distinct = || {
            let is_first = |at: usize| self.parts[..at].iter().all(|near| near.parts[0] != self.parts[at].parts[0]);
            (0..self.parts.len()).filter(move |&at| is_first(at)).map(|at| &self.parts[at].part)
        };
        let hulls = distinct().filter_map(|part| if let Convex::Hull(hull) = part { Some(hull) } else { None });
        let faces = hulls.flat_map(|hull| hull.planes().map(|(normal, _)| normal));
        let exits = self.parts.iter().map(|near| near.closest.normal).chain(faces).filter_map(|normal| {
            let tops = self.parts.iter().map(|near| near.part.support(normal).0);
            let level = Level { normal, anchor: tops.max_by(|a, b| normal.dot(*a).total_cmp(&normal.dot(*b)))? };
            Some(Exit { level, depth: -placed.height(level) })
        });
        exits.min_by(|a, b| a.depth.total_cmp(&b.depth))
    }
}

/// Adds to a `shift` of the solid what it still takes to leave `plane`.
fn pushed_out(shift: Vec3A, plane: &Plane) -> Vec3A {
    let Closest { normal, separation, .. } = plane.near.closest;
    shift + normal * (-separation - normal.dot(shift)).fmax(0.0)
}

/// Adds the parts that `planes` do not hide, and that are within `margin` of the solid after a `shift`.
fn list_within(placed: &Placed, planes: &[Plane], shift: Vec3A, margin: f32, list: &mut Vec<Near>) {
    let frame = placed.moved(shift);
    for (number, piece) in placed.pieces() {
        placed.ground.for_each_part_in(&piece.extent_in(&frame).grown(margin.fmax(0.0)), &mut |index, part| {
            if !is_hidden(placed, planes, part, number)
                && let Some(closest) = Placed::closest(part, piece, &frame, margin)
            {
                let (part, piece) = (part.clone(), piece.clone());
                memory::push(list, Near { part, piece, parts: [index, number], closest, is_face_on: false });
            }
        });
    }
}

/// Puts the solid on the exit's plane, and lowers it until it touches what is beneath. That is at once on flat ground,
/// and later where the ground falls away.
fn plane_of(placed: &Placed, Exit { level, depth }: Exit, sunk: &Near) -> Plane {
    let way = depth + FLUSH;
    let (start, travel, mut limit) = (placed.moved(level.normal * way), level.normal * -way, 1.0);
    let mut near = Near { closest: Closest { separation: -depth, ..sunk.closest }, ..sunk.clone() };
    for (number, piece) in placed.pieces() {
        let mover = Mover { piece, start, travel };
        placed.ground.for_each_part_along(&piece.extent_in(&start).grown(FLUSH), travel, limit, |index, part| {
            if placed.is_beneath(part, level)
                && let Some((fraction, touch)) = mover.cast(part, 0.0, limit)
                && fraction < limit
            {
                let left = way * (1.0 - fraction);
                let on_b = touch.on_b - level.normal * left;
                let closest = Closest { separation: touch.separation - left, on_b, ..touch };
                near = Near {
                    part: part.clone(),
                    piece: piece.clone(),
                    parts: [index, number],
                    closest,
                    is_face_on: false,
                };
                limit = fraction;
            }
            limit
        });
    }
    near.closest.normal = level.normal;
    near.closest.separation = near.closest.separation.fmin(0.0);
    Plane { near, level, is_for_all: true }
}
