//! The gaps of contacts with a plane, whose places are measured from a datum (see `world::datum`).

use crate::jobs::Reader;
use crate::math::lanes::{Row, lanes_of, set_lane};
use crate::simulation::collision::contact::Contact;
use crate::simulation::solver::schedule::Lanes;
use crate::simulation::world::State;

/// From A's centre of a contact to B's, in the world's axes, for each lane whose bit is set.
#[inline(never)]
pub(super) fn gaps_on_planes(bits: u32, lanes: &Lanes, states: Reader<State>, contacts: Reader<Contact>) -> [Row; 3] {
    let mut rows = [Row::default(); 3];
    for lane in lanes_of(bits) {
        let (a, b) = (&states[lanes.bodies[0][lane]], &states[lanes.bodies[1][lane]]);
        let contact = &contacts[lanes.ids[lane]];
        let arm_b = b.rotation * contact.centre_b;
        let datum = a.at_datum(b, contact.centre_a - a.rotation.conjugate() * arm_b);
        let gap = (datum.span_to(b) + arm_b) - a.rotation * contact.centre_a;
        set_lane(&mut rows, lane, gap);
    }
    rows
}
