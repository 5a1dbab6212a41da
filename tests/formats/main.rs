//! Every file format: what it reads, what it writes back, and how it fails.

mod bad_input;
mod java;
mod real_files;
mod ron;
mod safe_saves;
mod shared_files;
mod structure;
mod support;
mod terraria;
mod xz;
