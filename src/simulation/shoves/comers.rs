//! Finds the dynamic bodies that come at a character, and has it meet them in order of time.

use super::audit::Audit;
use super::stage::Stage;
use super::trade::Trade;
use super::train::Train;
use crate::base::BodyIndex;
use crate::geometry::Narrow;
use crate::simulation::collision::{Collision, EdgeWalk, PairIndex};
use crate::simulation::world::World;
use glam::Vec3;

/// All of it lasts for one step at most.
#[derive(Default)]
pub(super) struct Comers {
    narrow: Option<Box<Narrow>>,
    train: Train,
    /// A character and what it holds.
    parts: Vec<BodyIndex>,
    /// Its pairs, with the times at which they meet.
    pairs: Vec<(f32, PairIndex)>,
    /// The pairs in which a character gives way, and at what speed.
    pub yielding: Vec<(PairIndex, f32)>,
    pub audit: Audit,
}

impl Comers {
    /// Whether the character, or what it holds, has any pair.
    pub fn are_near(&mut self, stage: &mut Stage, character: BodyIndex) -> bool {
        self.list_parts(stage, character);
        let (world, pairs) = (&*stage.world, stage.collision.pairs());
        self.parts.iter().any(|&part| EdgeWalk::of_body(&world.bodies[part]).next(&world.colliders, pairs).is_some())
    }

    /// The first blow may take the character out of the way of the others.
    pub fn meet(&mut self, stage: &mut Stage, trade: &mut Trade) {
        self.list_pairs(stage, trade);
        let Self { narrow, train, pairs, yielding, audit, .. } = self;
        for (_, id) in pairs.drain(..) {
            let (pair, narrow) = (&stage.collision.pairs()[id], &mut **narrow.get_or_insert_default());
            let Some(blow) = trade.meet((stage.world, stage.collision, narrow), pair, train) else { continue };
            yielding.push((id, blow.speed));
            for &member in train.members.iter().filter(|_| blow.refund != Vec3::ZERO) {
                let (record, state) = (&stage.world.bodies[member], &mut stage.world.states[member]);
                if record.is_dynamic() && record.is_awake() {
                    state.linear_velocity += blow.refund * record.freedom().0;
                }
            }
            audit.expect(stage.world, &train.members, trade.build.mass, blow.gain);
        }
    }

    fn list_pairs(&mut self, stage: &mut Stage, trade: &Trade) {
        self.list_parts(stage, trade.body);
        let (world, collision, narrow) = (&*stage.world, &*stage.collision, self.narrow.get_or_insert_default());
        for &part in &self.parts {
            let mut edges = EdgeWalk::of_body(&world.bodies[part]);
            while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
                let pair = &collision.pairs()[edge.pair()];
                if !pair.is_sensor && is_astir(world, collision, pair.bodies[1]) {
                    self.pairs.extend(trade.approach(world, narrow, pair).map(|met| (met.seconds, pair.id)));
                }
            }
        }
        self.pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }

    fn list_parts(&mut self, stage: &mut Stage, character: BodyIndex) {
        self.parts.clear();
        self.parts.push(character);
        stage.kinematics.for_each_descendant(character, |part| self.parts.push(part));
    }
}

/// Whether a body is awake, or has something near it that could strike it and is no character.
fn is_astir(world: &World, collision: &Collision, body: BodyIndex) -> bool {
    let mut edges = EdgeWalk::of_body(&world.bodies[body]);
    let mut others = std::iter::from_fn(|| edges.next(&world.colliders, collision.pairs()))
        .map(|edge| &world.bodies[collision.pairs()[edge.pair()].bodies[1 - edge.side()]]);
    world.bodies[body].is_awake() || others.any(|other| other.is_awake() && other.up == [0; 3])
}
