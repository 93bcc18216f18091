//! Rows and their values, which serde reads into any struct or tuple.

use serde::de::value::{Error as ReadError, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use sqlx::{Column as _, ColumnIndex, Decode, Type};

use super::error::StoreError;

/// A value on its way to or from a column.
#[derive(Clone, Debug)]
pub(super) enum Cell {
    Integer(Option<i64>),
    Text(Option<String>),
}

macro_rules! cell_from {
    ($variant:ident: $($kind:ty),*) => {$(
        impl From<$kind> for Cell {
            fn from(value: $kind) -> Cell {
                Cell::$variant(Some(value.into()))
            }
        }

        impl From<Option<$kind>> for Cell {
            fn from(value: Option<$kind>) -> Cell {
                Cell::$variant(value.map(Into::into))
            }
        }
    )*};
}
cell_from!(Integer: bool, u8, u32, i32, i64);
cell_from!(Text: &str, &String, String);

impl From<usize> for Cell {
    fn from(count: usize) -> Cell {
        Cell::Integer(Some(count.try_into().unwrap_or(i64::MAX)))
    }
}

/// One row, as each column's name and value.
#[derive(Clone)]
pub(super) struct Row(pub(super) Vec<(String, Cell)>);

impl Row {
    pub(super) fn of<R: sqlx::Row>(row: &R) -> sqlx::Result<Row>
    where
        usize: ColumnIndex<R>,
        i64: for<'r> Decode<'r, R::Database> + Type<R::Database>,
        i32: for<'r> Decode<'r, R::Database> + Type<R::Database>,
        String: for<'r> Decode<'r, R::Database> + Type<R::Database>,
    {
        let mut cells = Vec::new();
        for column in row.columns() {
            let index = column.ordinal();
            // In PostgreSQL, a number that is written in a statement has 32 bits.
            let cell = (row.try_get::<Option<i64>, _>(index).map(Cell::from))
                .or_else(|_| row.try_get::<Option<i32>, _>(index).map(Cell::from))
                .or_else(|_| row.try_get::<Option<String>, _>(index).map(Cell::from))?;
            cells.push((column.name().to_owned(), cell));
        }
        Ok(Row(cells))
    }

    pub(super) fn get(&self, column: &str) -> Option<&Cell> {
        self.0.iter().find(|(name, _)| name == column).map(|(_, cell)| cell)
    }

    pub(super) fn read<T: DeserializeOwned>(self) -> Result<T, StoreError> {
        T::deserialize(self).map_err(|error| sqlx::Error::Decode(error.into()).into())
    }
}

impl<'de> Deserializer<'de> for Row {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_map(MapDeserializer::new(self.0.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_seq(SeqDeserializer::new(self.0.into_iter().map(|(_, cell)| cell)))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> Deserializer<'de> for Cell {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self {
            Cell::Integer(Some(value)) => visitor.visit_i64(value),
            Cell::Text(Some(value)) => visitor.visit_string(value),
            Cell::Integer(None) | Cell::Text(None) => visitor.visit_none(),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_bool(matches!(self, Cell::Integer(Some(1..))))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self {
            Cell::Integer(None) | Cell::Text(None) => visitor.visit_none(),
            value => visitor.visit_some(value),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match self {
            Cell::Text(Some(name)) => visitor.visit_enum(name.into_deserializer()),
            other => other.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq
        tuple tuple_struct map struct identifier ignored_any
    }
}

/// Reads a column that holds JSON, for `#[serde(deserialize_with)]`.
pub(super) fn json_column<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    column: D,
) -> Result<T, D::Error> {
    serde_json::from_str(&String::deserialize(column)?).map_err(serde::de::Error::custom)
}

impl IntoDeserializer<'_> for Cell {
    type Deserializer = Cell;

    fn into_deserializer(self) -> Cell {
        self
    }
}
