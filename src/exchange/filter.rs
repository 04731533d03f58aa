//! The pair filter: the one rule for which two things may meet. Steps, cloth, sensors and characters all ask it.

use crate::base::{BodyIndex, TypedIndex};

/// What the host has said about whom a collider or a cloth meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layers {
    pub layers: u32,
    pub mask: u32,
    pub group: u32,
}

/// One side of a pair: a collider or a cloth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub layers: Layers,
    pub is_sensor: bool,
    /// `NONE` for a cloth.
    pub body: BodyIndex,
}

/// How two candidates meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    /// Both are solid, and push each other.
    Contact,
    /// One is a sensor, and reports the other.
    Overlap,
}

/// What the filter must know about bodies. Each half answers from its own data.
pub(crate) trait Relations {
    /// The body that `body` is attached to.
    fn holder(&self, body: BodyIndex) -> Option<BodyIndex>;

    /// Whether a body that has a holder is a character that sits in it.
    fn is_seated(&self, body: BodyIndex) -> bool;

    /// Whether a joint turns off the contacts between the two.
    fn are_jointed_without_contact(&self, bodies: [BodyIndex; 2]) -> bool;

    /// Whether the two have any `Exemption`.
    fn are_exempt(&self, bodies: [BodyIndex; 2]) -> bool;
}

/// Whether the two may meet, and how. Which part of the engine then handles the pair is for the caller to decide.
#[inline]
pub(crate) fn meeting(a: Candidate, b: Candidate, relations: &impl Relations) -> Option<Meeting> {
    let (first, second) = (a.layers, b.layers);
    let layers_meet = first.layers & second.mask != 0 && second.layers & first.mask != 0;
    if !layers_meet || first.group != 0 && first.group == second.group || a.is_sensor && b.is_sensor {
        return None;
    }
    let meeting = if a.is_sensor || b.is_sensor { Meeting::Overlap } else { Meeting::Contact };
    let (Some(a), Some(b)) = (a.body.some(), b.body.some()) else { return Some(meeting) };
    let is_jointed = meeting == Meeting::Contact && relations.are_jointed_without_contact([a, b]);
    (!is_jointed && !relations.are_exempt([a, b]) && !are_kept_apart([a, b], meeting, relations)).then_some(meeting)
}

/// Whether either body is the other, or holds it. Both chains are climbed at once, so near links of a long one cost little.
///
/// A seated character and what it holds have no contacts at all, since they would bring an infinite mass to them. They
/// are no part of what it sits in, so the sensors of that see them.
#[inline]
fn are_kept_apart([a, b]: [BodyIndex; 2], meeting: Meeting, relations: &impl Relations) -> bool {
    let mut above = [Some(a), Some(b)];
    while above != [None; 2] {
        if above[0] == Some(b) || above[1] == Some(a) {
            return true;
        }
        for link in &mut above {
            let Some(body) = *link else { continue };
            *link = relations.holder(body);
            if link.take_if(|_| relations.is_seated(body)).is_some() && meeting == Meeting::Contact {
                return true;
            }
        }
    }
    false
}
