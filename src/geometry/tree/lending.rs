//! A tree that one owner changes, and lends to readers on other threads. It is copied only if it changes again.
//!
//! Clones, which are for snapshots, never share a loan: that would keep its memory from being used again. Each loan has
//! a number instead, by which a clone knows that it has nothing to copy.

use super::Tree;
use crate::base::{Flaw, Image, ImageReader, ImageWriter};
use glam::DVec3;
use std::ops::Deref;
use std::sync::Arc;

/// A spare tree is kept unless it has twice the items that are now lent, and this many more.
const SPARE_ITEMS: usize = 1024;

#[derive(Default)]
pub(crate) struct LentTree {
    /// While there is a loan, this is only memory for the next copy.
    own: Tree,
    loan: Option<Arc<Tree>>,
    /// The number of a loan that had the tree as it now is.
    edition: Option<u64>,
    /// A restore leaves this as it is, so that no number is used twice.
    loans: u64,
}

impl LentTree {
    #[inline]
    pub fn edit(&mut self) -> &mut Tree {
        self.edition = None;
        if let Some(loan) = self.loan.take() {
            self.own.clone_from(&loan);
        }
        &mut self.own
    }

    pub fn maintain(&mut self) {
        if self.edition.is_none() {
            self.own.maintain();
        }
    }

    /// After `maintain`: hands the tree over and returns true, unless the reader has it as it is. The memory of the tree
    /// that it replaces is used again.
    pub fn lend(&mut self, to: &mut BorrowedTree) -> bool {
        if self.edition.is_some() {
            return false;
        }
        let lent = to.overwrite();
        std::mem::swap(lent, &mut self.own);
        std::mem::swap(&mut lent.scratch, &mut self.own.scratch);
        if self.own.len() > 2 * lent.len() + SPARE_ITEMS {
            self.own = Tree::default();
        }
        self.loans += 1;
        (self.loan, self.edition, to.edition) = (Some(Arc::clone(&to.tree)), Some(self.loans), Some(self.loans));
        true
    }

    /// Without the loan, which its reader counts.
    pub fn heap_bytes(&self) -> usize {
        self.own.heap_bytes()
    }
}

impl Deref for LentTree {
    type Target = Tree;

    #[inline]
    fn deref(&self) -> &Tree {
        self.loan.as_deref().unwrap_or(&self.own)
    }
}

impl Clone for LentTree {
    fn clone(&self) -> Self {
        Self { own: Tree::clone(self), loan: None, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.edition.is_none() || self.edition != source.edition {
            (self.loan, self.edition) = (None, source.edition);
            self.own.clone_from(source);
        }
    }
}

impl Image for LentTree {
    fn put(&self, writer: &mut ImageWriter) {
        <Tree as Image>::put(self, writer);
        (self.edition, self.loans).put(writer);
    }

    fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
        let (own, edition, loans) = Image::take(reader)?;
        Ok(Self { own, loan: None, edition, loans })
    }
}

/// The reader's side of a loan.
#[derive(Default, Image)]
pub(crate) struct BorrowedTree {
    tree: Arc<Tree>,
    edition: Option<u64>,
}

impl BorrowedTree {
    pub fn shift_origin(&mut self, translation: DVec3) {
        self.edition = None;
        Arc::make_mut(&mut self.tree).shift_origin(translation);
    }

    /// The tree's memory, or new memory if its owner still reads it.
    fn overwrite(&mut self) -> &mut Tree {
        if Arc::get_mut(&mut self.tree).is_none() {
            self.tree = Arc::default();
        }
        Arc::get_mut(&mut self.tree).expect("nobody else has it")
    }
}

impl Deref for BorrowedTree {
    type Target = Tree;

    #[inline]
    fn deref(&self) -> &Tree {
        &self.tree
    }
}

impl Clone for BorrowedTree {
    fn clone(&self) -> Self {
        Self { tree: Arc::new(Tree::clone(self)), edition: self.edition }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.edition.is_none() || self.edition != source.edition {
            self.edition = source.edition;
            self.overwrite().clone_from(source);
        }
    }
}
