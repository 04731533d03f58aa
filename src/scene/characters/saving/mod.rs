//! Describes characters for saving, and makes them again of the bodies that are there.

mod pushes;
mod slides;

use super::Characters;
use super::character::{Character, CharacterHit, Footing, capsule_shape};
use super::flight::Flight;
use super::mover::MAX_TOUCHES;
use super::steering::Steering;
use super::view::Sight;
use crate::api::{CharacterDef, CharacterSettings};
use crate::base::limits::{MAX_CHARACTER_SIZE, MAX_COORDINATE, MAX_SPEED};
use crate::base::{BodyIndex, Result, Ticks};
use crate::exchange::Progress;
use crate::math::Real;
use crate::saved::world::{Fields, SavedCharacter, SavedHit, SavedSteering, SavedWorld, about, capped, require};
use crate::scene::kinematics::Kinematics;
use crate::scene::store::{Drive, Party, Store};
use glam::{DVec3, Vec3};

/// m/s. Falls and explosions add up to more than a host may ask for.
const FASTEST: f64 = 1e3 * MAX_SPEED;

impl Characters {
    /// `epoch` is the fed time at which the next step starts.
    pub(in crate::scene) fn describe(&self, sight: Sight, progress: &Progress, epoch: Ticks, world: &mut SavedWorld) {
        let (store, disturbed, mut bodies) = (sight.store, self.disturbed(sight), self.all.clone());
        bodies.sort_unstable();
        let describe =
            |body| SavedCharacter { is_settled: !disturbed.contains(body), ..self.describe_one(store, progress, body) };
        world.characters = bodies.into_iter().map(describe).collect();
        world.pushes = self.loads.describe(store, epoch);
    }

    fn describe_one(&self, store: &Store, progress: &Progress, body: BodyIndex) -> SavedCharacter {
        let own = &self.records[body];
        let ground = match own.footing {
            Footing::Air => None,
            Footing::Ground(hit) | Footing::Steep(hit) => Some(Box::new(hit.describe())),
        };
        let steering = |Steering { velocity, jump, climb, drift }| SavedSteering {
            velocity,
            jump_speed: jump,
            climb_speed: climb,
            drift,
        };
        SavedCharacter {
            body: store.body_id(body),
            local_up: own.local_up,
            def: Fields::of((&CharacterDef { position: DVec3::ZERO, user_data: 0, ..self.def(store, body) }).into()),
            is_seated: store.is_seated(body),
            is_settled: false,
            foot_gap: own.reach_of_feet,
            displacement: own.displacement,
            turn_to: own.turn_to,
            steering: own.steering.map(steering),
            is_hook_driven: own.is_hook_driven,
            is_frame_driven: own.is_frame_driven,
            is_placed: own.placed_at.is_some(),
            is_new: own.is_new,
            is_set_down: own.is_set_down,
            is_crushed: own.is_crushed,
            is_squeezed: own.is_squeezed,
            ground,
            is_ground_steep: matches!(own.footing, Footing::Steep(_)),
            foothold: own.foothold,
            ground_velocity: own.last_ground_velocity,
            takeoff: own.flight.start,
            carried_by: own.flight.owed,
            is_leaving: own.flight.is_leaving,
            slide: own.slide.map(|slide| Box::new(slide.describe(store))),
            next_slide: progress.slides.get(&body).map(|slide| Box::new(slides::describe_next(store, slide))),
            hits: own.hits.iter().map(CharacterHit::describe).collect(),
        }
    }

    pub(in crate::scene) fn rebuild(
        &mut self,
        store: &mut Store,
        kinematics: &Kinematics,
        (epoch, world): (Ticks, &SavedWorld),
        progress: &mut Progress,
    ) -> Result<()> {
        for saved in &world.characters {
            about("character", saved.body, || {
                let body = self.rebuild_one(store, saved)?;
                if saved.is_placed {
                    self.records[body].placed_at = Some(kinematics.serial());
                    self.placed.push(body);
                }
                for set in [&mut self.riders, &mut self.under_way, &mut self.weighing] {
                    set.insert(body);
                }
                progress
                    .slides
                    .extend(saved.next_slide.as_ref().map(|slide| (body, slides::rebuild_next(store, slide))));
                Ok(())
            })?;
        }
        self.loads.rebuild(store, epoch, &world.pushes)
    }

