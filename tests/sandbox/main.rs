//! The sandbox, driven as a user drives it: by keys, buttons and the pointer.
#![cfg(feature = "sandbox")]

mod bench;
mod building;
mod camera_and_time;
mod debugger;
mod files;
mod machine;
mod selecting;
mod undo;
#[cfg(target_os = "linux")]
mod window;
