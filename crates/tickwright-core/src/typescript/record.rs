//! A serializer that gives the type of the JSON that a value would be.

use serde::de::value::Error;
use serde::{Serialize, Serializer, ser};

use super::shape::{Declarations, Field, Shape, Type};

type Recorded<T = Type> = Result<T, Error>;
type Name = &'static str;

/// Declares each struct and enum that it meets.
pub(super) struct TypeRecorder<'a>(&'a mut Declarations);

/// A collection, struct or variant whose parts are being recorded.
pub(super) struct Parts<'a> {
    declarations: &'a mut Declarations,
    owner: Owner,
    keys: Vec<Type>,
    items: Vec<Type>,
    fields: Vec<Field>,
}

/// The struct or variant that some [`Parts`] belong to, if it has a name.
enum Owner {
    Anonymous,
    Struct(Name),
    Variant(Name, u32, Name),
}

impl<'a> TypeRecorder<'a> {
    pub(super) fn type_of<T: Serialize + ?Sized>(value: &T, to: &mut Declarations) -> Recorded {
        value.serialize(TypeRecorder(to))
    }

    fn parts(self, owner: Owner) -> Recorded<Parts<'a>> {
        Ok(Parts { declarations: self.0, owner, keys: vec![], items: vec![], fields: vec![] })
    }
}

impl Owner {
    fn holding(self, held: Type, declarations: &mut Declarations) -> Recorded {
        match self {
            Owner::Anonymous => Ok(held),
            Owner::Struct(name) => declarations.declare(name, held),
            Owner::Variant(name, place, variant) => {
                declarations.declare(name, Shape::Variant(place, variant, Some(held)).into())
            }
        }
    }
}

macro_rules! scalars {
    ($($shape:expr => $($method:ident($type:ty))*;)*) => {
        $($(fn $method(self, _: $type) -> Recorded {
            Ok($shape.into())
        })*)*
    };
}

impl<'a> Serializer for TypeRecorder<'a> {
    type Ok = Type;
    type Error = Error;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    scalars! {
        Shape::Boolean => serialize_bool(bool);
        Shape::Number => serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64);
        Shape::Number => serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64);
        Shape::Number => serialize_i128(i128) serialize_u128(u128);
        Shape::Number => serialize_f32(f32) serialize_f64(f64);
        Shape::String => serialize_char(char) serialize_str(&str);
        Shape::List(Shape::Number.into()) => serialize_bytes(&[u8]);
        Shape::Null => serialize_unit_struct(Name);
    }

    fn serialize_unit(self) -> Recorded {
        Ok(Shape::Null.into())
    }

    fn serialize_none(self) -> Recorded {
        Ok(Shape::Null.into())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Recorded {
        Ok(Type::from_iter([value.serialize(self)?, Shape::Null.into()]))
    }

    fn serialize_unit_variant(self, name: Name, place: u32, variant: Name) -> Recorded {
        self.0.declare(name, Shape::Variant(place, variant, None).into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Recorded {
        Owner::Struct(name).holding(TypeRecorder::type_of(value, self.0)?, self.0)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        place: u32,
        variant: Name,
        value: &T,
    ) -> Recorded {
        Owner::Variant(name, place, variant).holding(TypeRecorder::type_of(value, self.0)?, self.0)
    }

    fn serialize_seq(self, _: Option<usize>) -> Recorded<Parts<'a>> {
        self.parts(Owner::Anonymous)
    }

    fn serialize_tuple(self, _: usize) -> Recorded<Parts<'a>> {
        self.parts(Owner::Anonymous)
    }

    fn serialize_map(self, _: Option<usize>) -> Recorded<Parts<'a>> {
        self.parts(Owner::Anonymous)
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Recorded<Parts<'a>> {
        self.parts(Owner::Struct(name))
    }

    fn serialize_struct(self, name: Name, _: usize) -> Recorded<Parts<'a>> {
        self.parts(Owner::Struct(name))
    }

    fn serialize_tuple_variant(
        self,
        name: Name,
        place: u32,
        variant: Name,
        _: usize,
    ) -> Recorded<Parts<'a>> {
        self.parts(Owner::Variant(name, place, variant))
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        place: u32,
        variant: Name,
        _: usize,
    ) -> Recorded<Parts<'a>> {
        self.parts(Owner::Variant(name, place, variant))
    }
}

/// Implements serde's traits for parts that come in order, given the shape that they add up to.
macro_rules! ordered {
    ($($trait:ident::$method:ident => $whole:expr;)*) => {
        $(impl ser::$trait for Parts<'_> {
            type Ok = Type;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Recorded<()> {
                TypeRecorder::type_of(item, self.declarations).map(|of| self.items.push(of))
            }

            fn end(self) -> Recorded {
                self.owner.holding($whole(self.items).into(), self.declarations)
            }
        })*
    };
}

ordered! {
    SerializeSeq::serialize_element => |items| Shape::List(Type::from_iter(items));
    SerializeTuple::serialize_element => Shape::Tuple;
    SerializeTupleStruct::serialize_field => Shape::Tuple;
    SerializeTupleVariant::serialize_field => Shape::Tuple;
}

/// Implements serde's traits for parts that have names.
macro_rules! named {
    ($($trait:ident),*) => {
        $(impl ser::$trait for Parts<'_> {
            type Ok = Type;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Recorded<()> {
                let of = TypeRecorder::type_of(value, self.declarations)?;
                self.fields.push(Field { name, optional: false, of });
                Ok(())
            }

            fn skip_field(&mut self, name: Name) -> Recorded<()> {
                self.fields.push(Field { name, optional: true, of: Type::default() });
                Ok(())
            }

            fn end(self) -> Recorded {
                self.owner.holding(Shape::Object(self.fields).into(), self.declarations)
            }
        })*
    };
}

named!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts<'_> {
    type Ok = Type;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Recorded<()> {
        TypeRecorder::type_of(key, self.declarations).map(|of| self.keys.push(of))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Recorded<()> {
        TypeRecorder::type_of(value, self.declarations).map(|of| self.items.push(of))
    }

    fn end(self) -> Recorded {
        Ok(Shape::Map(Type::from_iter(self.keys), Type::from_iter(self.items)).into())
    }
}
