//! One body, with its colliders.

use crate::api::check::{Choice, within};
use crate::api::shapes::SharedShape;
use crate::api::{BodyDef, BodyKind, Mass, MassDef, TactusBodyDef, TactusMassDef, TactusVec3};
use crate::base::limits::{MAX_INERTIA, MAX_MASS, MAX_OFFSET, MIN_INERTIA};
use crate::base::{BodyIndex, Result};
use crate::exchange::{Activity, BodyProspect, BodyResumption, BodyState};
use crate::saved::world::{FARTHEST, Fields, SavedBody, SavedStart, about, capped, require, take_pose};
use crate::scene::store::Store;
use crate::scene::store::records::{Drive, MassSource, pose_of};
use glam::Vec3;

/// m/s and rad/s. A posed body can cross the world in the shortest step, and keeps that speed if it is let go.
const FASTEST: f64 = 1e16;

/// Radians. Less is not worth its bytes, and contacts never give by more.
const LEANS: [f32; 2] = [1e-6, 0.1];

impl Store {
    /// `def` is the one that the host reads, and `place_of` gives a shape's place in the table.
    pub fn describe_body(
        &self,
        body: BodyIndex,
        def: &BodyDef,
        place_of: &mut impl FnMut(&SharedShape) -> u32,
    ) -> SavedBody {
        let (record, joints) = (&self.bodies[body], self.joints_of(body));
        let mass_def = match &record.mass_source {
            MassSource::Given(mass) => Some(Box::new(Fields::of(TactusMassDef::from(**mass)))),
            _ => None,
        };
        SavedBody {
            id: self.body_id(body),
            def: Fields::of(def.into()),
            mass_def,
            activity: Some(self.activity(body)).filter(|&own| own != Activity::Inert).map_or(0, Choice::number),
            is_velocity_driven: record.drive == Drive::Velocity,
            is_new: record.drive != Drive::Static && !self.history.has_moved(body),
            is_put_to_sleep: false,
            lean: Vec3::ZERO,
            next: None,
            colliders: self.colliders_of(body).map(|collider| self.describe_collider(collider, place_of)).collect(),
            joints: joints.iter().filter(|_| !joints.is_sorted()).map(|&joint| self.joint_id(joint)).collect(),
        }
    }

    /// Adds to a body's description what the writes that wait will make of it.
    pub(in crate::scene) fn describe_start(&self, body: BodyIndex, next: &BodyProspect, saved: &mut SavedBody) {
        let (BodyState { linear_velocity, angular_velocity, .. }, activity) = (next.state, next.activity.number());
        if self.drive(body) != Drive::Static && (next.state, next.activity) != (self.state(body), self.activity(body)) {
            let transform = pose_of(&next.state);
            saved.next = Some(Box::new(SavedStart { transform, linear_velocity, angular_velocity, activity }));
        }
        if self.drive(body) == Drive::Dynamic {
            saved.is_put_to_sleep = next.is_put_to_sleep;
            saved.lean = if next.lean.length() > LEANS[0] { next.lean } else { Vec3::ZERO };
        }
    }

