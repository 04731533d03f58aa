//! The contacts of a shape with a plane, which all have the plane's normal.

use super::contact::ShapeContact;
use crate::base::memory;
use crate::geometry::frame::Frame;
use crate::geometry::narrow::manifold::{Points, reduce};
use crate::geometry::narrow::solids::Solids;
use crate::geometry::shape::Shape;
use crate::math::{Offset, Real, Vec3A};
use glam::Vec3;

/// Fills `contacts`, which is empty, for two shapes of which one is a plane.
pub(super) fn find_on_plane(
    [a, b]: [&Shape; 2],
    b_in_a: &Offset,
    margin: f32,
    solids: &mut Solids,
    contacts: &mut Vec<ShapeContact>,
) {
    let frame = Frame::new(b_in_a);
    if a.is_plane() && b.is_plane() {
        // They have no deepest point, so B's origin stands for it.
        let (point, separation) = (b_in_a.translation.with_y(0.0), b_in_a.translation.y.fmin(0.0));
        let contact = ShapeContact { point, normal: Vec3::Y, separation, parts: [0; 2] };
        return contacts.extend(a.overlaps(b, b_in_a).then_some(contact));
    } else if a.is_plane() {
        return find_over(b, &frame, margin, solids, contacts);
    }
    find_over(a, &frame.inverse(), margin, solids, contacts);
    for contact in contacts {
        contact.point = frame.to_outer(contact.point.with_y(contact.separation).into()).into();
        contact.normal = (-frame.rotation.y_axis).into();
        contact.parts.reverse();
    }
}

/// With the plane as A, and `frame` placing the shape over it.
fn find_over(shape: &Shape, frame: &Frame, margin: f32, solids: &mut Solids, contacts: &mut Vec<ShapeContact>) {
    let mut kept = Points::new();
    shape.for_each_part_under(frame, margin, &mut |part, piece| {
        _ = solids.over_plane(piece, frame, margin);
        for point in &solids.points {
            if kept.is_full() {
                reduce(&mut kept, Vec3A::Y);
            }
            kept.push(point.with_y(0.0));
            let (point, separation) = (point.truncate().with_y(0.0), point.w);
            memory::push(contacts, ShapeContact { point, normal: Vec3::Y, separation, parts: [0, part] });
        }
    });
    reduce(&mut kept, Vec3A::Y);
    let found = contacts.len();
    memory::make_room(contacts, kept.len());
    for point in kept {
        let here = contacts[..found].iter().filter(|contact| contact.point == point.truncate());
        let deepest = here.min_by(|a, b| a.separation.total_cmp(&b.separation));
        contacts.extend(deepest.map(|&contact| ShapeContact { separation: point.w, ..contact }));
    }
    contacts.drain(..found);
}
