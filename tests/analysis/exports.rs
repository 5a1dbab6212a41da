//! Waveforms and graphs, as other tools read them.

use std::{fs, io::BufReader};

use tickloom::analysis::write_vcd;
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
