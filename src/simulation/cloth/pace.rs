//! Shortens a cloth's sub-steps while it is under strain.
//!
//! With one iteration in a sub-step of `h`, a link between masses `m` is a spring of stiffness `m / h²`, however stiff
//! the fabric. A finer mesh has lighter vertices and more links in a row, so no one `h` suits every mesh and load. But
//! the strain that a link takes back in a sub-step is just what that spring adds to the fabric's own. So the worst of
//! those sets the *haste*, by which the rate of sub-steps is multiplied:
//!
//! ```text
//! haste ≥ ((strain + room) / MAX_STRAIN)^STEEPNESS
//! ```
//!
//! The *room* is for a jerk that comes faster than the haste can follow. The haste rises at once and falls slowly.

/// More would pass a tenth before the haste has risen, and less costs time.
const MAX_STRAIN: f32 = 0.08;
/// With less, the greatest loads would stretch far past `MAX_STRAIN`. With more, any ripple costs the greatest haste.
const STEEPNESS: i32 = 16;
/// The room for each edge's length by which vertices can part in a sub-step, and its most.
const ROOM_FOR_TRAVEL: f32 = 0.08;
const MAX_ROOM: f32 = 0.5 * MAX_STRAIN;
/// The share of an edge's length by which a ridge may near the cloth in a sub-step. It strikes single vertices, and
/// their edges take all of that as strain.
const MAX_STRIKE: f32 = 0.1;
/// Bounds the cost of a cloth that cannot have its size, such as one whose pins are too far apart.
const MAX_HASTE: f32 = 16.0;
/// The least and the most by which the haste changes at once. Each change costs about a sub-step, and a large one
/// throws what is strained.
const NOTCH: [f32; 2] = [1.15, 2.0];
/// The haste falls a notch after this many seconds in which it could have.
const CALM_SECONDS: f32 = 0.005;
/// Stiffening a stretched spring adds to its energy. Cloth soon loses that, but a body on it would be thrown, so under
/// one the haste changes by a notch only after this long: more than a bounce takes.
const LADEN_SECONDS: f32 = 0.1;
/// A strain that asks for this haste at a ridge is a jam, in which friction grows with the pull, so ridges lose theirs.
const SLIP_HASTE: f32 = 0.5 * MAX_HASTE;
/// They have it back after this long.
const SLIP_SECONDS: f32 = 0.02;

/// What may jerk a cloth before the next search. Speeds are in lengths of an edge for each second.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The most at which its vertices move past each other, or past a curve.
    pub speed: f32,
    /// The same for ridges, if any is within reach. An edge that tips over one is a lever, and jerks at any speed.
    pub ridge_speed: Option<f32>,
    /// It pushes back on a body.
    pub is_laden: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub haste: f32,
    /// The share of their friction that ridges have.
    pub grip: f32,
    room: f32,
    least_haste: f32,
    /// Seconds for which the haste could have fallen, and for which it should have risen.
    calm_seconds: f32,
    strained_seconds: f32,
    is_laden: bool,
}

impl Pace {
    pub const EASY: Self = Self {
        haste: 1.0,
        grip: 1.0,
        room: 0.0,
        least_haste: 1.0,
        calm_seconds: 0.0,
        strained_seconds: 0.0,
        is_laden: false,
    };

    /// `seconds` is the length of a sub-step with no haste.
    pub fn expect(&mut self, Outlook { speed, ridge_speed, is_laden }: Outlook, seconds: f32) {
        self.room = ridge_speed.map_or((ROOM_FOR_TRAVEL * speed * seconds).min(MAX_ROOM), |_| MAX_ROOM);
        self.least_haste = ridge_speed.map_or(1.0, |speed| (speed * seconds / MAX_STRIKE).clamp(1.0, SLIP_HASTE));
        (self.haste, self.is_laden) = (self.haste.max(self.least_haste), is_laden);
    }

    /// After a sub-step of `seconds`, in which no link took back more than `strain`.
    pub fn follow(&mut self, strain: f32, seconds: f32) {
        let haste_for = |strain: f32| ((strain + self.room) / MAX_STRAIN).powi(STEEPNESS);
        let (needed, lower) = (haste_for(strain), (self.haste / NOTCH[0]).max(self.least_haste));
        let is_jammed = needed > SLIP_HASTE && !self.is_laden;
        self.grip = if is_jammed { 0.0 } else { (self.grip + seconds / SLIP_SECONDS).min(1.0) };
        self.calm_seconds = if haste_for(strain * NOTCH[0]) > lower { 0.0 } else { self.calm_seconds + seconds };
        self.strained_seconds = if needed > self.haste { self.strained_seconds + seconds } else { 0.0 };
        let (to_rise, to_fall, most) =
            if self.is_laden { (LADEN_SECONDS, LADEN_SECONDS, NOTCH[0]) } else { (0.0, CALM_SECONDS, NOTCH[1]) };
        if self.strained_seconds > to_rise {
            let higher = needed.clamp(self.haste * NOTCH[0], self.haste * most).min(MAX_HASTE);
            (self.haste, self.strained_seconds) = (higher, 0.0);
        } else if self.calm_seconds > to_fall {
            (self.haste, self.calm_seconds) = (lower, 0.0);
        }
    }
}
