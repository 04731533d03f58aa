//! `#[derive(Image)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Fields, Result, TypeParamBound, parse_quote};

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// For the struct or the variant at `path`: a pattern, the writing of what that binds, and an expression that reads it.
fn shape(path: TokenStream, fields: &Fields) -> [TokenStream; 3] {
    let members = |scratch: bool| -> Vec<_> {
        let fields = fields.iter().zip(fields.members());
        fields.filter(|(field, _)| has(&field.attrs, "scratch") == scratch).map(|(_, member)| member).collect()
    };
    let (kept, scratch) = (members(false), members(true));
    let names: Vec<_> = (0..kept.len()).map(|place| format_ident!("field_{place}")).collect();
    let reads =
        fields.iter().filter(|field| !has(&field.attrs, "scratch")).map(|field| match has(&field.attrs, "indices") {
            true => quote!(reader.indices()?),
            false => quote!(crate::base::Image::take(reader)?),
        });
    [
        quote!(#path { #(#kept: #names,)* .. }),
        quote!(#(crate::base::Image::put(#names, writer);)*),
        quote!(#path { #(#kept: #reads,)* #(#scratch: Default::default(),)* }),
    ]
}

pub fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let (put, take) = match &input.data {
        Data::Struct(data) => {
            let [pattern, put, take] = shape(quote!(Self), &data.fields);
            (quote!(let #pattern = self; #put), take)
        }
        Data::Enum(data) => {
            let arms = data.variants.iter().zip(0u8..).map(|(variant, tag)| {
                let name = &variant.ident;
                let [pattern, put, take] = shape(quote!(Self::#name), &variant.fields);
                (quote!(#pattern => { writer.bytes(&[#tag]); #put }), quote!([#tag] => #take,))
            });
            let (puts, takes): (TokenStream, TokenStream) = arms.unzip();
            let unknown = quote!(_ => return Err(crate::base::Flaw("a variant is unknown")));
            (quote!(match self { #puts }), quote!(match reader.bytes()? { #takes #unknown }))
        }
        Data::Union(_) => return Err(Error::new_spanned(input, "expected a struct or an enum")),
    };
    let audit = has(&input.attrs, "audited").then(|| quote!(value.audit()?;));
    let mut generics = input.generics.clone();
    let needs: [TypeParamBound; 2] = [parse_quote!(crate::base::Image), parse_quote!('static)];
    generics.type_params_mut().for_each(|parameter| parameter.bounds.extend(needs.clone()));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let name = &input.ident;
    Ok(quote! {
        #[allow(unused_variables)]
        impl #parameters crate::base::Image for #name #arguments #bounds {
            fn put(&self, writer: &mut crate::base::ImageWriter) {
                #put
            }

            fn take(reader: &mut crate::base::ImageReader) -> ::std::result::Result<Self, crate::base::Flaw> {
                let value = #take;
                #audit
                Ok(value)
            }
        }
    })
}
