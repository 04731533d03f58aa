//! Decides how the contacts of a *pile*, a set of bodies that bear on each other or are jointed, are to be solved.
//!
//! The direct solve is exact and quick on a *stack*, whose faces lie flat on each other. In a jumbled *heap*, wedged
//! friction costs it many guesses, and a little give shows least.

/// A stack has up to this many bodies, and this share of its contacts are flat.
const MAX_STACK: u32 = 128;
const FLAT_SHARE: f32 = 0.7;
/// A pile of so few contacts counts as a stack, whatever they are like.
const FEW_CONTACTS: u32 = 6;
/// So do up to this many bodies that are all crushed, as rollers are under a load.
const MAX_ROLLERS: u32 = 32;
/// A heap with more crushed bodies than this takes more sub-steps, once this share of its contacts is calm.
const MAX_CRUSHED: u32 = 6;
const CALM_SHARE: f32 = 0.9;
/// With this share of its contacts buried, a pile was made in one place. Springs ease it apart, where more would burst
/// it.
const BURIED_SHARE: f32 = 0.3;

#[derive(Clone, Copy, Default)]
pub(super) struct Pile {
    pub bodies: u32,
    /// Whether any is strained, and how many are so even for a heap.
    pub is_strained: bool,
    pub crushed: u32,
    /// Between its bodies: all, the calm ones, the flat ones, and those that are deeper than an inner radius.
    pub contacts: u32,
    pub calm: u32,
    pub flat: u32,
    pub buried: u32,
}

pub(super) enum Method {
    Springs,
    /// All of it, since a rigid foot under a column of springs would bounce that.
    Direct,
    DirectWhereCrushed,
    SubSteps,
}

impl Pile {
    /// Whether its flat contacts matter.
    pub fn may_be_stack(&self) -> bool {
        self.bodies <= MAX_STACK
    }

    pub fn method(&self) -> Method {
        let has = |count: u32, share: f32| count as f32 >= share * self.contacts as f32;
        let is_stack = self.may_be_stack() && has(self.flat, FLAT_SHARE);
        let is_on_rollers = self.bodies <= MAX_ROLLERS && self.crushed == self.bodies && self.contacts < self.bodies;
        match self {
            Self { is_strained: false, .. } => Method::Springs,
            Self { contacts: ..=FEW_CONTACTS, .. } => Method::Direct,
            _ if has(self.buried, BURIED_SHARE) => Method::Springs,
            _ if is_stack || is_on_rollers => Method::Direct,
            Self { crushed: ..=MAX_CRUSHED, .. } => Method::DirectWhereCrushed,
            _ if has(self.calm, CALM_SHARE) => Method::SubSteps,
            _ => Method::Springs,
        }
    }
}