    /// Makes the body again under its id, awake and not attached. `shapes` is the table.
    pub fn rebuild_body(&mut self, saved: &SavedBody, shapes: &[SharedShape]) -> Result<BodyIndex> {
        about("body", saved.id, || {
            let def = checked(saved.def.raw)?;
            let drive = match def.kind {
                BodyKind::Static => Drive::Static,
                BodyKind::Kinematic if saved.is_velocity_driven => Drive::Velocity,
                BodyKind::Kinematic => Drive::Host,
                BodyKind::Dynamic => Drive::Dynamic,
            };
            let mut start = def.clone();
            if let Some(next) = saved.next.as_ref().filter(|_| drive != Drive::Static) {
                start.transform = if drive.is_posed() { next.transform } else { def.transform };
                [start.linear_velocity, start.angular_velocity] =
                    [next.linear_velocity, next.angular_velocity].map(|velocity| capped(velocity, FASTEST));
            }
            self.bodies.claim(saved.id)?;
            let body = self.add_body(&start, drive)?;
            let state = self.history.keep(body);
            (state.linear_velocity, state.angular_velocity) = (def.linear_velocity, def.angular_velocity);
            if drive.is_posed() {
                self.hold_pose(body, def.transform);
            }
            saved.colliders.iter().try_for_each(|collider| self.rebuild_collider(body, collider, shapes))?;
            if let Some(mass) = &saved.mass_def {
                self.set_mass(body, checked_mass(mass.raw)?);
            }
            self.send_mass_if_stale(body);
            if !saved.is_new && drive != Drive::Static {
                self.history.mark_moved(body);
            }
            Ok(body)
        })
    }

    /// Gives a body that was just rebuilt its activity, and returns what the simulation must be told, if it can move.
    pub(in crate::scene) fn resume_body(
        &mut self,
        body: BodyIndex,
        saved: &SavedBody,
    ) -> Result<Option<BodyResumption>> {
        let number = |number| about("body", saved.id, || Activity::from_number(number, "activity"));
        let known_activity =
            Some(number(saved.activity)?).filter(|&own| own != Activity::Inert).unwrap_or(Activity::Awake);
        let activity = saved.next.as_ref().map_or(Ok(known_activity), |next| number(next.activity))?;
        if self.activity(body) == Activity::Inert {
            return Ok(None);
        }
        let record = &mut self.bodies[body];
        (record.activity, record.written_activity) = (known_activity, known_activity);
        let (has_moved, is_put_to_sleep) = (!saved.is_new, saved.is_put_to_sleep);
        Ok(Some(BodyResumption {
            body,
            activity,
            known_activity,
            has_moved,
            lean: capped(saved.lean, LEANS[1].into()),
            is_put_to_sleep,
        }))
    }
}

/// Steps take a pose and a velocity past what a host may give, and a split does so with a mass.
fn checked(mut raw: TactusBodyDef) -> Result<BodyDef> {
    let transform = take_pose(&mut raw.transform)?;
    let linear_velocity = std::mem::take(&mut raw.linear_velocity).checked(FASTEST, "def.linear_velocity")?;
    let angular_velocity = std::mem::take(&mut raw.angular_velocity).checked(FASTEST, "def.angular_velocity")?;
    let mass = Some(within(std::mem::take(&mut raw.mass), 0.0, MAX_MASS, "def.mass")?).filter(|&mass| mass > 0.0);
    let def = BodyDef { transform, linear_velocity, angular_velocity, mass, ..raw.checked("def")? };
    def.check_velocity("def").map(|()| def)
}

/// The tensor of a thin piece may miss by its rounding what a host's must meet, so the checks are made on a fuller one.
fn checked_mass(raw: TactusMassDef) -> Result<Mass> {
    const ROUNDING: f32 = 1e-4;
    let (center, inertia) = (raw.center.checked(FARTHEST, "mass_def.center")?, raw.inertia.unchecked());
    let (largest, [least, most]) = (inertia.max_element(), [MIN_INERTIA, MAX_INERTIA].map(|limit| limit as f32));
    let is_sized = inertia.is_finite() && (0.5 * least..=2.0 * most).contains(&largest);
    require(is_sized && inertia.min_element() >= -ROUNDING * largest, "`mass_def.inertia` is out of range")?;
    let fuller = (inertia + ROUNDING * largest).clamp(Vec3::splat(least), Vec3::splat(most));
    let center_in_range = TactusVec3::from(capped(center, MAX_OFFSET));
    let probe = TactusMassDef { center: center_in_range, inertia: fuller.into(), ..raw }.checked("mass_def")?;
    Mass::try_from(probe.clone())?;
    Ok(MassDef { center, inertia, ..probe }.unchecked())
}
