//! Turns manifolds into contacts, a batch at a time, each taking over the forces of the contact that it replaces.

use super::contact::{Contact, PairFrame, quad};
use super::contacts::{ContactIndex, ContactTag};
use crate::base::TypedIndex;
use crate::geometry::{Manifold, Material};
use crate::jobs::AtomicRecords;
use crate::math::gather::{InOrder, SelectionMut};
use crate::math::lanes::{BATCH, Part, Simd, Wide, Wide3, WideQuat, with_lanes};
use crate::math::{SLOP, SimdLevel, Vec4, WithW};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Forces carry over to a normal that has turned by less than 30 degrees.
const SAME_NORMAL: f32 = 0.866;

/// What a contact is made from, in quads.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Draft {
    /// Then the number of points.
    normal: Vec4,
    points: [Vec4; 4],
    /// The rotation and the translation, and then the friction.
    collider_a: [Vec4; 2],
    /// The same, and then the restitution.
    body_b: [Vec4; 2],
    /// How far from there body B was taken to be when the manifold was found.
    shift: Vec4,
}

impl Draft {
    #[inline(always)]
    pub fn new(
        manifold: &Manifold,
        PairFrame { collider_a, body_b }: &PairFrame,
        shift: Vec3,
        material: Material,
    ) -> Self {
        Self {
            normal: manifold.normal.with_w(manifold.count as f32),
            points: bytemuck::cast(manifold.points),
            collider_a: [collider_a.rotation.into(), collider_a.translation.with_w(material.friction)],
            body_b: [body_b.rotation.into(), body_b.translation.with_w(material.restitution)],
            shift: shift.with_w(0.0),
        }
    }
}

/// Where a contact goes.
#[derive(Clone, Copy)]
pub(super) enum Home {
    /// Over an old one.
    Stored(ContactIndex),
    /// To this place among the thread's new contacts.
    New(u32),
}

/// The drafts that wait for their batch to fill.
pub(super) struct Drafts {
    drafts: [Draft; BATCH],
    /// The old contacts, and then the new ones.
    contacts: [Contact; BATCH],
    homes: [Home; BATCH],
    count: usize,
}

impl Default for Drafts {
    fn default() -> Self {
        Self { drafts: Zeroable::zeroed(), contacts: Zeroable::zeroed(), homes: [Home::New(0); BATCH], count: 0 }
    }
}

impl Drafts {
    /// Returns whether the batch is now full, and must be finished.
    #[inline(always)]
    pub fn add(&mut self, draft: Draft, home: Home, stored: AtomicRecords<Contact>) -> bool {
        let lane = self.count % BATCH;
        // The first contact is blank.
        stored.copy(if let Home::Stored(id) = home { id.raw() } else { 0 }, &mut self.contacts[lane]);
        (self.drafts[lane], self.homes[lane], self.count) = (draft, home, lane + 1);
        self.count == BATCH
    }

    /// Makes the contacts, and puts each in its home.
    #[inline(never)]
    pub fn finish(&mut self, level: SimdLevel, stored: AtomicRecords<Contact>, new: &mut [(Contact, ContactTag)]) {
        let count = std::mem::take(&mut self.count);
        let (drafts, contacts) = (SelectionMut::of_batch(&mut self.drafts), SelectionMut::of_batch(&mut self.contacts));
        with_lanes!(level, simd => for part in Part::all(simd) {
            if part.first() < count {
                make(part, &drafts, &contacts);
            }
        });
        for (contact, home) in self.contacts.iter().zip(self.homes).take(count) {
            match home {
                Home::Stored(id) => stored.set(id.raw(), *contact),
                Home::New(place) => new[place as usize].0 = *contact,
            }
        }
    }
}

/// Where a contact's points are, in body A's axes.
struct Layout<S: Simd> {
    normal: Wide3<S>,
    tangent: Wide3<S>,
    centre: Wide3<S>,
    u: [Wide<S>; 4],
    v: [Wide<S>; 4],
}

