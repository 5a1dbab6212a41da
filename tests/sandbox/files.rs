//! Opening, saving, asking first, and autosaves.

use std::{fs, path::PathBuf, thread, time::Duration};

use bevy::{input::ButtonState, prelude::*};
use tickloom::{
    sandbox::{
        CommandLine, Document, FileRequest, KeyOrButton, Launch, Notice, Question, Recent, Source,
        Status, Worker, WorkerWorld,
    },
    workbench::editing::{Brush, Edit},
    world::Pos,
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

fn quits_after(bench: &mut Bench, request: FileRequest) -> bool {
    bench.app.world_mut().send_event(request);
    (0..6).any(|_| {
        bench.frames(1);
        bench.app.should_exit().is_some()
    })
}

/// Runs a frame in which the simulation's thread is too busy to take a request.
fn send_while_busy(bench: &mut Bench, event: impl Event) {
    bench.app.world_mut().send_event(event);
    bench.app.update();
}

fn draw_glass() -> Edit {
    Edit::Draw(
        Brush::Block("glass".parse().unwrap()),
        vec![Pos::flat(2, 2)],
    )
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
            .any(|ticket| fs::metadata(ticket.path()).unwrap().len() > 0)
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
    bench.start_new_build();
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
fn a_save_in_the_console_leaves_nothing_unsaved() {
    let (mut bench, path) = saved();
    bench.put("glass", (2, 2));
    bench.send(CommandLine(format!("save {}", path.display())));
    assert!(is_saved(&bench));
    bench.press("Ctrl+Z");
    assert!(!is_saved(&bench));
}

#[test]
fn rewinding_and_resetting_change_no_edit_and_so_leave_nothing_unsaved() {
    let (mut bench, _) = saved();
    for key in [".", ".", "J", ".", "T"] {
        bench.press(key);
        assert!(is_saved(&bench) && bench.blocks() == ["1 0 1 stone"]);
    }
}

#[test]
fn every_way_out_asks_before_dropping_an_edit() {
    let (mut bench, path) = saved();
    bench.put("glass", (2, 2));
    bench.start_new_build();
    pending(&mut bench);
    for verb in ["LOAD", "\"load\"", "at 500 load"] {
        bench.send(CommandLine(format!("{verb} '{}'", path.display())));
        pending(&mut bench);
    }
    bench.send(bevy::window::WindowCloseRequested {
        window: Entity::PLACEHOLDER,
    });
    let quit = pending(&mut bench);
    assert_eq!((bench.blocks().len(), bench.app.should_exit()), (2, None));

    assert!(quits_after(&mut bench, FileRequest::Save(None, Some(quit))));
    assert!(fs::read_to_string(path).unwrap().contains("glass"));
}

#[test]
fn a_failed_save_or_open_shows_why_and_keeps_the_work() {
    let (mut bench, _) = saved();
    bench.put("glass", (2, 2));
    bench.notices.clear();
    bench.start_new_build();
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
    bench.start_new_build();
    bench.notices.clear();
    bench
        .app
        .world_mut()
        .send_event(FileRequest::Confirmed(Box::new(FileRequest::Open(
            Source::File(path),
        ))));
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
fn an_autosave_that_failed_is_tried_again_with_no_further_edit() {
    let (mut bench, _) = saved();
    fs::write(bench.path("recovery"), "a file where the folder belongs").unwrap();
    bench.put("glass", (2, 2));
    let complains = |_| {
        thread::sleep(Duration::from_millis(1));
        bench.frames(1);
        (bench.notices.iter()).any(|notice| matches!(notice, Notice::Error(_)))
    };
    assert!((0..10_000).any(complains));
    fs::remove_file(bench.path("recovery")).unwrap();
    autosave(&mut bench);
    assert_eq!(autosaves(&bench), 1);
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

#[test]
fn an_edit_that_is_still_on_its_way_is_asked_about() {
    let (mut bench, _) = saved();
    send_while_busy(&mut bench, draw_glass());
    assert!(!quits_after(&mut bench, FileRequest::Quit));
    pending(&mut bench);
}

#[test]
fn an_edit_made_during_a_save_is_asked_about() {
    let (mut bench, _) = saved();
    let save = FileRequest::Save(None, Some(Box::new(FileRequest::Quit)));
    send_while_busy(&mut bench, save);
    bench.send(draw_glass());
    assert_eq!(bench.app.should_exit(), None);
    pending(&mut bench);
}

#[test]
fn a_second_try_closes_a_window_whose_simulation_is_stuck() {
    let (mut bench, _) = saved();
    send_while_busy(&mut bench, FileRequest::Quit);
    send_while_busy(&mut bench, FileRequest::Quit);
    bench.app.update();
    assert_eq!(bench.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn a_save_that_leaves_something_out_stays_open_to_say_so() {
    let (mut bench, _) = saved();
    bench.send(CommandLine("label 1 0 1 Doorstep".to_owned()));
    let path = Some(bench.path("door.mcstructure"));
    let save = FileRequest::Save(path, Some(Box::new(FileRequest::Quit)));
    assert!(!quits_after(&mut bench, save));
    assert!(
        bench
            .notices
            .iter()
            .any(|notice| matches!(notice, Notice::Warning(_))),
        "{:?}",
        bench.notices
    );
}

#[test]
fn edits_that_wait_for_a_tick_are_in_a_save_made_while_paused() {
    let (mut bench, path) = saved();
    bench.put("repeater", (3, 3));
    bench.click("Click", (3, 3));
    bench.send(CommandLine("place 5 0 5 slime".to_owned()));
    bench.press("Ctrl+S");
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains("delay=2") && text.contains("slime"), "{text}");
}

#[test]
fn a_label_is_an_edit() {
    let (mut bench, _) = saved();
    bench.send(CommandLine("label 1 0 1 Doorstep".to_owned()));
    assert!(!is_saved(&bench));
    bench.press("Ctrl+Z");
    assert!(is_saved(&bench) && bench.sim().labels().is_empty());
    bench.press("Ctrl+Y");
    assert_eq!(bench.sim().labels()[0].text, "Doorstep");
}

#[test]
fn edits_made_in_mid_tick_are_autosaved_in_the_end() {
    let (mut bench, _) = saved();
    bench.press(",");
    bench.put("glass", (2, 2));
    bench.frames(1000);
    assert!(bench.get::<Status>().stage.is_some());
    autosave(&mut bench);
    assert_eq!(autosaves(&bench), 1);
}

#[test]
fn a_window_that_goes_without_asking_leaves_an_autosave_and_a_discarded_one_does_not() {
    for discarded in [false, true] {
        let (mut bench, _) = saved();
        bench.put("glass", (2, 2));
        if discarded {
            bench.send(FileRequest::Confirmed(Box::new(FileRequest::Quit)));
        }
        bench.get_mut::<WorkerWorld>().close();
        assert_eq!(autosaves(&bench), usize::from(!discarded));
    }
}

#[test]
fn a_click_made_while_a_build_opens_does_not_reach_it() {
    let (mut bench, path) = saved();
    let open = FileRequest::Open(Source::File(path));
    send_while_busy(&mut bench, FileRequest::Confirmed(Box::new(open)));
    bench.point((4, 4));
    for state in [ButtonState::Pressed, ButtonState::Released] {
        bench.set(KeyOrButton::Mouse(MouseButton::Left), state);
        bench.app.update();
    }
    bench.frames(4);
    assert_eq!(bench.blocks(), ["1 0 1 stone"]);
}
