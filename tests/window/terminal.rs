//! A command on a real terminal, which `script` provides.

use std::io::Read;
use std::process::{Command, Stdio};

#[test]
#[ignore = "needs script and mkfifo"]
fn a_command_that_takes_a_while_shows_that_it_is_working() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("scene.toml");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The scene does not arrive until the spinner has been seen.
    let command = format!("timeout 60 '{}' run scene.toml --rounds 1", env!("CARGO_BIN_EXE_throughshot"));
    let mut script = Command::new("script");
    script.args(["-qec", &command, "/dev/null"]).current_dir(folder.path()).env("TERM", "xterm");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut screen, mut seen) = (child.stdout.take().unwrap(), Vec::new());
    while !seen.ends_with(b"Working") {
        let mut byte = [0];
        screen.read_exact(&mut byte).expect("it ended with no spinner");
        seen.extend(byte);
    }
    std::fs::write(pipe, "size = [3, 3]").unwrap();
    screen.read_to_end(&mut seen).unwrap();
    assert!(child.wait().unwrap().success() && String::from_utf8_lossy(&seen).contains("Round 1 ends"));
}
