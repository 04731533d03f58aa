//! `#[derive(Record)]`. `src/api/mod.rs` says what it is for, and lists its attributes.

mod audit;
mod checked;
mod declaration;
mod keyed;
mod plain;

use declaration::Record;
use proc_macro2::TokenStream;
use syn::{DeriveInput, Result};

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let record = Record::read(input)?;
    Ok([plain::expand(&record), keyed::expand(&record), checked::expand(&record), audit::expand(&record)]
        .into_iter()
        .collect())
}
