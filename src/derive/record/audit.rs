//! The checks of a checked form that was read from an image: each field that has a range is held against it again.

use super::declaration::{Field, Record};
use proc_macro2::TokenStream;
use quote::quote;

pub fn expand(record: &Record) -> TokenStream {
    let Some(checked) = &record.checked else { return TokenStream::new() };
    let parts = record.parts.iter().map(|(part, name)| (Some(part), name));
    let audit = |(part, name)| {
        let checks = record.values().filter(|field| field.has_range && field.part.as_ref() == part).map(check);
        quote! {
            impl #name {
                #[allow(clippy::unnecessary_cast)]
                fn audit(&self) -> ::std::result::Result<(), crate::base::Flaw> {
                    #(#checks)*
                    Ok(())
                }
            }
        }
    };
    parts.chain([(None, checked)]).map(audit).collect()
}

fn check(Field { name, range, raw_type, checked_type, .. }: &Field) -> TokenStream {
    let checked = quote!(<#checked_type as crate::api::check::Checked<#raw_type>>);
    let is_within = quote!(#checked::check(#checked::to_raw(&self.#name), #range, "").is_ok());
    quote!(crate::base::ensure(#is_within, "a setting is out of range")?;)
}
