//! Waveforms and graphs, as other tools read them.

use std::{fs, io::BufReader};

use tickloom::analysis::{Probe, write_dot, write_vcd};
use vcd::{Command, Parser};

use crate::{
    HALVER, LINE,
    support::{Bench, Folder, assert_contains},
};

#[test]
fn an_independent_parser_reads_the_waveforms_back() {
    let folder = Folder::new();
    let mut bench = Bench::new(&format!("{HALVER}\n{LINE}"));
    bench.session.folder = folder.path("");
    bench.run("probe '$end é [0]' 4 0 10\nprobe both 2 0 and 6 3\nprobe power 1st 1 0 10\npulse 0 0 2\nuse 0 0 10\ntick 8\nvcd out.vcd");
    let waves = [
        "$end é [0]   _____#####",
        "both         1000000000",
        "1st          00ffffffff",
    ];
    assert_eq!(bench.run("waves 10"), waves);

    let mut parser = Parser::new(BufReader::new(
        fs::File::open(folder.path("out.vcd")).unwrap(),
    ));
    let header = parser.parse_header().unwrap();
    let vars =
        ["_end____0_", "both", "_1st"].map(|name| header.find_var(&["build", name]).unwrap());
    assert_eq!(vars.map(|var| var.size), [1, 2, 4]);
    let name = |code| &vars.iter().find(|var| var.code == code).unwrap().reference;
    let commands = parser.map(|command| match command.unwrap() {
        Command::Timestamp(moment) => format!("#{moment}"),
        Command::ChangeScalar(code, value) => format!("{}={value}", name(code)),
        Command::ChangeVector(code, value) => format!("{}={value}", name(code)),
        other => panic!("{other:?}"),
    });
    let expected = "#200 _end____0_=0 both=10 _1st=0 #201 both=1 #202 both=0 #203 _1st=1111 #206 _end____0_=1 #210";
    assert_eq!(commands.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn probes_keep_different_names_when_their_letters_are_replaced() {
    let mut bench = Bench::new(&format!("{LINE}\nprobe да 0 0 10\nprobe не 4 0 10"));
    let mut dump = Vec::new();
    write_vcd(&mut dump, bench.session.debugger().probes(), 200).unwrap();
    let header = Parser::new(&dump[..]).parse_header().unwrap();
    let code = |name| header.find_var(&["build", name]).unwrap().code;
    assert_ne!(code("__"), code("___1"));
}

#[test]
fn the_graph_has_weighted_edges_and_keeps_labels_as_text() {
    let folder = Folder::new();
    let mut bench = Bench::new("row 0 0 0 lever, 3*dust, lamp\nlabel 0 0 0 'say \"hi\" \\'\ntick");
    bench.run(&format!("dot {}", folder.path("graph.dot").display()));
    let dot = fs::read_to_string(folder.path("graph.dot")).unwrap();
    assert_contains(
        &dot,
        r#""(0, 0, 0)" [label="say \"hi\" \\\nlever\n(0, 0, 0)", shape=invhouse];"#,
    );
    assert_contains(
        &dot,
        r#""(0, 0, 0)" -> "(4, 0, 0)" [label="2", style=solid];"#,
    );
}

#[test]
fn the_graph_of_wiring_leads_from_tile_to_group_to_tile() {
    let bench = Bench::new(
        "set 0 0 terraria:lever\ncolumn 3 0 logic_lamp state=faulty, logic_lamp, logic_gate, terraria:torch
        wire red 1 1 to 1 0 to 3 0\nwire blue 3 2 to 3 3",
    );
    let mut dot = Vec::new();
    write_dot(&mut dot, &bench.sim).unwrap();
    let dot = String::from_utf8(dot)
        .unwrap()
        .replace(char::is_numeric, "N");
    assert_eq!(dot.matches("[label=").count(), 3, "{dot}");
    let edges = dot
        .lines()
        .filter_map(|line| line.contains("->").then_some(line.trim()));
    let expected = [
        r#""(N, N, N)" -> wireN [color=red];"#,
        r#""(N, N, N)" -> wireN [color=blue];"#,
        r#"wireN -> "(N, N, N)" [color=red, style=dashed];"#,
        r#"wireN -> "(N, N, N)" [color=blue];"#,
    ];
    assert_eq!(Vec::from_iter(edges), expected);
}

#[test]
fn a_long_waveform_keeps_its_start_even_through_a_rewind() {
    let pulses = Probe::MAX_CHANGES + 100_000;
    let mut bench =
        Bench::new("set 1 0 terraria:torch\nwire red 0 0 to 1 0\nprobe a 1 0\nhistory on");
    let changes = |bench: &mut Bench| {
        let (mut dump, debugger) = (Vec::new(), bench.session.debugger());
        write_vcd(&mut dump, debugger.probes(), debugger.now()).unwrap();
        let dump = String::from_utf8(dump).unwrap();
        assert_contains(&dump[..400].replace('\n', " "), "#0 1p0 #1 0p0 #2 1p0");
        dump.matches("p0\n").count()
    };
    bench.run(&format!("pulse 0 0 {pulses}"));
    assert_eq!(changes(&mut bench), pulses + 1);
    bench.run(&format!("rewind {}\npulse 0 0 5", pulses - 70_000));
    assert_eq!(changes(&mut bench), 70_006);
}
