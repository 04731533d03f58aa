//! The laws of one bot: it passes through no surface, is thrown by nothing that lacks the energy, and is never stuck.

use super::bot::{Bot, JUMP_SPEED, MASS, RADIUS};
use crate::report::print;
use crate::shape::{double, single};
use crate::simulation::{IS_TRACED, Simulation};
use crate::support::*;
use crate::verdict::{Law, Verdict};

/// m/s. A slower nudge is no throw.
const NUDGE: f64 = 1.0;
/// Metres that a frame may add to a bot's own move, for a stair and a step right out of another bot.
const STRIDE: f64 = 0.9;
/// Seconds in which bots that start in each other get apart.
const SETTLING: f64 = 0.1;
/// Seconds for which a bot may stay within `STILL` metres while it has room.
const PATIENCE: f64 = 0.5;
const STILL: f64 = 0.005;

pub struct Watch {
    feet: DVec3,
    /// The height and the upward speed with which it last left the ground, at most.
    takeoff: (f64, f64),
    /// Where it has been since that time.
    rest: (DVec3, f64),
    /// When it was last on the ground.
    stood: f64,
    had_room: bool,
    /// It was just put somewhere, perhaps in something.
    is_new: bool,
    /// It, or the bot that it stands on, is below the level, from where it may ride home on that one's head.
    is_below: bool,
}

impl Watch {
    pub fn new(bot: &Bot) -> Self {
        Self {
            feet: bot.home,
            takeoff: (bot.home.y, 0.0),
            rest: (bot.home, 0.0),
            stood: 0.0,
            had_room: false,
            is_new: true,
            is_below: false,
        }
    }

    /// `energy` is the most kinetic energy that the props have lately had.
    pub fn judge(
        &mut self,
        simulation: &Simulation,
        bot: &mut Bot,
        (time, seconds): (f64, f64),
        (energy, lift_speed): (f64, f64),
        verdict: &mut Verdict,
    ) {
        let (state, feet, before) = (bot.state(), bot.feet(), self.feet);
        let (ground, push) = (double(state.ground_velocity), double(state.push_velocity));
        let is_grounded = state.ground_state == TACTUS_GROUND_STATE_ON_GROUND;
        let mut fail =
            |law, what: String| verdict.fail(law, format!("bot {} {what} at {time:.3} s, at {feet:.4}", bot.number));
        if *IS_TRACED {
            let TactusCharacterState { ground_state, ground_body, is_crushed, pushed_by, .. } = state;
            let (number, wish, height) = (bot.number, bot.velocity, bot.height);
            let hits: Vec<_> =
                bot.hits().iter().map(|hit| format!("{:x} {:.3}", hit.body, double(hit.normal))).collect();
            let on =
                format!("state {ground_state} on {ground_body:x} at {ground:.2}, crushed {is_crushed}, hits {hits:?}");
            print(&format!(
                "{time:.3} s bot {number} at {feet:.4} {height} m wants {wish:.2}, {on}, {pushed_by:x} pushes {push:.2}"
            ));
        }

        let knee = DVec3::Y * f64::from(RADIUS);
        let was_below = self.is_below;
        let is_new = std::mem::take(&mut self.is_new) || was_below;
        if !is_new && let Some((point, _)) = simulation.ground_between(before + knee, feet + knee) {
            fail(Law::Lost, format!("passes through a triangle at {point:.4}, from {before:.4}"));
        }

        let most = NUDGE + lift_speed + (2.0 * energy / MASS).sqrt();
        let given = if is_grounded { ground + push } else { push };
        // Another bot carries it at its own pace.
        let is_on_bot = is_grounded && is_character(simulation, state.ground_body);
        if given.length() > most && !is_on_bot {
            fail(Law::Thrown, format!("is given {given:.2} m/s by props with {energy:.0} J"));
        }
        let stray =
            (feet - before).with_y(0.0).length() - (bot.velocity.length() + ground.length() + push.length()) * seconds;
        if !is_new
            && time > SETTLING
            && stray.max(feet.y - before.y - (JUMP_SPEED + bot.velocity.length() + most) * seconds) > STRIDE
        {
            fail(Law::Popped, format!("leaps from {before:.4}"));
        }
        if is_grounded || is_new {
            // A slope can turn a slide into height.
            let height = feet.y + push.length_squared() / (2.0 * G);
            (self.takeoff, self.stood) = ((height, JUMP_SPEED + ground.y.max(0.0)), time);
        } else if feet.y
            > self.takeoff.0 + self.takeoff.1.max(JUMP_SPEED + lift_speed.max(ground.y)).powi(2) / (2.0 * G) + STRIDE
        {
            fail(Law::Thrown, format!("flies higher than a jump from {:.2} m", self.takeoff.0));
        }

        if feet.distance(self.rest.0) > STILL {
            self.rest = (feet, time);
        }
        let is_held = time - self.rest.1 > PATIENCE && state.is_crushed == 0;
        if is_held && !is_grounded && time - self.stood > PATIENCE {
            fail(Law::Stuck, "hangs with no ground to jump from".into());
        }
        let wants = is_grounded && bot.held_for > PATIENCE && push == DVec3::ZERO;
        // What was in its way may have left only after its move in this frame.
        let has_room = is_held && wants && has_room_ahead(simulation, bot);
        if std::mem::replace(&mut self.had_room, has_room) && has_room {
            fail(Law::Stuck, format!("does not go at {:.2} m/s, with room ahead", bot.velocity));
        }

        self.feet = feet;
        self.is_below = feet.y < -0.1 || is_on_bot && simulation.world.position(state.ground_body).y < -0.1;
        // It has walked off an open level, or has ridden home from there on a head that may have put it in a ceiling.
        if feet.y < -2.0 || was_below && feet.y > before.y + 1.0 {
            bot.go_home();
            *self = Self { rest: (bot.home, time), ..Self::new(bot) };
        }
    }
}

fn is_character(simulation: &Simulation, body: TactusBodyId) -> bool {
    let (mut def, size) = (std::mem::MaybeUninit::uninit(), size_of::<TactusCharacterDef>());
    unsafe { tactus_get_character_def(simulation.world.raw, body, def.as_mut_ptr(), size) == TACTUS_OK }
}

/// Whether its capsule, just off the ground, could go 10 cm the way that it wants.
fn has_room_ahead(simulation: &Simulation, bot: &Bot) -> bool {
    let Some(way) = bot.velocity.try_normalize() else { return false };
    let shape = capsule(0.5 * bot.height - RADIUS, RADIUS);
    let centre = bot.feet() + DVec3::Y * f64::from(0.5 * bot.height + 0.003);
    let [place, end] = [centre, centre + way * 0.1].map(|centre| posed(centre, Quat::IDENTITY));
    let filter = TactusQueryFilter { ignored_bodies: &bot.body, ignored_body_count: 1, ..query_filter() };
    let (raw, travel) = (simulation.world.raw, single(way * 0.1));
    let hit: TactusHit = sized(|hit, size| unsafe { tactus_cast_shape(raw, shape, place, travel, &filter, hit, size) });
    // A cast along a ceiling that it starts in hits nothing.
    let size = size_of::<TactusOverlap>();
    let overlaps: usize =
        output(|count| unsafe { tactus_overlap_shape(raw, shape, end, &filter, null_mut(), size, 0, count) });
    ok(tactus_release_shape(shape));
    hit.body == 0 && overlaps == 0
}
