//! Opening, saving, asking first, and autosaves.

use std::{fs, path::PathBuf, thread, time::Duration};

use bevy::prelude::*;
use tickloom::sandbox::{
    CommandLine, Document, FileRequest, Launch, Notice, Question, Recent, Source, Status,
    worker::Worker,
};

use crate::bench::Bench;

/// A sandbox with one stone, saved in `door é.ron`.
fn saved() -> (Bench, PathBuf) {
    let mut bench = Bench::paused();
    bench.put("stone", (1, 1));
    bench.press("Ctrl+S");
    let Question::SavePath(then) = std::mem::take(&mut *bench.get_mut::<Question>()) else {
        panic!("no file was asked for")
    };
    let path = bench.path("door é.ron");
    bench.send(FileRequest::Save(Some(path.clone()), then));
    (bench, path)
}

fn is_saved(bench: &Bench) -> bool {
    bench.get::<Document>().is_saved(bench.get::<Status>())
}

fn pending(bench: &mut Bench) -> Box<FileRequest> {
    match std::mem::take(&mut *bench.get_mut::<Question>()) {
        Question::SaveFirst(request) => request,
        other => panic!("it asked {other:?}"),
    }
}

fn autosaves(bench: &Bench) -> usize {
    let names = fs::read_dir(bench.folder.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .filter(|name| name.to_string_lossy().starts_with("door é.autosave"))
        .count()
}

/// Lets the autosave come due, and waits for the thread that writes it.
fn autosave(bench: &mut Bench) {
    bench.frames(220);
    let written = || {
        let tickets = fs::read_dir(bench.path("recovery"))
            .into_iter()
            .flatten()
            .flatten();
        tickets
            .filter(|ticket| ticket.path().extension().is_some_and(|end| end == "ticket"))
            .any(|ticket| ticket.metadata().unwrap().len() > 0)
    };
    assert!((0..2000).any(|_| written() || {
        thread::sleep(Duration::from_millis(5));
        false
    }));
}

/// Drops a sandbox without closing it, and starts another.
fn crash(bench: Bench) -> Bench {
    let folder = bench.folder.clone();
    drop(bench);
    // The writing thread holds the ticket until it has ended.
    let restart = |_| {
        thread::sleep(Duration::from_millis(20));
        Bench::launch(Launch::default(), folder.clone())
    };
    (0..200)
        .map(restart)
        .find(|bench| matches!(bench.get(), Question::Recover(_)))
        .expect("the autosave is offered")
}

#[test]
fn a_saved_build_is_recent_and_opens_again_when_dropped_on_the_window() {
    let (mut bench, path) = saved();
    assert_eq!(bench.get::<Recent>()[..], [path.as_path()]);
    bench.press("Ctrl+N");
    assert!(bench.blocks().is_empty());
    bench.send(FileDragAndDrop::DroppedFile {
        window: Entity::PLACEHOLDER,
        path_buf: path,
    });
    assert_eq!(bench.blocks(), ["1 0 1 stone"]);
}

#[test]
fn undoing_back_to_the_save_leaves_nothing_unsaved() {
    let (mut bench, _) = saved();
    bench.put("glass", (2, 2));
    assert!(!is_saved(&bench));
    bench.press("Ctrl+Z");
    assert!(is_saved(&bench));
}

#[test]
fn every_way_out_asks_before_dropping_an_edit() {
    let (mut bench, path) = saved();
    bench.put("glass", (2, 2));
    bench.press("Ctrl+N");
    pending(&mut bench);
    bench.send(CommandLine(format!("LOAD '{}'", path.display())));
    pending(&mut bench);
    bench.send(bevy::window::WindowCloseRequested {
        window: Entity::PLACEHOLDER,
    });
    let quit = pending(&mut bench);
    assert_eq!((bench.blocks().len(), bench.app.should_exit()), (2, None));

    bench
        .app
        .world_mut()
        .send_event(FileRequest::Save(None, Some(quit)));
    bench.frames(2);
    assert_eq!(bench.app.should_exit(), Some(AppExit::Success));
    assert!(fs::read_to_string(path).unwrap().contains("glass"));
}

#[test]
fn a_failed_save_or_open_shows_why_and_keeps_the_work() {
    let (mut bench, _) = saved();
    bench.put("glass", (2, 2));
    bench.notices.clear();
    bench.press("Ctrl+N");
    let then = Some(pending(&mut bench));
    bench.send(FileRequest::Save(
        Some(bench.path("nowhere/door.ron")),
        then,
    ));
    let open = FileRequest::Open(Source::File(bench.path("missing.wld")));
    bench.send(FileRequest::Confirmed(Box::new(open)));
    let [Notice::Error(save), Notice::Error(open)] = &bench.notices[..] else {
        panic!("{:?}", bench.notices)
    };
    assert!(save.contains("door.ron") && open.contains("missing.wld"));
    assert_eq!((bench.blocks().len(), is_saved(&bench)), (2, false));
}

#[test]
fn work_can_still_be_saved_after_a_fault_on_the_simulation_thread() {
    let (mut bench, path) = saved();
    bench.put("glass", (2, 2));
    bench
        .get::<Worker>()
        .run(|_| panic!("a fault made for this test"));
    bench.frames(3);
    assert!(matches!(bench.get(), Question::SavePath(None)));
    bench.press("Ctrl+S");
    assert!(fs::read_to_string(path).unwrap().contains("glass"));
}

#[test]
fn a_cancelled_open_keeps_the_build_and_is_no_error() {
    let (mut bench, path) = saved();
    bench.press("Ctrl+N");
    bench.notices.clear();
    bench
        .app
        .world_mut()
        .send_event(FileRequest::Open(Source::File(path)));
    bench.app.update();
    bench.get::<Worker>().task().unwrap().progress.cancel();
    bench.frames(3);
    assert_eq!((bench.blocks().len(), &bench.notices[..]), (0, &[][..]));
    assert!(bench.get::<Worker>().task().is_none());
}

#[test]
fn a_file_is_pasted_like_the_clipboard() {
    let (mut bench, path) = saved();
    bench.send(FileRequest::Paste(path));
    bench.click("Click", (2, 3));
    assert_eq!(bench.blocks(), ["1 0 1 stone", "2 0 3 stone"]);
}

#[test]
fn an_autosave_lies_beside_the_file_and_is_offered_only_after_a_crash() {
    let (mut bench, path) = saved();
    let original = fs::read(&path).unwrap();
    bench.put("glass", (2, 2));
    autosave(&mut bench);
    assert_eq!((autosaves(&bench), fs::read(&path).unwrap()), (1, original));
    let second_window = Bench::launch(Launch::default(), bench.folder.clone());
    assert!(matches!(second_window.get(), Question::None));

    let mut bench = crash(bench);
    let Question::Recover(found) = std::mem::take(&mut *bench.get_mut::<Question>()) else {
        unreachable!()
    };
    bench.send(FileRequest::Open(Source::Autosave(found)));
    assert_eq!(
        (bench.blocks().len(), is_saved(&bench), autosaves(&bench)),
        (2, false, 1)
    );
    bench.press("Ctrl+S");
    assert_eq!(autosaves(&bench), 0);
    assert!(fs::read_to_string(path).unwrap().contains("glass"));
}

#[test]
fn a_build_that_was_never_saved_survives_a_crash_too() {
    let mut bench = Bench::paused();
    bench.put("glass", (2, 2));
    autosave(&mut bench);
    let mut bench = crash(bench);
    let Question::Recover(found) = bench.get::<Question>().clone() else {
        unreachable!()
    };
    bench.send(FileRequest::Forget(found));
    assert_eq!(fs::read_dir(bench.path("recovery")).unwrap().count(), 0);
}
