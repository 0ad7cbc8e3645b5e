//! What this binary does when `shark` starts it as the program under test, or as a compiler.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

/// As the first argument, makes this binary a program. A behaviour follows.
pub const BEHAVE: &str = "--behave";
/// A child holds a lock on this file for as long as it lives.
pub const HELD_BY_CHILD: &str = "held";
/// A child makes this file once it has its lock.
pub const CHILD_IS_UP: &str = "up";

/// Returns if this binary was started to run the tests.
pub fn act_if_asked() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let own_path = env::current_exe().unwrap();
    match (own_path.file_stem().and_then(OsStr::to_str), &arguments[..]) {
        (_, [BEHAVE, behaviour]) | (Some("py" | "python"), [.., BEHAVE, behaviour]) => {
            behave(behaviour);
        }
        // The check of a Python file asks for the interpreter's path in its last argument.
        (Some("py" | "python"), [.., note]) => fs::write(note, own_path.to_str().unwrap()).unwrap(),
        (Some("g++"), _) => {
            let output = arguments.iter().skip_while(|&&argument| argument != "-o").nth(1);
            fs::copy(&own_path, output.unwrap()).unwrap();
        }
        _ => return,
    }
    process::exit(0);
}

fn behave(behaviour: &str) {
    match behaviour {
        "add-up" => print!("{}\r\n", sum_of_cells()),
        "add-one" => println!("{}", sum_of_cells() + 1),
        "print-debug-text" => println!("{}{}", "debug\r\n".repeat(99_999), sum_of_cells()),
        "recurse" => println!("{}", sum_of_cells() + walk(499 * 499)),
        "exit-with-3" => process::exit(3),
        "abort" => process::abort(),
        "fault" => write_to_no_memory(),
        "panic" => panic!("out of sand"),
        "read-and-panic" => panic!("{} grains", sum_of_cells()),
        "sleep" => sleep_for_good(),
        "spin" => loop {
            std::hint::spin_loop();
        },
        "flood" => while io::stdout().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "hoard" => {
            let _hoard = black_box(vec![1_u8; 200 << 20]);
            sleep_for_good();
        }
        "hold-the-lock" => {
            let file = File::create(HELD_BY_CHILD).unwrap();
            file.lock().unwrap();
            fs::write(CHILD_IS_UP, "").unwrap();
            sleep_for_good();
        }
        "leave-a-child" => {
            start_a_child();
            println!("{}", sum_of_cells());
        }
        "sleep-with-a-child" => {
            start_a_child();
            sleep_for_good();
        }
        _ => panic!("there is no behaviour {behaviour}"),
    }
}

/// The answer to a tornado from which all of the sand is blown.
fn sum_of_cells() -> u64 {
    let input = io::read_to_string(io::stdin()).unwrap();
    input.split_whitespace().skip(1).map(|cell| cell.parse::<u64>().unwrap()).sum()
}

/// Returns 0, after taking over 128 bytes of stack for each cell.
fn walk(cells: u32) -> u64 {
    let padding = black_box([0_u64; 16]);
    if cells == 0 { 0 } else { walk(cells - 1) + black_box(&padding)[1] }
}

fn write_to_no_memory() {
    // SAFETY: no system maps the first page, so the write changes nothing and ends the process.
    unsafe { std::ptr::without_provenance_mut::<u8>(8).write_volatile(1) };
}

fn sleep_for_good() {
    thread::sleep(Duration::from_secs(999));
}

#[expect(clippy::zombie_processes, reason = "it is for `shark` to end the child")]
fn start_a_child() {
    Command::new(env::current_exe().unwrap()).args([BEHAVE, "hold-the-lock"]).spawn().unwrap();
    while !Path::new(CHILD_IS_UP).exists() {
        thread::sleep(Duration::from_millis(5));
    }
}
