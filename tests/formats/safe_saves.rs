//! Whatever stops a save, the old files are whole.

use std::{fs, io};

use tickloom::{
    formats,
    progress::Progress,
    world::{Build, Pos},
};

use crate::support::*;

/// A folder with a world and its sidecar, that world, and the world after an edit to both files.
fn before_and_after() -> (Folder, Build, Build) {
    let folder = Folder::new();
    folder.put("a.wld", World::new(279).bytes());
    folder.put("a.twld", gzip(&sidecar()));
    let before = folder.load("a.wld");
    let mut after = before.clone();
    place(&mut after, Pos::flat(0, 9), "logic_gate");
    place(&mut after, Pos::flat(0, 10), "color_pixel_box");
    (folder, before, after)
}

#[test]
fn a_replaced_game_file_is_kept_as_a_backup_that_opens() {
    let (folder, before, after) = before_and_after();
    folder.save(&after, "a.wld");
    assert_eq!(
        folder.names(),
        ["a.twld", "a.twld.bak", "a.wld", "a.wld.bak"]
    );
    assert_eq!(folder.load("a.wld").grid, after.grid);
    assert_eq!(folder.load("a.wld.bak"), before);

    for (name, symbol) in [("b.mcstructure", 'L'), ("b.TEditSch", 's')] {
        folder.put(name, "the old bytes");
        folder.save(&typed(&format!(r#"layers: {{0: ["{symbol}"]}}"#)), name);
        assert_eq!(folder.read(&format!("{name}.bak")), b"the old bytes");
    }
}

#[test]
fn the_first_backups_of_a_pair_outlast_any_number_of_saves() {
    for has_own_backup in [false, true] {
        let (folder, before, mut after) = before_and_after();
        if has_own_backup {
            folder.put("a.wld.bak", "the game's own");
        }
        for row in 0..5 {
            place(&mut after, Pos::flat(1, row), "color_pixel_box");
            folder.save(&after, "a.wld");
        }
        if has_own_backup {
            assert_eq!(folder.read("a.wld.1.bak"), b"the game's own");
            assert_eq!(folder.load("a.wld.2.bak"), before);
        } else {
            assert_eq!(folder.load("a.wld.1.bak"), before);
        }
        assert!(folder.names().len() <= 8, "{:?}", folder.names());
    }
}

#[test]
fn a_hand_written_file_is_kept_as_a_backup_and_a_saved_one_is_not() {
    for text in [
        "// Mine\n(version: 1)",
        r#"(version: 1, layers: {0: ["L-O"]})"#,
    ] {
        let folder = Folder::new();
        folder.put("a.ron", text);
        let mut build = folder.load("a.ron");
        for row in 1..4 {
            place(&mut build, Pos::flat(0, row), "stone");
            folder.save(&build, "a.ron");
        }
        assert_eq!(folder.names(), ["a.ron", "a.ron.bak"]);
        assert_eq!(folder.read("a.ron.bak"), text.as_bytes());
    }
}

#[test]
fn saves_of_one_pair_at_the_same_time_take_turns() {
    let (folder, before, _) = before_and_after();
    let builds = [2, 3, 4, 5].map(|row| {
        let mut build = before.clone();
        place(&mut build, Pos::flat(0, row), "terraria:stone");
        place(&mut build, Pos::flat(1, row), "color_pixel_box");
        build
    });
    for _ in 0..10 {
        std::thread::scope(|scope| {
            for build in &builds {
                scope.spawn(|| folder.save(build, "a.wld"));
            }
        });
        let winner = |name| {
            let grid = folder.load(name).grid;
            builds
                .iter()
                .position(|build| build.grid == grid)
                .expect("halves of two saves")
        };
        assert_ne!(winner("a.wld"), winner("a.wld.bak"));
    }
    assert!(!folder.names().concat().contains("lock"));
}

#[test]
fn a_world_never_inherits_another_worlds_sidecar() {
    let (folder, before, _) = before_and_after();
    let plain = load_bytes("b.wld", World::new(279).bytes()).build;
    assert_says(folder.save(&plain, "a.wld").concat(), &["a.twld.bak"]);
    assert_eq!(folder.load("a.wld"), plain);
    assert_eq!(folder.load("a.wld.bak"), before);
    folder.save(&plain, "a.wld");
    assert_eq!(folder.load("a.wld.bak"), plain);

    folder.put("c.twld", "belongs to c.tar.gz");
    for name in ["c.wld", "c.wld.gz"] {
        let refused = formats::save(&plain, &folder.path(name), &Progress::default());
        assert_says(refused.unwrap_err(), &["c.twld", "another name"]);
    }
}

#[test]
fn a_pair_stopped_between_any_two_renames_loads_as_all_old_or_all_new() {
    let renames = [
        ("new.wld", "a.wld.pending"),
        ("new.twld", "a.twld.pending"),
        ("a.wld.pending", "a.wld"),
        ("a.twld.pending", "a.twld"),
    ];
    for done in 0..=renames.len() {
        let (folder, before, after) = before_and_after();
        folder.save(&after, "new.wld");
        for (from, to) in &renames[..done] {
            fs::rename(folder.path(from), folder.path(to)).unwrap();
        }
        let expected = if done < 3 { &before } else { &after };
        assert_eq!(folder.load("a.wld").grid, expected.grid, "after {done}");

        folder.save(&before, "a.wld");
        assert_eq!(folder.load("a.wld").grid, before.grid);
        assert_eq!(folder.load("a.wld.bak").grid, expected.grid);
        assert!(!folder.names().concat().contains("pending"));
    }
}

#[test]
fn a_file_that_could_not_be_opened_again_is_not_written() {
    let mut escapes = typed("");
    escapes.name = "\n".repeat(1_000_000);
    assert_unwritable(&escapes, "a.ron", &["too large"]);

    let mut outside = typed("");
    place(&mut outside, Pos::flat(1_000_001, 0), "stone");
    assert_unwritable(&outside, "a.ron", &["outside the world"]);

    let long = typed(r#"cells: {(-600000, 0): "stone", (600000, 0): "stone"}"#);
    assert_unwritable(&long, "a.mcstructure", &["too large", "along a side"]);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    let path = folder.put("notes.txt", "old");
    let result = formats::write_atomically(&path, |out| {
        out.write_all(&[0; 1 << 20])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_says(result.unwrap_err(), &["notes.txt", "storage"]);
    assert_eq!(
        (folder.names().len(), folder.read("notes.txt")),
        (1, b"old".into())
    );
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new();
    let path = folder.put("a.ron", "old");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let refused = formats::save(&typed(""), &path, &Progress::default());
    assert_says(refused.unwrap_err(), &["read-only"]);
    assert_eq!(folder.read("a.ron"), b"old");
}

#[cfg(unix)]
mod unix {
    use std::{
        fs::Permissions,
        os::unix::{
            fs::{MetadataExt, PermissionsExt, symlink},
            process::{CommandExt, ExitStatusExt},
        },
        process::{Command, Output},
    };

    use super::*;

    const PROGRAM: &str = env!("CARGO_BIN_EXE_tickloom");

    /// Saves a far larger world over the pair, in a shell that was first given some commands.
    fn overwrite(folder: &Folder, setup: &str) -> Output {
        folder.put("big.ron", r#"(version: 1, layers: {0: ["s"]})"#);
        let script = format!(r#"{setup}; exec "$0" convert big.ron a.wld --force"#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, PROGRAM]).current_dir(&folder.0);
        shell.output().unwrap()
    }

    #[test]
    fn running_out_of_space_leaves_the_pair_whole() {
        let (folder, before, _) = before_and_after();
        let output = overwrite(&folder, "trap '' XFSZ; ulimit -f 4");
        assert_eq!(output.status.code(), Some(1));
        assert_says(
            String::from_utf8_lossy(&output.stderr),
            &["a.wld", "too large"],
        );
        assert_eq!(folder.names(), ["a.twld", "a.wld", "big.ron"]);
        assert_eq!(folder.load("a.wld"), before);
    }

    #[test]
    fn a_kill_in_mid_write_leaves_the_pair_whole() {
        let (folder, before, _) = before_and_after();
        // Passing this limit is a fatal signal, so the process dies with its file half written.
        let output = overwrite(&folder, "ulimit -c 0; ulimit -f 4");
        assert!(output.status.signal().is_some());
        assert_eq!(folder.load("a.wld"), before);
    }

    #[test]
    fn a_read_only_folder_leaves_the_pair_whole() {
        let (folder, before, _) = before_and_after();
        let mut command = Command::new(PROGRAM);
        // Root may write anywhere, so then another user runs a copy that it can reach.
        if fs::metadata(&folder.0).unwrap().uid() == 0 {
            let copied = Command::new("cp")
                .arg(PROGRAM)
                .arg(folder.path("program"))
                .status();
            assert!(copied.unwrap().success());
            for name in folder.names() {
                fs::set_permissions(folder.path(&name), Permissions::from_mode(0o755)).unwrap();
            }
            command = Command::new(folder.path("program"));
            command.uid(65534);
        }
        fs::set_permissions(&folder.0, Permissions::from_mode(0o555)).unwrap();
        let output = command
            .args(["convert", "a.wld", "a.wld", "--force"])
            .current_dir(&folder.0)
            .output();
        fs::set_permissions(&folder.0, Permissions::from_mode(0o755)).unwrap();
        assert_says(
            String::from_utf8_lossy(&output.unwrap().stderr),
            &["a.wld", "denied"],
        );
        assert_eq!(folder.load("a.wld"), before);
    }

    #[test]
    fn saving_keeps_links_and_permissions() {
        let folder = Folder::new();
        let real = folder.put("real.ron", "old");
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        symlink(&real, folder.path("link.ron")).unwrap();
        folder.save(&typed(r#"name: "New""#), "link.ron");
        assert_eq!(folder.load("real.ron").name, "New");
        assert_eq!(fs::metadata(real).unwrap().mode() & 0o777, 0o640);
    }
}
