//! Brings bodies to one instant, so that they can be compared.
//!
//! A body that the host poses is known at the present, and one that the steps move at the last completed step. A
//! kinematic one of those is carried on at its velocity. A dynamic one may hit something, so it is taken as it was
//! completed, but in the frame of its carrier. See docs/kinematic-phase.md, "One model of time".

use super::cargo::{Cargo, MAX_NESTING};
use super::kinematics::Kinematics;
use super::side_table::SideTable;
use super::store::{Drive, Store};
use crate::base::{BodyIndex, Now, to_seconds};
use crate::exchange::Activity;
use crate::math::{Offset, Pose, Real};
use glam::{DVec3, Vec3};

/// Seconds. Velocity says little about a later time, so nothing is carried on for longer.
const MAX_LEAD: f64 = 0.25;
/// m/s. Faster than a character runs.
const SPRINT: f32 = 10.0;

/// An instant, and the one at which the last kinematic phase looked.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    /// Seconds from the last completed step.
    pub lead: f32,
    /// Seconds since that phase.
    pub elapsed: f32,
    /// It is the present, and not the time of the steps.
    pub is_present: bool,
}

impl Span {
    pub fn present(before: Now, now: Now) -> Self {
        let lead = to_seconds(now.present - now.completed).clamp(-MAX_LEAD, MAX_LEAD);
        let elapsed = to_seconds(now.present - before.present).clamp(-MAX_LEAD, MAX_LEAD);
        Self { lead: lead as f32, elapsed: elapsed as f32, is_present: true }
    }

    pub fn completed(before: Now, now: Now) -> Self {
        Self { lead: 0.0, elapsed: to_seconds(now.completed - before.completed) as f32, is_present: false }
    }
}

/// Which dynamic bodies are taken to move within their carrier's frame.
#[derive(Clone, Copy)]
pub(super) enum Coasting {
    All,
    /// These two, and any of at least this mass that is too fast to be followed on foot. To follow a body that is only
    /// expected to move on would be to bulldoze it.
    Only([BodyIndex; 2], f32),
}

/// A body's pose in the last kinematic phase, and in this one.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: Pose,
    pub to: Pose,
}

impl Way {
    pub fn still(pose: Pose) -> Self {
        Self { from: pose, to: pose }
    }

    /// How far the body's point that is now at `point` has come.
    pub fn travel_of(&self, point: DVec3) -> Vec3 {
        let place = Pose { position: point, ..Pose::IDENTITY };
        (point - place.carried(&self.to, &self.from).position).as_vec3()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub store: &'a Store,
    pub kinematics: &'a Kinematics,
    pub cargo: &'a Cargo,
    pub span: Span,
    pub coasting: Coasting,
    /// Where the last phase saw the kinematic bodies that the steps move, if that is kept.
    pub sightings: Option<&'a SideTable<Pose>>,
}

impl Moment<'_> {
    pub fn way(&self, body: BodyIndex) -> Way {
        self.way_within(body, MAX_NESTING)
    }

    /// From where the completed steps have the point of `leader` that is at `point`, to there.
    pub fn lag(&self, leader: BodyIndex, point: DVec3) -> Vec3 {
        Way { from: self.store.completed_pose(leader), to: self.way(leader).to }.travel_of(point)
    }

    fn way_within(&self, body: BodyIndex, nesting: u32) -> Way {
        let (mut root, mut then, mut now) = (body, Offset::IDENTITY, Offset::IDENTITY);
        while let Some((parent, offset)) = self.store.attachment(root) {
            (then, now) = (self.kinematics.slid_from(root).unwrap_or(offset) * then, offset * now);
            root = parent;
        }
        let way @ Way { from, to } = self.way_of_root(root, nesting);
        if root == body {
            return way;
        }
        let pose = if to == self.store.pose(root) { self.store.pose(body) } else { to * now };
        Way { from: if (from, then) == (to, now) { pose } else { from * then }, to: pose }
    }

    fn way_of_root(&self, body: BodyIndex, nesting: u32) -> Way {
        let (store, drive) = (self.store, self.store.drive(body));
        let is_stepped = || self.span.is_present && self.kinematics.is_hook_moved(body) && !store.is_character(body);
        match (drive, self.cargo.ride(body).filter(|_| nesting > 0)) {
            (Drive::Static | Drive::Attached, _) => Way::still(store.pose(body)),
            (Drive::Host, _) if !is_stepped() => {
                let to = store.pose(body);
                Way { from: self.kinematics.swept_from(store, body).unwrap_or(to), to }
            }
            (_, Some(ride)) => {
                let frame = self.way_within(ride.carrier, nesting - 1);
                if let Some(berth) = ride.berth {
                    return Way { from: frame.from * berth.offset, to: frame.to * berth.offset };
                }
                let [own, deck] = [body, ride.carrier].map(|each| self.coast(each, self.is_coasting(body)));
                Way { from: own.from.carried(&deck.from, &frame.from), to: own.to.carried(&deck.to, &frame.to) }
            }
            (Drive::Dynamic, None) => self.coast(body, self.is_coasting(body)),
            (Drive::Host | Drive::Velocity, None) => {
                let way = self.coast(body, true);
                let seen = self.sightings.map(|seen| seen.get(body).copied().unwrap_or(store.completed_pose(body)));
                Way { from: seen.unwrap_or(way.from), ..way }
            }
        }
    }

    pub fn is_coasting(&self, body: BodyIndex) -> bool {
        match self.coasting {
            Coasting::All => true,
            Coasting::Only(bodies, mass) => {
                let is_fast = || self.store.history().state(body).linear_velocity.length() > SPRINT;
                bodies.contains(&body)
                    || is_fast() && self.cargo.ride(body).is_none() && self.store.balance(body).mass >= mass
            }
        }
    }

    /// By the velocity of the last step.
    fn coast(&self, body: BodyIndex, moves: bool) -> Way {
        let (store, progress) = (self.store, self.store.progress());
        if !moves || store.activity(body) != Activity::Awake {
            return Way::still(store.completed_pose(body));
        }
        // One that was placed since the running steps started sets out when they end.
        let is_waiting = store.history().is_placed(body) && store.is_displaced_after(body, progress.next_step() - 1);
        let lead = if is_waiting { (self.span.lead - progress.running_seconds()).fmax(0.0) } else { self.span.lead };
        Way { from: store.coasted_pose(body, lead - self.span.elapsed), to: store.coasted_pose(body, lead) }
    }
}
