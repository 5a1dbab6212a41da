//! The command language and the command line, as users meet them.

mod computerraria;
#[cfg(unix)]
mod console;
mod contract;
mod language;
mod machine;
mod manual;
mod outputs;
mod recipes;
mod scripts;
mod support;
mod unsimulated;
