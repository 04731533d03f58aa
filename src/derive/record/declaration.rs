//! Reads a struct and its attributes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Data, DeriveInput, Error, Expr, ExprRange, Ident, LitStr, Result, Type, parse_quote};

pub struct Record {
    pub name: Ident,
    /// Later versions may add fields at its end.
    pub grows: bool,
    /// A saved solver holds it.
    pub is_saved: bool,
    /// The name of its checked form.
    pub checked: Option<Ident>,
    /// The members of the checked form that are structs themselves, and their types.
    pub parts: Vec<(Ident, Ident)>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Size,
    Padding,
    Borrowed,
}

pub struct Field {
    pub name: Ident,
    pub docs: Vec<Attribute>,
    pub raw_type: Type,
    pub checked_type: Type,
    pub role: Role,
    pub unit: Option<LitStr>,
    pub default: Option<Expr>,
    /// An expression of type `Range`.
    pub range: TokenStream,
    pub has_range: bool,
    pub is_required: bool,
    pub is_fixed: bool,
    pub part: Option<Ident>,
    pub affects: Vec<Ident>,
}

impl Record {
    pub fn read(input: &DeriveInput) -> Result<Self> {
        let Data::Struct(data) = &input.data else { return Err(Error::new_spanned(input, "expected a struct")) };
        let fields = data.fields.iter().map(Field::read).collect::<Result<_>>()?;
        let mut record =
            Self { name: input.ident.clone(), grows: false, is_saved: false, checked: None, parts: Vec::new(), fields };
        each_option(&input.attrs, "record", |key, meta| {
            match key.to_string().as_str() {
                "grows" => record.grows = true,
                "saved" => record.is_saved = true,
                "checked" => record.checked = Some(meta.value()?.parse()?),
                _ => record.parts.push((key.clone(), meta.value()?.parse()?)),
            }
            Ok(())
        })?;
        let is_unknown = |part: &&Ident| record.parts.iter().all(|(name, _)| name != *part);
        if let Some(part) = record.fields.iter().filter_map(|field| field.part.as_ref()).find(is_unknown) {
            return Err(Error::new_spanned(part, "`#[record]` names no such part"));
        }
        Ok(record)
    }

    /// An input that starts with its own size.
    pub fn is_def(&self) -> bool {
        self.fields.first().is_some_and(|field| field.role == Role::Size)
    }

    pub fn values(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| field.role == Role::Value)
    }
}

impl Field {
    fn read(source: &syn::Field) -> Result<Self> {
        let mut field = Self {
            name: source.ident.clone().ok_or_else(|| Error::new_spanned(source, "expected a named field"))?,
            docs: source.attrs.iter().filter(|attribute| attribute.path().is_ident("doc")).cloned().collect(),
            raw_type: source.ty.clone(),
            checked_type: usual_checked_type(&source.ty),
            role: Role::Value,
            unit: None,
            default: None,
            range: quote!(crate::api::check::Range::Any),
            has_range: false,
            is_required: false,
            is_fixed: false,
            part: None,
            affects: Vec::new(),
        };
        each_option(&source.attrs, "field", |key, meta| {
            field.has_range |= key == "range" || key == "count";
            match key.to_string().as_str() {
                "size" => field.role = Role::Size,
                "padding" => field.role = Role::Padding,
                "borrowed" => field.role = Role::Borrowed,
                "unit" => field.unit = Some(meta.value()?.parse()?),
                "default" => field.default = Some(meta.value()?.parse()?),
                "range" => field.range = range(quote!(Between), meta.value()?.parse()?)?,
                "count" => field.range = range(quote!(Count), meta.value()?.parse()?)?,
                "required" => field.is_required = true,
                "fixed" => field.is_fixed = true,
                "as" => field.checked_type = meta.value()?.parse()?,
                "in" => field.part = Some(meta.value()?.parse()?),
                "affects" => field.affects.push(meta.value()?.parse()?),
                _ => return Err(meta.error("unknown option")),
            }
            Ok(())
        })?;
        Ok(field)
    }

    /// The way to the field from the top of the checked form.
    pub fn path(&self) -> TokenStream {
        let (part, name) = (self.part.iter(), &self.name);
        quote!(#(#part.)* #name)
    }
}

fn each_option(
    attributes: &[Attribute],
    name: &str,
    mut take: impl FnMut(&Ident, &ParseNestedMeta) -> Result<()>,
) -> Result<()> {
    let mut ours = attributes.iter().filter(|attribute| attribute.path().is_ident(name));
    ours.try_for_each(|attribute| attribute.parse_nested_meta(|meta| take(meta.path.require_ident()?, &meta)))
}

fn range(kind: TokenStream, range: ExprRange) -> Result<TokenStream> {
    let ExprRange { start: Some(least), limits: syn::RangeLimits::Closed(_), end: Some(most), .. } = &range else {
        return Err(Error::new_spanned(range, "expected `least..=most`"));
    };
    Ok(quote!(crate::api::check::Range::#kind((#least) as f64, (#most) as f64)))
}

/// What a field becomes unless it says `as = ...`.
fn usual_checked_type(raw: &Type) -> Type {
    match quote!(#raw).to_string().as_str() {
        "TactusFlag" => parse_quote!(bool),
        "TactusVec3" => parse_quote!(glam::Vec3),
        "TactusPosition" => parse_quote!(glam::DVec3),
        "TactusQuat" => parse_quote!(crate::math::Quat),
        "TactusTransform" => parse_quote!(crate::math::Pose),
        _ => raw.clone(),
    }
}
