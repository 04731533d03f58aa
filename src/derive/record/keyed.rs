//! The fields of a saved struct, by name and one at a time.

use super::declaration::Record;
use proc_macro2::TokenStream;
use quote::quote;

pub fn expand(record: &Record) -> TokenStream {
    if !record.is_saved {
        return TokenStream::new();
    }
    let name = &record.name;
    let fields: Vec<_> = record.values().map(|field| &field.name).collect();
    let places: Vec<_> = (0..fields.len()).collect();
    quote! {
        impl crate::api::keyed::Keyed for #name {
            const KEYS: &[&str] = &[#(stringify!(#fields)),*];

            fn field(&mut self, place: usize) -> crate::api::keyed::Field<'_> {
                match place {
                    #(#places => (&mut self.#fields).into(),)*
                    _ => unreachable!("there is a field for each key"),
                }
            }
        }
    }
}
