//! The `tickloom` program.

fn main() {}
