//! Every file format: what it reads, what it writes back, and how it fails.

mod anvil;
mod bad_input;
mod bedrock_blocks;
mod bedrock_contents;
mod bedrock_floor;
mod bedrock_worlds;
mod block_entities;
mod families;
mod java;
mod java_state;
mod java_written;
mod mcedit;
mod minecraft_worlds;
mod real_files;
mod ron;
mod safe_saves;
mod shared_files;
mod structure;
mod support;
mod terraria;
mod terraria_old;
mod terraria_supports;
mod terraria_worlds;
mod written;
mod xz;
