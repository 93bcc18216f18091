//! TypeScript types: how two are merged into one that covers both, and how they are written.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::mem::discriminant;

use serde::de::Error as _;
use serde::de::value::Error;

/// The longest array that is written as a tuple. A longer one is written as a list.
const LONGEST_TUPLE: usize = 4;

/// A union of shapes. With none it is `never`.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Type(Vec<Shape>);

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    Boolean,
    Number,
    String,
    Named(String),
    List(Type),
    Tuple(Vec<Type>),
    Map(Type, Type),
    Object(Vec<Field>),
    /// An enum's variant, by its place and name, and what it holds.
    Variant(u32, &'static str, Option<Type>),
    Null,
}

#[derive(Clone, PartialEq)]
pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) optional: bool,
    pub(super) of: Type,
}

/// The structs and enums met so far.
#[derive(Default)]
pub(super) struct Declarations {
    game: &'static str,
    types: BTreeMap<String, Type>,
}

impl Declarations {
    /// No declarations yet, for a module where the name `game` is taken.
    pub(super) fn beside(game: &'static str) -> Declarations {
        Declarations { game, types: BTreeMap::new() }
    }

    /// Widens the type called `name` to cover `found`, and returns a reference to it.
    pub(super) fn declare(&mut self, name: &str, found: Type) -> Result<Type, Error> {
        let suffix = if name == self.game { "State" } else { "" };
        let identifier = name.replace(|c| !is_identifier(c), "_") + suffix;
        let declared = self.types.entry(identifier.clone()).or_default();
        declared.absorb(found);
        if declared.mixes_rust_types() {
            return Err(Error::custom(format!(
                "two different types are called `{name}`; give one another name with \
                 `#[serde(rename = \"...\")]`, or drop its `tag` or `untagged`"
            )));
        }
        Ok(Shape::Named(identifier).into())
    }

    /// The name of each type, and the text between the `=` and the `;` of its declaration.
    pub(super) fn definitions(&self) -> impl Iterator<Item = (&str, String)> {
        self.types.iter().map(|(name, declared)| (name.as_str(), declared.definition()))
    }
}

impl Type {
    /// This type as it follows the `=` of a declaration, with a line for each field or variant.
    fn definition(&self) -> String {
        match self.0.as_slice() {
            [Shape::Object(fields)] if !fields.is_empty() => {
                format!(" {{\n  {};\n}}", joined(fields, ";\n  "))
            }
            variants @ [Shape::Variant(..), _, ..] => {
                format!("\n  | {}", joined(variants, "\n  | "))
            }
            _ => format!(" {self}"),
        }
    }

    /// Widens this to cover `other` too.
    pub(super) fn absorb(&mut self, other: Type) {
        for shape in other.0 {
            match self.0.iter_mut().find(|own| own.is_like(&shape)) {
                Some(own) => own.absorb(shape),
                None => self.0.push(shape),
            }
        }
        self.0.sort_by_key(|shape| match shape {
            Shape::Variant(place, ..) => *place,
            Shape::Null => u32::MAX,
            _ => 0,
        });
    }

    /// Whether no one struct or enum could have given all of these shapes.
    fn mixes_rust_types(&self) -> bool {
        let mut places = BTreeSet::new();
        let mut names = BTreeSet::new();
        self.0.iter().any(|shape| match shape {
            Shape::Object(_) => self.0.len() > 1,
            Shape::Variant(place, name, _) => !places.insert(place) || !names.insert(name),
            _ => false,
        })
    }
}

impl From<Shape> for Type {
    fn from(shape: Shape) -> Type {
        Type(vec![shape])
    }
}

impl FromIterator<Type> for Type {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> Type {
        let mut union = Type::default();
        for other in types {
            union.absorb(other);
        }
        union
    }
}

impl Shape {
    /// Whether the two differ at most in the types of their parts.
    fn is_like(&self, other: &Shape) -> bool {
        match (self, other) {
            (Shape::Named(a), Shape::Named(b)) => a == b,
            (Shape::Tuple(a), Shape::Tuple(b)) => a.len() == b.len(),
            (Shape::Object(a), Shape::Object(b)) => {
                a.iter().map(|field| field.name).eq(b.iter().map(|field| field.name))
            }
            (Shape::Variant(place, name, held), Shape::Variant(b_place, b_name, b_held)) => {
                (place, name, held.is_some()) == (b_place, b_name, b_held.is_some())
            }
            _ => discriminant(self) == discriminant(other),
        }
    }

    fn absorb(&mut self, like: Shape) {
        match (self, like) {
            (Shape::List(own), Shape::List(other))
            | (Shape::Variant(.., Some(own)), Shape::Variant(.., Some(other))) => own.absorb(other),
            (Shape::Tuple(own), Shape::Tuple(other)) => {
                for (own, other) in own.iter_mut().zip(other) {
                    own.absorb(other);
                }
            }
            (Shape::Map(keys, values), Shape::Map(other_keys, other_values)) => {
                keys.absorb(other_keys);
                values.absorb(other_values);
            }
            (Shape::Object(own), Shape::Object(other)) => {
                for (own, other) in own.iter_mut().zip(other) {
                    own.optional |= other.optional;
                    own.of.absorb(other.of);
                }
            }
            _ => {}
        }
    }
}

impl fmt::Display for Declarations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, definition) in self.definitions() {
            write!(f, "\nexport type {name} ={definition};\n")?;
        }
        Ok(())
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str("never") } else { f.write_str(&joined(&self.0, " | ")) }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Null => f.write_str("null"),
            Shape::Boolean => f.write_str("boolean"),
            Shape::Number => f.write_str("number"),
            Shape::String => f.write_str("string"),
            Shape::Named(name) => f.write_str(name),
            Shape::List(item) if item.0.len() > 1 => write!(f, "({item})[]"),
            Shape::List(item) => write!(f, "{item}[]"),
            Shape::Tuple(items) => match items.as_slice() {
                [first, ..] if items.len() > LONGEST_TUPLE && items.iter().all(|i| i == first) => {
                    Shape::List(first.clone()).fmt(f)
                }
                _ => write!(f, "[{}]", joined(items, ", ")),
            },
            Shape::Map(keys, values) => match keys.0.as_slice() {
                [Shape::Named(keys)] => write!(f, "{{ [key in {keys}]?: {values} }}"),
                _ => write!(f, "{{ [key: string]: {values} }}"),
            },
            Shape::Object(fields) if fields.is_empty() => f.write_str("{ [key: string]: never }"),
            Shape::Object(fields) => write!(f, "{{ {} }}", joined(fields, "; ")),
            Shape::Variant(_, name, None) => f.write_str(&quoted(name)),
            Shape::Variant(_, name, Some(held)) => write!(f, "{{ {}: {held} }}", key(name)),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}: {}", key(self.name), if self.optional { "?" } else { "" }, self.of)
    }
}

/// `text` as a string literal.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn key(name: &str) -> String {
    let is_bare = name.starts_with(char::is_alphabetic) && name.chars().all(is_identifier);
    if is_bare { name.into() } else { quoted(name) }
}

fn is_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn joined(items: &[impl ToString], between: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(between)
}
