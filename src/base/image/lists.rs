//! Checks for the linked lists of an image, in which a circle would make a walk endless.

use super::{Flaw, ensure};

/// The length of a list whose members name their neighbours. `links` gives the previous and the next of one, or nothing
/// if it cannot be a member. Each must name the one before it, so the walk never comes to any twice.
pub(crate) fn audit_list<T: Copy + PartialEq>(
    first: Option<T>,
    links: impl Fn(T) -> Option<[Option<T>; 2]>,
) -> Result<usize, Flaw> {
    let (mut last, mut next, mut length) = (None, first, 0);
    while let Some(member) = next {
        let [before, after] = links(member).ok_or(Flaw("a list has a stranger in it"))?;
        ensure(before == last, "a list is broken")?;
        (last, next, length) = (next, after, length + 1);
    }
    Ok(length)
}

/// Whether going from any of `count` things to its `parent` ends, at one that has none or is not among them.
pub(crate) fn is_forest(count: usize, parent: impl Fn(usize) -> Option<usize>) -> bool {
    let mut first_walk = vec![usize::MAX; count];
    (0..count).all(|walk| {
        let mut next = Some(walk);
        while let Some(at) = next.filter(|&at| first_walk.get(at) == Some(&usize::MAX)) {
            (first_walk[at], next) = (walk, parent(at));
        }
        next.is_none_or(|at| first_walk.get(at) != Some(&walk))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_comes_round_again_is_broken() {
        let length = |links: &[[Option<usize>; 2]]| audit_list(Some(0), |at| links.get(at).copied()).ok();
        assert_eq!(length(&[[None, Some(1)], [Some(0), None]]), Some(2));
        assert_eq!(length(&[[None, Some(1)], [Some(0), Some(0)]]), None);
        assert_eq!(length(&[[None, Some(1)], [Some(0), Some(1)]]), None);
        assert_eq!(length(&[[None, Some(5)]]), None);
    }

    #[test]
    fn parents_that_form_a_circle_are_no_forest() {
        let has_no_circle = |parents: &[Option<usize>]| is_forest(parents.len(), |at| parents[at]);
        assert!(has_no_circle(&[Some(2), Some(2), None, Some(0), Some(9)]));
        assert!(!has_no_circle(&[Some(0)]));
        assert!(!has_no_circle(&[None, Some(2), Some(3), Some(2)]));
    }
}
