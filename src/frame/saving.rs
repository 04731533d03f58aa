//! Saving a solver, which completes any steps that are running, and loading one.

use super::frame_loop::FrameLoop;
use super::run::Work;
use super::solver::{Machine, Solver};
use super::state::State;
use crate::api::shapes::SharedShape;
use crate::api::{SolverDef, TactusSolverDef};
use crate::base::{Result, to_seconds};
use crate::saved::envelope::{Kind, Opened, damaged, decode, encode, wrap};
use crate::saved::shapes::{SavedShapes, ShapeTable};
use crate::saved::world::{Fields, SavedWorld, Way};
use serde::{Deserialize, Serialize};

/// The fields of a solver's definition that belong to the process.
const OF_THE_PROCESS: [&str; 2] = ["thread_count", "max_simd_level"];

/// The lasting part.
#[derive(Serialize, Deserialize)]
struct Lasting<'a> {
    #[serde(borrow)]
    shapes: SavedShapes<'a>,
    world: SavedWorld,
}

impl FrameLoop<'_> {
    pub fn save(&mut self, omitted: &[SharedShape], _has_caches: bool) -> Result<Vec<u8>> {
        self.complete()?;
        let (state, mut home) = (self.solver.read(), self.solver.home.lock());
        let mut shapes = ShapeTable::new(omitted);
        let world = describe(&self.solver.def(&state), &state, home.work(), &mut shapes);
        let lasting = encode(&Lasting { shapes: shapes.describe(), world });
        Ok(wrap(Kind::Solver, &lasting, None))
    }
}

fn describe(def: &SolverDef, state: &State, work: &Work, shapes: &mut ShapeTable) -> SavedWorld {
    let prospect = work.foresee(state.scene.store.waiting_commands(), to_seconds(state.clock.step()));
    let (def, clock) =
        (Fields::whole(TactusSolverDef::from(def), &OF_THE_PROCESS), state.clock.describe(state.display.shown()));
    let mut world = SavedWorld { def, clock, ..SavedWorld::default() };
    state.scene.describe(&prospect, state.clock.epoch(), &mut |shape| shapes.index(shape), &mut world);
    world.share_defaults(Way::Saving);
    world
}

/// All of a loaded solver but what belongs to the process.
pub(crate) struct Loaded {
    /// Of its ids.
    pub owner: u16,
    state: State,
}

impl Loaded {
    /// `supplied` has the shapes that were left out.
    pub fn new(bytes: &[u8], supplied: &[SharedShape], _uses_caches: bool) -> Result<Self> {
        let opened = Opened::new(Kind::Solver, bytes)?;
        let Lasting { shapes, mut world } = decode(opened.lasting)?;
        let shapes = shapes.load(None, supplied)?;
        world.share_defaults(Way::Loading);
        let state = rebuild(&world, &shapes).map_err(|error| damaged(error.message))?;
        Ok(Self { owner: world.ids.owner, state })
    }

    /// Hooks are not saved, so their ids have an owner of their own.
    pub fn into_solver(self, hook_owner: u16, machine: Machine) -> Solver {
        Solver::new(hook_owner, self.state, machine)
    }
}

/// The simulation is made by the writes that this leaves for the first step.
fn rebuild(world: &SavedWorld, shapes: &[SharedShape]) -> Result<State> {
    let mut state = State::new(world.ids.owner, &world.def.raw.checked("def")?);
    state.clock.rebuild(&world.clock)?;
    state.display.resume(&state.clock, state.mode, world.clock.display_time);
    state.scene.rebuild(world, shapes, state.clock.epoch(), state.clock.step())?;
    state.show_same_instant();
    Ok(state)
}
