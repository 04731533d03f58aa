//! The laws, and what one scene did against them.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Law {
    /// A call failed or gave a number that is not finite, or the solver disabled a prop.
    Error,
    Energy,
    Momentum,
    AngularMomentum,
    /// A lesser error in that. It is a rate.
    AngularDrift,
    Lost,
    Skewered,
    /// A rate.
    AwakeInPlace,
    Restitution,
    Turned,
    Moved,
    /// Other threads, SIMD levels or sync modes give other bits.
    Bits,
    /// So does a second run from a snapshot, or from a saved solver.
    Restored,
    /// A solver that was loaded without caches reads otherwise than the one that was saved.
    Forgotten,
    /// A joint is off a locked linear axis, or past a linear limit.
    Gap,
    GapAtRest,
    /// The same of an angular axis, or a cone.
    Angle,
    AngleAtRest,
    /// What should stay in place has left it.
    Displaced,
    Sunk,
    /// What must come to rest is awake at the end.
    Awake,
    /// A micrometre's change at the start, or staying awake, changes a ride, so it cannot be judged. It is a rate.
    Restless,
    /// A thing is drawn elsewhere on a moving carrier than on a still one.
    Drawn,
    /// It ends elsewhere.
    Ended,
    GroundState,
    SensorEvents,
    /// A ray on drawn poses misses what is drawn.
    Missed,
    /// A thing is drawn moving faster than it does.
    Popped,
    /// A vehicle does not brake or turn as its tyres and its geometry allow.
    Handling,
    /// A character or a vehicle is given more speed than it should be.
    Thrown,
    /// It does not move, although it has room.
    Stuck,
    /// An edge of a cloth is too long.
    Stretched,
    /// A shape is through an edge or a face of a cloth.
    Pierced,
    /// A cloth stays on what it should have been drawn off.
    Snagged,
}

#[derive(Clone)]
pub struct Failure {
    pub law: Law,
    pub detail: String,
}

#[derive(Clone, Default)]
pub struct Verdict {
    pub failures: Vec<Failure>,
    /// The worst of each measure.
    pub figures: BTreeMap<&'static str, f64>,
}

impl Verdict {
    pub fn fail(&mut self, law: Law, detail: String) {
        self.failures.push(Failure { law, detail });
    }

    pub fn breaks(&self, law: Law) -> bool {
        self.failures.iter().any(|failure| failure.law == law)
    }

    pub fn record(&mut self, name: &'static str, value: f64) {
        let worst = self.figures.entry(name).or_default();
        *worst = worst.max(value);
    }
}

/// A measure that must stay under a limit at every step.
pub struct Gauge {
    law: Law,
    name: &'static str,
    limit: f64,
    first_over: Option<(f64, u32)>,
    worst: (f64, u32),
    /// Where the worst value over the limit was read, if the reader says.
    place: String,
    /// What is measured, if that is one thing, and what the readings are counted in.
    subject: String,
    tick: &'static str,
}

impl Gauge {
    pub fn new(law: Law, name: &'static str, limit: f64) -> Self {
        Self {
            law,
            name,
            limit,
            first_over: None,
            worst: (0.0, 0),
            place: String::new(),
            subject: String::new(),
            tick: "step",
        }
    }

    /// Makes it a gauge of one thing, which is read in every frame.
    pub fn in_frames_of(self, subject: &str) -> Self {
        Self { subject: format!("{subject}: "), tick: "frame", ..self }
    }

    pub fn read(&mut self, value: f64, step: u32) {
        assert!(!value.is_nan(), "{}{} is not a number at {} {step}", self.subject, self.name, self.tick);
        if value > self.limit {
            self.first_over.get_or_insert((value, step));
        }
        if value > self.worst.0 {
            self.worst = (value, step);
        }
    }

    pub fn read_at(&mut self, value: f64, step: u32, place: impl FnOnce() -> String) {
        if value > self.limit.max(self.worst.0) {
            self.place = format!(", worst at {}", place());
        }
        self.read(value, step);
    }

    pub fn report(self, verdict: &mut Verdict) {
        let Self { law, name, limit, first_over, worst: (worst, worst_step), place, subject, tick } = self;
        verdict.record(name, worst);
        if let Some((value, step)) = first_over {
            let later = if worst_step == step { String::new() } else { format!(", {worst:.3} at {tick} {worst_step}") };
            let detail = format!("{subject}{name} is {value:.3} at {tick} {step}{later}{place}; the limit is {limit}");
            verdict.fail(law, detail);
        }
    }
}