#[inline(always)]
fn make<S: Simd>(part: Part<S>, drafts: &SelectionMut<Draft, InOrder>, contacts: &SelectionMut<Contact, InOrder>) {
    let (head, first, zero, one) = (drafts.gather(part, 0), drafts.gather(part, 1), part.splat(0.0), part.splat(1.0));
    let (normal, count) = (Wide3::of(head), head[3]);
    // Points that there are not repeat the first. All are taken from that one.
    let (mut offsets, mut separations, mut weights) = ([part.splat3(Vec3::ZERO); 4], [first[3]; 4], [one; 4]);
    for index in 1..4 {
        let (point, is_used) = (drafts.gather(part, 1 + index), count.gt(part.splat(index as f32)));
        offsets[index] = is_used.keep3(Wide3::of(point) - Wide3::of(first));
        (separations[index], weights[index]) = (is_used.pick(point[3], first[3]), is_used.keep(one));
    }
    // Friction acts at the middle of the points that bear the load, not of those that only may.
    let least = separations[0].min(separations[1]).min(separations[2].min(separations[3])).max(zero);
    for (weight, separation) in weights.iter_mut().zip(separations) {
        *weight = *weight * (one - (separation - least) * (1.0 / SLOP)).clamp(zero, one);
    }
    let (share, mut middle, mut gap) =
        (one / ((weights[0] + weights[1]) + (weights[2] + weights[3])), offsets[0], zero);
    for index in 0..4 {
        weights[index] = weights[index] * share;
        middle += offsets[index] * weights[index];
        gap += separations[index] * weights[index];
    }
    let (tangent, gap) = (any_tangent(normal), gap.max(zero));
    let (bitangent, mut u, mut v, mut radius) = (normal.cross(tangent), [zero; 4], [zero; 4], zero);
    for index in 0..4 {
        (u[index], v[index]) = ((offsets[index] - middle).dot(tangent), (offsets[index] - middle).dot(bitangent));
        radius += (u[index] * u[index] + v[index] * v[index]).sqrt() * weights[index];
        separations[index] -= gap;
    }

    let ([to_a, place_a], [of_b, place_b]) = (drafts.gather_two(part, 5), drafts.gather_two(part, 7));
    let (to_a, of_b) = (WideQuat::of(to_a), WideQuat::of(of_b));
    let (normal, tangent) = (to_a.rotate(normal), to_a.rotate(tangent));
    let centre = Wide3::of(place_a) + to_a.rotate(Wide3::of(first) + middle) - normal * (gap * 0.5);
    let from_b = centre + normal * gap - (Wide3::of(place_b) + Wide3::of(drafts.gather(part, 9)));
    inherit(part, &Layout { normal, tangent, centre, u, v }, radius, (of_b, Wide3::of(place_b)), contacts);
    contacts.scatter_two(part, quad::NORMAL, [normal.extend(place_a[3]), tangent.extend(place_b[3])]);
    contacts.scatter_two(part, quad::CENTRE_A, [centre.extend(count), of_b.conjugate().rotate(from_b).extend(radius)]);
    contacts.scatter_two(part, quad::NORMAL_B, [of_b.conjugate().rotate(normal).extend(zero), u]);
    contacts.scatter_two(part, quad::V, [v, separations]);
}

/// A unit vector across a unit `normal`, by the method of Duff, Burgess, Christensen, Hery, Kensler, Liani and Villemin.
#[inline(always)]
fn any_tangent<S: Simd>(Wide3 { x, y, z }: Wide3<S>) -> Wide3<S> {
    let sign = z.like(1.0).copysign(z);
    let share = -(sign * x) / (sign + z);
    Wide3::new(x * share + 1.0, y * share, -(sign * x))
}

