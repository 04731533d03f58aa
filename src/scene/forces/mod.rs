//! Forces, which the host gives for a frame and the simulation needs for a step.
//!
//! Each is stamped with its frame's interval, and shared among the steps that overlap that. So a force gives the same
//! impulse at any frame rate.

mod saving;

use super::store::{Drive, Load, Store};
use crate::base::{BodyIndex, Id, Image, Interval, Result};
use crate::exchange::Force;
use glam::{DVec3, Vec3};
use std::collections::VecDeque;

#[derive(Clone, Copy, Image)]
struct Push {
    body: Id,
    force: Vec3,
    torque: Vec3,
}

impl Push {
    fn is_outside(&self, store: &Store) -> bool {
        store.find_body(self.body).is_some_and(|body| store.is_outside(body))
    }
}

/// What one push gives to one step.
#[derive(Clone, Copy, Image)]
struct Share {
    body: BodyIndex,
    order: usize,
    force: DVec3,
    torque: DVec3,
}

#[derive(Clone, Default, Image)]
pub(crate) struct Forces {
    /// Given in the frame that is still open.
    unstamped: Vec<Push>,
    /// In order of time, each with its frame.
    stamped: VecDeque<(Interval, Push)>,
    /// Given by hooks, for the next step alone.
    from_hooks: Vec<Push>,
    shares: Vec<Share>,
}

impl Forces {
    pub(super) fn stamp(&mut self, frame: Interval) {
        if frame.length() > 0 {
            self.stamped.extend(self.unstamped.iter().map(|&push| (frame, push)));
        }
        self.unstamped.clear();
    }

    pub fn apply(&mut self, store: &Store, body: BodyIndex, load: &Load) -> Result<()> {
        let (force, torque) = store.about_centre(body, load)?;
        if force != Vec3::ZERO || torque != Vec3::ZERO {
            let pushes = if store.is_in_hook() { &mut self.from_hooks } else { &mut self.unstamped };
            pushes.push(Push { body: store.body_id(body), force, torque });
        }
        Ok(())
    }

    /// Before a restore: those of the open frame that are for bodies outside rollback.
    pub(super) fn keep_outside(&self, store: &Store) -> Self {
        let unstamped = self.unstamped.iter().filter(|push| push.is_outside(store)).copied().collect();
        Self { unstamped, ..Self::default() }
    }

    /// After it. Those bodies have had the snapshot's forces.
    pub(super) fn resume_outside(&mut self, store: &Store, kept: Self) {
        self.stamped.retain(|(_, push)| !push.is_outside(store));
        self.unstamped.retain(|push| !push.is_outside(store));
        self.unstamped.extend(kept.unstamped);
    }

    /// Sends each body's mean force over `step`. Forces from before it, in time that was dropped, are discarded.
    pub(super) fn send(&mut self, store: &mut Store, step: Interval) {
        let Self { stamped, from_hooks, shares, .. } = self;
        let from_frames = stamped.iter().take_while(|(frame, _)| frame.start < step.end);
        let from_frames = from_frames.map(|(frame, push)| (frame.overlap(&step) as f64 / step.length() as f64, *push));
        for (part, push) in from_frames.chain(from_hooks.drain(..).map(|push| (1.0, push))) {
            let body = store.find_body(push.body).filter(|&body| store.drive(body) == Drive::Dynamic);
            if let Some(body) = body.filter(|_| part > 0.0) {
                let (force, torque) = (push.force.as_dvec3() * part, push.torque.as_dvec3() * part);
                shares.push(Share { body, order: shares.len(), force, torque });
            }
        }
        while stamped.front().is_some_and(|(frame, _)| frame.end <= step.end) {
            stamped.pop_front();
        }
        // Summed in `f64`, a steady force has the same bits however the frames cut it up.
        shares.sort_unstable_by_key(|share| (share.body, share.order));
        for shares in shares.chunk_by(|a, b| a.body == b.body) {
            store.send_force(Force {
                body: shares[0].body,
                force: shares.iter().map(|share| share.force).sum::<DVec3>().as_vec3(),
                torque: shares.iter().map(|share| share.torque).sum::<DVec3>().as_vec3(),
                wakes: true,
                top_speed: None,
            });
        }
        shares.clear();
    }
}
