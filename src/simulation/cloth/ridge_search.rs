//! Pairs each ridge with the edges or the faces that may reach it before the next search.

use super::nearest::{nearest_on_edge, nearest_on_face};
use super::planes::{MARGIN, Obstacle};
use super::ridge_contacts::{Contact, MovingRidge};
use super::state::Cloth;
use super::vertices::position_of;
use crate::geometry::{Face, Grain, Ridge, RidgeKind};
use crate::math::lanes::BATCH;
use crate::math::{Real, SLOP, Vec3A};

/// Metres. Edges and faces keep this far from ridges even at no thickness, or rounding would put them on the other side.
const MIN_CLEARANCE: f32 = 0.2 * SLOP;
/// Radians. Vertices alone can stand for cloth on a curve that turns by no more than this under an edge. On a sharper
/// one they would catch like beads on a string.
const MAX_TURN: f32 = 0.7;
/// These bound the time and the memory when a dense mesh is flung at a cloth. The first is in lengths of an edge, which a
/// ridge can near the cloth in a sub-step and still be met.
const MAX_TRAVEL: f32 = 4.0;
const MAX_CONTACTS: usize = 1 << 20;

impl Cloth {
    pub(super) fn grain(&self) -> Grain {
        Grain { longest_edge: self.mesh.longest_edge, clearance: self.settings.thickness.fmax(MIN_CLEARANCE) }
    }

    /// For the next `span` seconds.
    pub(super) fn find_ridge_contacts(&mut self, span: f32) {
        let (grain, mut found) = (self.grain(), std::mem::take(&mut self.ridge_contacts));
        found.clear();
        if self.ridges.found.iter().any(|ridge| is_sharp(ridge, grain)) {
            self.face_tree.fit(&self.mesh.faces, &self.vertices);
        }
        for obstacle in &self.obstacles {
            let body = obstacle.deflection.map(|body| &self.couplings.deflections[body]);
            for ridge in self.ridges.found[obstacle.ridges.clone()].iter().filter(|ridge| is_sharp(ridge, grain)) {
                let mut moving = set_moving(ridge, obstacle, grain.clearance);
                let [behind, ends] = moving.path(body, obstacle.time, span);
                let deflected = |end: usize| (ends[end] - behind[end]).distance(moving.velocities[end] * span);
                let most = grain.clearance + MARGIN + MAX_TRAVEL * grain.longest_edge;
                let reach = ridge.radius + (obstacle.reach + deflected(0).fmax(deflected(1))).fmin(most);
                let first = found.contacts.len();
                if first >= MAX_CONTACTS {
                    break;
                }
                self.face_tree.for_each_near(ends, reach, |face| {
                    let ridge = Ridge { ends, ..moving.ridge };
                    self.add_contacts(&self.mesh.faces[face], &ridge, obstacle, reach, &mut found.contacts);
                });
                moving.contacts = first..found.contacts.len();
                if !moving.contacts.is_empty() {
                    found.ridges.push(moving);
                }
            }
        }
        for contact in &found.contacts {
            contact.corners.iter().for_each(|&vertex| self.vertices[vertex as usize / BATCH].is_at_ridge = true);
        }
        self.ridge_contacts = found;
    }

    #[inline]
    fn add_contacts(&self, face: &Face, ridge: &Ridge, obstacle: &Obstacle, reach: f32, contacts: &mut Vec<Contact>) {
        let route = |vertex: u32| self.vertices[vertex as usize / BATCH].route.0[vertex as usize % BATCH];
        if obstacle.pin_depth > 0.0 && face.corners.iter().any(|&vertex| obstacle.lets_in(route(vertex))) {
            return;
        }
        let [a, b, c] = face.corners;
        let at = [position_of(&self.vertices, a), position_of(&self.vertices, b), position_of(&self.vertices, c)];
        if ridge.kind == RidgeKind::Tip {
            let nearest = nearest_on_face(at, ridge.ends);
            if nearest.distance < reach {
                contacts.push(Contact { corners: face.corners, normal: nearest.normal });
            }
            return;
        }
        for [from, to] in face.sides() {
            let nearest = nearest_on_edge([at[from], at[to]], ridge.ends);
            if nearest.distance < reach {
                contacts.push(Contact {
                    corners: [face.corners[from], face.corners[to], face.corners[to]],
                    normal: nearest.normal,
                });
            }
        }
    }
}

/// Whether a ridge could catch the cloth's vertices, or rise between them by half of the clearance.
fn is_sharp(ridge: &Ridge, Grain { longest_edge, clearance }: Grain) -> bool {
    let turn = longest_edge / (ridge.radius + clearance);
    turn > MAX_TURN || turn * longest_edge / 8.0 > 0.5 * clearance
}

fn set_moving(ridge: &Ridge, obstacle: &Obstacle, clearance: f32) -> MovingRidge {
    let ends = ridge.ends.map(|end| obstacle.place.transform_point(end.into()));
    let velocities = ends.map(|end| Vec3A::from(obstacle.velocity_at(end)));
    MovingRidge {
        ridge: Ridge {
            kind: ridge.kind,
            ends: [0, 1].map(|end| Vec3A::from(ends[end]) - velocities[end] * obstacle.time),
            radius: ridge.radius + clearance,
            inward: obstacle.place.rotation * ridge.inward,
        },
        velocities,
        friction: obstacle.friction,
        belt: obstacle.surface_velocity().into(),
        pushed: obstacle.deflection.map(|body| (body, ends.map(|end| (end - obstacle.pivot).into()))),
        contacts: 0..0,
    }
}
