//! What a character forgets when it is seated, where it has room to get out, and how it then sets off.

use super::Characters;
use super::character::upright;
use super::flight::Flight;
use super::mover::{Mover, Obstacle, SKIN};
use super::steering::Steering;
use super::support::wake_support;
use super::view::{Sight, View};
use crate::base::limits::MAX_COORDINATE;
use crate::base::{BodyIndex, Result};
use crate::math::Offset;
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Store};
use glam::Vec3;

impl Characters {
    pub fn seat(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        body: BodyIndex,
        carrier: BodyIndex,
        offset: Offset,
    ) -> Result<()> {
        let (character, was_on_foot) = (&mut self.records[body], store.is_on_foot(body));
        kinematics.seat(store, body, carrier, offset)?;
        if was_on_foot {
            wake_support(store, character);
        }
        (character.displacement, character.turn_to, character.steering) = (Vec3::ZERO, None, None);
        (character.is_crushed, character.is_jostled) = (false, false);
        character.hits.clear();
        Ok(())
    }

    /// The offset on its carrier at which a seated character stands when it is let out at `wanted`, if it has room there.
    /// Chains must be placed.
    pub(in crate::scene) fn find_exit(&mut self, sight: Sight, body: BodyIndex, wanted: Offset) -> Option<Offset> {
        let (store, character, (carrier, seat)) = (sight.store, &self.records[body], sight.store.attachment(body)?);
        let (settings, others, span) =
            (character.settings, (&self.traffic, &self.pressure), self.timing.of(character).0);
        let view = View::from_place(sight, others, character, Some((carrier, wanted)), span, false);
        // Both in the mover's frame.
        let sitting = (view.way.to * seat).transform_point(character.local_up * (0.5 * settings.height));
        let (sitting, standing) = (view.frame.local_point(sitting), Vec3::Y * (0.5 * settings.height));
        view.survey_if(&settings, sitting.distance(standing), &mut self.surroundings, |other| {
            !view.is_light(other, &settings)
        });
        let mut mover = Mover::new(settings, &character.capsule, &mut self.surroundings, Vec3::Y * SKIN);
        let (is_clear, rise) = (mover.has_room(), mover.tip.y - SKIN);
        let is_wall = |obstacle: &Obstacle| {
            let other = store.collider_body(obstacle.collider);
            store.drive(other) != Drive::Dynamic
                && !store.is_character(other)
                && store.root_of(other) != store.root_of(body)
        };
        let is_barred = self.surroundings.is_barred(sitting, standing + Vec3::Y * rise - sitting, is_wall);
        self.surroundings.clear();

        let is_in_world = view.frame.position.abs().max_element() <= MAX_COORDINATE;
        let turn = store.pose(carrier).rotation;
        let exit = Offset {
            translation: wanted.translation + turn.conjugate() * (settings.up * rise),
            rotation: (turn.conjugate() * upright(turn * wanted.rotation, character.local_up, settings.up)).normalize(),
        };
        (is_clear && rise <= settings.step_height + SKIN && !is_barred && is_in_world).then_some(exit)
    }

    /// It is in the middle of a jump from its carrier, which had `velocity`. Being steered keeps it flying until the host
    /// takes over, and it keeps the time of whoever last moved it.
    pub(super) fn leave_seat(&mut self, store: &Store, body: BodyIndex, velocity: Vec3) {
        let character = &mut self.records[body];
        (character.is_new, character.last_ground_velocity) = (false, velocity);
        character.flight = Flight::from(store.attachment(body).map_or(Vec3::ZERO, |(_, offset)| offset.translation));
        character.steering = Some(Steering::default());
        if !character.is_hook_driven && !character.is_frame_driven {
            character.note_request(store);
        }
        for set in [&mut self.riders, &mut self.under_way, &mut self.unresolved] {
            set.insert(body);
        }
    }
}
