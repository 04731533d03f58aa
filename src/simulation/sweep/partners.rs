//! Keeps joints closed when a sweep stops one of their bodies.

use super::{Fast, Passage, Sweeps};
use crate::math::{Pose, SLOP};
use crate::simulation::Simulation;
use crate::simulation::joints::{Joint, Needs};

impl Simulation {
    /// Takes what is pinned to a stopped body back along its own way, as far as closes the joint, and so on outward.
    /// The earliest stop goes first, and no body is moved twice.
    pub(super) fn hold_back_partners(&mut self, sweeps: &mut Sweeps) {
        if sweeps.stopped.is_empty() {
            return;
        }
        let Sweeps { fast, stopped, leaders, .. } = sweeps;
        fast.sort_unstable_by_key(|fast| fast.body);
        stopped.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let unsettled = |fast: &[Fast], body: u32| {
            fast.binary_search_by_key(&body, |fast| fast.body).ok().filter(|&place| !fast[place].is_settled)
        };
        for &(_, body) in stopped.iter() {
            unsettled(fast, body).into_iter().for_each(|place| fast[place].is_stopped = true);
        }
        for (_, body) in stopped.drain(..) {
            if let Some(place) = unsettled(fast, body) {
                fast[place].is_settled = true;
                leaders.push(body);
            }
            while let Some(leader) = leaders.pop() {
                self.for_each_joint(leader, |this, id| {
                    let joint = &this.joints.list[id as usize];
                    let other = joint.bodies[1 - joint.side_of(leader)];
                    if let Some(place) = unsettled(fast, other)
                        && let Some(pose) = this.pose_that_closes(joint, &fast[place])
                    {
                        this.cut_short(&fast[place], pose);
                        fast[place].is_settled = true;
                        leaders.push(other);
                    }
                });
            }
        }
    }

    /// The pose on or beside a body's way at which a joint that pins it is most nearly closed, if it is open.
    fn pose_that_closes(&self, joint: &Joint, fast: &Fast) -> Option<Pose> {
        /// Metres.
        const CLOSED: f32 = 0.4 * SLOP;
        /// How far a body that met nothing may leave its way, as a share of its thickness: too little to pass a surface.
        const LEEWAY: f32 = 0.2;
        let is_pinned = joint.needs.locks & Needs::BALL.locks == Needs::BALL.locks && !joint.settings.is_radial;
        if !(joint.is_enabled && is_pinned && self.bodies[fast.body as usize].is_dynamic()) {
            return None;
        }
        let (side, state) = (joint.side_of(fast.body), &self.states[fast.body as usize]);
        let anchors = [0, 1].map(|at| self.states[joint.bodies[at] as usize].pose().transform_point(joint.origins[at]));
        let way_back = (fast.start.transform_point(joint.origins[side]) - anchors[side]).as_vec3();
        let gap = (anchors[1 - side] - anchors[side]).as_vec3();
        (gap.length() > CLOSED).then(|| {
            let share = (gap.dot(way_back) / way_back.length_squared().max(CLOSED * CLOSED)).clamp(0.0, 1.0);
            let passage = Passage::new([fast.start, state.pose()], state.local_centre, [fast.start; 2]);
            let pose = fast.start * passage.at(1.0 - share);
            let pose = Pose { rotation: pose.rotation.normalize(), ..pose };
            let room = if fast.is_stopped { 0.0 } else { LEEWAY * self.bodies[fast.body as usize].thickness };
            let rest = (anchors[1 - side] - pose.transform_point(joint.origins[side])).as_vec3();
            Pose { position: pose.position + rest.clamp_length_max(room).as_dvec3(), ..pose }
        })
    }
}