/// Writes the forces and the hold that a `new` contact takes over from the old, which `contacts` still has.
#[inline(always)]
fn inherit<S: Simd>(
    part: Part<S>,
    new: &Layout<S>,
    radius: Wide<S>,
    (rotation_b, translation_b): (WideQuat<S>, Wide3<S>),
    contacts: &SelectionMut<Contact, InOrder>,
) {
    let ([normal, tangent], zero) = (contacts.gather_two(part, quad::NORMAL), part.splat(0.0));
    let [centre_a, centre_b] = contacts.gather_two(part, quad::CENTRE_A);
    let ([u, v], [old_forces, friction]) =
        (contacts.gather_two(part, quad::U), contacts.gather_two(part, quad::FORCES));
    let (normal, tangent, centre) = (Wide3::of(normal), Wide3::of(tangent), Wide3::of(centre_a));
    let is_alike = normal.dot(new.normal).gt(part.splat(SAME_NORMAL));

    // Each old point hands its force to the nearest new one, so the total is kept however the points change.
    let (old, [mut along, mut across]) = ([centre - new.centre, tangent, normal.cross(tangent)], [[zero; 3]; 2]);
    for (index, way) in old.into_iter().enumerate() {
        (along[index], across[index]) = (way.dot(new.tangent), way.dot(new.normal.cross(new.tangent)));
    }
    let mut forces = [zero; 4];
    for point in 0..4 {
        let old_u = along[0] + along[1] * u[point] + along[2] * v[point];
        let old_v = across[0] + across[1] * u[point] + across[2] * v[point];
        let mut squares = [zero; 4];
        for (index, square) in squares.iter_mut().enumerate() {
            let (du, dv) = (new.u[index] - old_u, new.v[index] - old_v);
            *square = du * du + dv * dv;
        }
        let (least, mut left) =
            (squares[0].min(squares[1]).min(squares[2].min(squares[3])), is_alike.keep(old_forces[point]));
        for (force, square) in forces.iter_mut().zip(squares) {
            let taken = square.le(least).keep(left);
            (*force, left) = (*force + taken, left - taken);
        }
    }
    let ([first, second, twist, _], twists) = (friction, radius.is_positive());
    let friction =
        Wide3::new(along[1] * first + along[2] * second, across[1] * first + across[2] * second, twists.keep(twist));
    let friction = is_alike.keep3(friction).extend(zero);
    contacts.scatter_two(part, quad::FORCES, [forces, friction]);

    let (slip, gap) =
        (contacts.gather(part, quad::SLIP), translation_b + rotation_b.rotate(Wide3::of(centre_b)) - centre);
    let slip = is_alike.keep3(Wide3::of(slip) + gap).extend(is_alike.keep(slip[3]));
    contacts.scatter_two(part, quad::SLIP, [slip, [zero; 4]]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::ManifoldPoint;
    use crate::math::Offset;
    use crate::math::testing::Random;

    const MATERIAL: Material = Material { friction: 0.5, restitution: 0.25 };

    /// Overlapping points round a circle of 0.3 m, in a random plane.
    fn manifold(count: u32, random: &mut Random) -> Manifold {
        let (plane, centre) = (random.rotation(), random.vector(-1.0, 1.0));
        let points = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
            .map(|way| ManifoldPoint { position: centre + plane * way * 0.3, separation: random.between(-0.004, 0.0) });
        Manifold { normal: plane * Vec3::Z, count, points, parts: [0; 2] }
    }

    fn make_over(old: Contact, manifold: &Manifold, frame: &PairFrame, level: SimdLevel) -> Contact {
        let (mut records, mut drafts) = ([Contact::default(), old], Drafts::default());
        let (stored, home) = (AtomicRecords::new(&mut records), Home::Stored(ContactIndex::from_raw(1)));
        drafts.add(Draft::new(manifold, frame, Vec3::ZERO, MATERIAL), home, stored);
        drafts.finish(level, stored, &mut []);
        records[1]
    }

    #[test]
    fn a_contact_has_its_manifolds_points_and_keeps_the_force_on_each() {
        for (seed, level) in (0..24).zip(SimdLevel::ALL.into_iter().cycle()) {
            let (random, count) = (&mut Random(seed), 1 + seed as usize % 4);
            let [collider_a, body_b] =
                [(); 2].map(|()| Offset { translation: random.vector(-1.0, 1.0), rotation: random.rotation() });
            let (frame, mut manifold) = (PairFrame { collider_a, body_b }, manifold(count as u32, random));
            let mut old = make_over(Contact::default(), &manifold, &frame, level);
            assert_eq!((old.count, old.friction, old.restitution, old.forces), (count as f32, 0.5, 0.25, Vec4::ZERO));
            for (index, point) in manifold.points().iter().enumerate() {
                assert!(old.point(index).distance(collider_a.transform_point(point.position)) < 1e-5);
                assert!((old.separations_at(&body_b)[index] - point.separation).abs() < 1e-5);
                old.forces[index] = 1.0 + index as f32;
            }
            manifold.points[..count].reverse();
            let mut forces = make_over(old, &manifold, &frame, level).forces.to_array();
            forces[..count].reverse();
            assert_eq!(forces, old.forces.to_array());
            manifold.normal = -manifold.normal;
            assert_eq!(make_over(old, &manifold, &frame, level).forces, Vec4::ZERO);
        }
    }
}
