//! `#[derive(CloneInPlace)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Field, Result, parse_quote};

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else { return Err(Error::new_spanned(input, "expected a struct")) };
    let has = |field: &Field, name: &str| field.attrs.iter().any(|attribute| attribute.path().is_ident(name));
    let members = |is_wanted: &dyn Fn(&Field) -> bool| -> Vec<_> {
        let fields = data.fields.iter().zip(data.fields.members());
        fields.filter(|(field, _)| is_wanted(field)).map(|(_, member)| member).collect()
    };
    let (copied, scratch) = (members(&|field| !has(field, "scratch")), members(&|field| has(field, "scratch")));
    let ordered = members(&|field| !has(field, "scratch") && !has(field, "copied"));

    let mut generics = input.generics.clone();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!(Clone)));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let name = &input.ident;
    Ok(quote! {
        impl #parameters Clone for #name #arguments #bounds {
            fn clone(&self) -> Self {
                Self { #(#copied: Clone::clone(&self.#copied),)* #(#scratch: Default::default(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                #(Clone::clone_from(&mut self.#copied, &source.#copied);)*
            }
        }

        #[allow(unused_imports, unused_variables)]
        impl #parameters crate::base::Journalled for #name #arguments #bounds {
            fn obey(&mut self, order: crate::base::Order) {
                use crate::base::Unjournalled as _;
                #(crate::base::Field(&mut self.#ordered).pass_on(order);)*
            }
        }
    })
}
