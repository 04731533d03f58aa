//! The checked form of a C struct, the ways there and back, and the detection of changes.

use super::declaration::{Field, Record, Role};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use std::collections::BTreeSet;
use syn::Ident;

pub fn expand(record: &Record) -> TokenStream {
    let Some(checked) = &record.checked else { return TokenStream::new() };
    let (raw, structs, changes) = (&record.name, structs(record, checked), changes(record, checked));
    let constructor = constructor(record, checked);
    let padding = record.fields.iter().filter(|field| field.role == Role::Padding).map(|Field { name, .. }| {
        quote!(crate::api::check::padding(self.#name, format_args!("{}.{}", name, stringify!(#name)))?;)
    });
    let padding: TokenStream = padding.collect();
    let (created, edited) = (literal(record, checked, check), literal(record, checked, edit));
    let (names, values) = (record.values().map(|field| &field.name), record.values().map(as_raw));
    quote! {
        #structs

        #[allow(dead_code, clippy::unnecessary_cast, clippy::clone_on_copy)]
        impl #raw {
            /// Checks every field. `name` is the argument's.
            #[inline]
            pub(crate) fn checked(&self, name: impl std::fmt::Display) -> crate::base::Result<#checked> {
                #padding
                Ok(#created)
            }

            /// Checks the fields that differ from `current`. The others, and the fixed ones, stay as they are.
            pub(crate) fn edited(&self, current: &#checked, name: impl std::fmt::Display) -> crate::base::Result<#checked> {
                #padding
                Ok(#edited)
            }
        }

        impl From<&#checked> for #raw {
            #[allow(clippy::needless_update)]
            fn from(current: &#checked) -> Self {
                Self { #(#names: #values,)* ..crate::api::record::Plain::DEFAULT }
            }
        }

        #constructor
        #changes
    }
}

fn fields_of<'a>(record: &'a Record, part: Option<&'a Ident>) -> impl Iterator<Item = &'a Field> {
    record.values().filter(move |field| field.part.as_ref() == part)
}

fn structs(record: &Record, checked: &Ident) -> TokenStream {
    let declare = |name: &Ident, part: Option<&Ident>, more: TokenStream| {
        let fields = fields_of(record, part);
        let fields = fields.map(|Field { docs, name, checked_type, .. }| quote!(#(#docs)* pub #name: #checked_type));
        let doc = format!("Checked fields of [`{}`].", record.name);
        quote! {
            #[doc = #doc]
            #[derive(Clone, Debug, PartialEq, crate::base::Image)]
            #[audited]
            pub(crate) struct #name { #(#fields,)* #more }
        }
    };
    let members = record.parts.iter().map(|(part, name)| quote!(pub #part: #name,)).collect();
    let parts = record.parts.iter().map(|(part, name)| declare(name, Some(part), TokenStream::new()));
    parts.chain([declare(checked, None, members)]).collect()
}

/// An expression of the checked form, with each field's `value`.
fn literal(record: &Record, checked: &Ident, value: fn(&Field) -> TokenStream) -> TokenStream {
    let members = |part| -> TokenStream {
        let member = |field: &Field| {
            let (name, value) = (&field.name, value(field));
            quote!(#name: #value,)
        };
        fields_of(record, part).map(member).collect()
    };
    let parts = record.parts.iter().map(|(part, name)| {
        let members = members(Some(part));
        quote!(#part: #name { #members },)
    });
    let members = members(None);
    quote!(#checked { #members #(#parts)* })
}

fn check(Field { name, range, .. }: &Field) -> TokenStream {
    quote!(crate::api::check::Checked::check(self.#name, #range, format_args!("{}.{}", name, stringify!(#name)))?)
}

fn edit(field: &Field) -> TokenStream {
    let (name, path, raw, check) = (&field.name, field.path(), as_raw(field), check(field));
    match field.is_fixed {
        true => quote!(current.#path.clone()),
        false => quote!(if self.#name == #raw { current.#path.clone() } else { #check }),
    }
}

fn as_raw(field: &Field) -> TokenStream {
    let (path, raw_type) = (field.path(), &field.raw_type);
    quote!(crate::api::check::Checked::<#raw_type>::to_raw(&current.#path))
}

/// A `new` that takes the required fields, if there are any, and gives the rest their defaults.
fn constructor(record: &Record, checked: &Ident) -> Option<TokenStream> {
    let required = record.values().filter(|field| field.is_required);
    let arguments: Vec<_> = required.map(|Field { name, checked_type, .. }| quote!(#name: #checked_type)).collect();
    let value = |Field { name, range, is_required, .. }: &Field| match is_required {
        true => quote!(#name),
        false => quote!(crate::api::check::Checked::check(raw.#name, #range, "").expect("the defaults are valid")),
    };
    let (raw, value) = (&record.name, literal(record, checked, value));
    (!arguments.is_empty()).then(|| {
        quote! {
            #[allow(dead_code, clippy::unnecessary_cast)]
            impl #checked {
                /// The other fields have their defaults.
                pub(crate) fn new(#(#arguments),*) -> Self {
                    let raw: #raw = crate::api::record::Plain::DEFAULT;
                    #value
                }
            }
        }
    })
}

/// A `changes_x` for each `affects = x`.
fn changes(record: &Record, checked: &Ident) -> TokenStream {
    let effects: BTreeSet<_> = record.values().flat_map(|field| &field.affects).collect();
    let method = |effect: &Ident| {
        let fields = record.values().filter(|field| field.affects.contains(effect));
        let part = record.parts.iter().find(|(part, _)| fields.clone().all(|field| field.part.as_ref() == Some(part)));
        let paths = fields.map(|field| if part.is_some() { field.name.to_token_stream() } else { field.path() });
        let (owner, name) = (part.map_or(checked, |(_, name)| name), format_ident!("changes_{effect}"));
        let doc = format!("Whether a field that affects the {effect} differs.");
        quote! {
            impl #owner {
                #[doc = #doc]
                pub(crate) fn #name(&self, old: &Self) -> bool {
                    #(self.#paths != old.#paths)||*
                }
            }
        }
    };
    effects.into_iter().map(method).collect()
}
