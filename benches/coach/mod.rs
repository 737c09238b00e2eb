//! The coach on each shipped drill, beside `simulate` playing as many trials of the drill's own plans.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{BINARY, median, peak_megabytes};

const DRILLS: [&str; 5] =
    ["hold-the-bridge", "breach-the-gate", "short-handed", "hold-the-tollgate", "cross-the-ford"];

struct Run {
    seconds: f64,
    /// Until the first plan that beats the present orders.
    first_lead: f64,
    megabytes: f64,
    report: Value,
}

fn run(words: &str) -> Run {
    let (start, mut command) = (Instant::now(), Command::new(BINARY));
    let mut child =
        command.args(words.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (out, errors) = child.stdout.take().zip(child.stderr.take()).unwrap();
    std::thread::scope(|scope| {
        let times = BufReader::new(errors).lines().map(move |_| start.elapsed().as_secs_f64());
        let first_lead = scope.spawn(|| times.fold(f64::INFINITY, f64::min));
        let report = scope.spawn(|| serde_json::from_reader(BufReader::new(out)).unwrap());
        let mut megabytes = f64::NAN;
        while child.try_wait().unwrap().is_none() {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            std::thread::sleep(Duration::from_millis(20));
        }
        let seconds = start.elapsed().as_secs_f64();
        assert!(child.wait().unwrap().success());
        Run { seconds, first_lead: first_lead.join().unwrap(), megabytes, report: report.join().unwrap() }
    })
}

pub fn time() {
    for name in DRILLS {
        let plans =
            run(&format!("simulate {name} --json --trials 1")).report["plans"].as_array().unwrap().len();
        let pairs = [1, 2, 3].map(|seed| {
            let coached = run(&format!("coach {name} --json --follow --seed {seed}"));
            let trials = coached.report["trials_played"].as_u64().unwrap() / plans as u64;
            (coached, run(&format!("simulate {name} --json --seed {seed} --trials {trials}")))
        });
        let of = |figure: fn(&(Run, Run)) -> f64| median(pairs.iter().map(figure));
        let wins = pairs.each_ref().map(|(coached, simulated)| {
            let best = |run: &Run| {
                run.report["plans"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter_map(|it| it["win"].as_f64())
                    .fold(0.0, f64::max)
            };
            [best(coached), best(simulated)].map(|win| (win * 100.0).round())
        });
        println!(
            "coach {name}: {:.1} s, {:.2} x as many plain trials; first lead in {:.2} s; {:.0} MB; wins {:?}% against the shipped {}%",
            of(|it| it.0.seconds),
            of(|it| it.0.seconds / it.1.seconds),
            of(|it| it.0.first_lead),
            of(|it| it.0.megabytes),
            wins.map(|it| it[0]),
            wins[0][1],
        );
    }
}