    /// Forgets that the whole world was just made: a look at one that is settled could move it by enough to wake sleepers.
    pub(in crate::scene) fn finish_rebuilding(&mut self, saved: &[SavedCharacter]) {
        self.changed.clear();
        self.unresolved.clear();
        for (&body, saved) in self.all.iter().zip(saved) {
            if !saved.is_settled || saved.is_placed || saved.displacement != Vec3::ZERO || saved.turn_to.is_some() {
                self.unresolved.insert(body);
            }
        }
    }

    fn rebuild_one(&mut self, store: &mut Store, saved: &SavedCharacter) -> Result<BodyIndex> {
        let body = store.body_index(saved.body, "body")?;
        let has_capsule = store.colliders_of(body).next().is_some();
        require(store.drive(body) == Drive::Host && has_capsule, "its body is not posed, or has no collider")?;
        require(!store.is_outside(body), "its body is outside rollback")?;
        require(!store.is_character(body), "it is there twice")?;
        let character = checked(store, body, self.all.len(), saved)?;
        store.make_character(body, character.build());
        if saved.is_seated {
            store.set_seated(body, true);
        }
        self.records.insert(body, character);
        self.all.push(body);
        if let Some(hit) = saved.ground.as_deref().map(CharacterHit::rebuild) {
            let (collider, is_steep) = (store.collider_index(hit.party.collider, "ground").ok(), saved.is_ground_steep);
            let footing = if is_steep { Footing::Steep(hit) } else { Footing::Ground(hit) };
            self.set_footing(body, footing, collider.filter(|_| !is_steep));
        }
        Ok(body)
    }
}

/// In the air, and not just placed.
fn checked(store: &Store, body: BodyIndex, place: usize, saved: &SavedCharacter) -> Result<Character> {
    let given = saved.def.raw.checked("def")?.settings;
    require(given.up.is_normalized() && saved.local_up.is_normalized(), "an up direction is not of length 1")?;
    require(saved.hits.len() <= MAX_TOUCHES, "it has too many `hits`")?;
    let settings = CharacterSettings { up: given.up, ..given.normalised(Vec3::ZERO)? };
    let [displacement, foothold, start, owed] = [saved.displacement, saved.foothold, saved.takeoff, saved.carried_by]
        .map(|way| capped(way, 4.0 * MAX_COORDINATE));
    let steering = |&SavedSteering { velocity, jump_speed, climb_speed, drift }: &SavedSteering| {
        let [jump, climb] = [jump_speed, climb_speed].map(|speed| speed.clamp(-FASTEST as f32, FASTEST as f32));
        Steering { velocity: capped(velocity, MAX_SPEED), jump: jump.fmax(0.0), climb, drift: capped(drift, FASTEST) }
    };
    Ok(Character {
        local_up: saved.local_up,
        reach_of_feet: saved.foot_gap.clamp(-MAX_CHARACTER_SIZE as f32, MAX_CHARACTER_SIZE as f32),
        displacement,
        turn_to: saved.turn_to,
        is_new: saved.is_new,
        is_set_down: saved.is_set_down,
        flight: Flight { owed, is_leaving: saved.is_leaving, start },
        steering: saved.steering.as_ref().map(steering),
        slide: saved.slide.as_ref().map(|slide| slides::rebuild(store, slide)),
        is_squeezed: saved.is_squeezed,
        foothold,
        is_hook_driven: saved.is_hook_driven,
        is_frame_driven: saved.is_frame_driven,
        last_ground_velocity: capped(saved.ground_velocity, FASTEST * FASTEST),
        is_crushed: saved.is_crushed,
        hits: saved.hits.iter().map(CharacterHit::rebuild).collect(),
        ..Character::new(body, place, settings, capsule_shape(&settings)?)
    })
}

impl CharacterHit {
    fn describe(&self) -> SavedHit {
        let Self { party: Party { body, collider, user_data, .. }, point, normal, part, material } = *self;
        SavedHit { point, normal, body, collider, user_data, part, material_index: material }
    }

    fn rebuild(&SavedHit { point, normal, body, collider, user_data, part, material_index }: &SavedHit) -> Self {
        let party = Party { body, collider, user_data, ..Party::default() };
        Self { party, point, normal: slides::direction(normal), part, material: material_index }
    }
}
