//! The rules of Overtime.
