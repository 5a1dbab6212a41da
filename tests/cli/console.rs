//! The console, through a pseudo-terminal, as WireHead's client drives it.

use rexpect::session::{PtySession, spawn_command};

use crate::{
    machine::TINY,
    support::{Folder, shared},
};

struct Client(PtySession);

impl Client {
    fn start(folder: &Folder, world: &str) -> Self {
        let mut command = folder.command(&["console", world]);
        command.env("TERM", "xterm");
        let mut client = Self(spawn_command(command, Some(120_000)).unwrap());
        client.wait_for("Server started");
        client
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.0.exp_string(text).unwrap();
    }

    #[track_caller]
    fn ask(&mut self, line: &str, reply: &str) {
        self.0.send_line(line).unwrap();
        self.wait_for(reply);
    }

    /// Sends lines at once, as the client does. None may be lost between prompts.
    fn set_up(&mut self, layout: &str, clock: &str) {
        let lines = format!("init\nbin config {layout}\nmonitor clock {clock} -1");
        self.ask(&lines, "Clock count started");
    }

    fn exit(mut self) {
        self.0.send_line("exit").unwrap();
        self.0.exp_eof().unwrap();
    }
}

#[test]
fn the_console_outlives_mistakes_and_ctrl_c_and_keeps_its_history() {
    let folder = Folder::with_world(TINY);
    let mut client = Client::start(&folder, "world.ron");
    client.set_up("10+1g1x2g0x1 10+1g1x8g0x1", "13 17");
    client.ask("trigger 13 17", "Trigger complete");
    client.ask("read 11 17", "Read complete: 1\r\n");
    client.ask("tirgger 13 17", "did you mean `trigger`?");
    client.ask("help pulse", "Sends N trips");
    client.ask("monitor clock count", "Clock count complete: 1\r\n");
    client.ask("pulse 13 17 1000000000000000", "%");
    client.0.send_control('c').unwrap();
    client.wait_for("cancelled");
    client.ask("tick 7", "Tick: 7");
    client.exit();

    let mut client = Client::start(&folder, "world.ron");
    client.wait_for("> ");
    client.ask("\x1b[A\x1b[A", "Tick: 7");
    client.exit();
}

#[test]
fn tab_completes_a_command_and_a_path_that_can_be_loaded() {
    let folder = Folder::with_world("");
    std::fs::copy(folder.path("world.ron"), folder.path("my (new) door.ron")).unwrap();
    let mut client = Client::start(&folder, "world.ron");
    client.wait_for("> ");
    client.ask("LOA\tmy\t", "Loaded my (new) door.ron");
    client.exit();
}

#[test]
#[ignore = "needs ../shared"]
fn wireheads_client_sequence_runs_a_program_on_computerraria() {
    let folder = Folder::new();
    folder.write(
        "fib.txt",
        tickloom::machine::hex::format(include_bytes!("../../assets/programs/fib.bin")),
    );
    let mut client = Client::start(
        &folder,
        shared("worlds/computerraria/computerraria.tar.gz")
            .to_str()
            .unwrap(),
    );
    client.set_up("2853+1g1ax8192g0x1 1143+1g3x32g131x24", "3194 153");
    client.ask("accel sync", "Sync complete");
    client.ask("bin write fib.txt", "Write complete");
    client.ask("accel preprocess", "Preprocess complete");
    client.ask("accel enable", "Accelerator enabled");
    client.ask("pulse 3194 153 1000", "Pulsed 1000 times");
    client.ask("monitor clock count", "Clock count complete: 1000\r\n");
    loop {
        client.ask("read 3199 156", "Read complete: ");
        if client.0.exp_string("\r\n").unwrap() == "1" {
            break;
        }
        client.ask("trigger 3194 153", "Trigger complete");
    }
    for wire in ["3243 226", "3404 350", "3198 198"] {
        client.ask(&format!("trigger {wire}"), "Trigger complete");
    }
    client.ask("accel sync", "Sync complete");
    client.ask(
        "bin config 2853+2g3x4096g0x1 4287+1g3x32g125x23\nbin read ram.txt",
        "Read complete",
    );
    client.exit();
    let ram = std::fs::read_to_string(folder.path("ram.txt")).unwrap();
    assert_eq!(
        (&ram[..27], ram.len()),
        ("DE C0 0D 60 CB 7E 19 06 00 ", 3 * 368 * 1024)
    );
}
