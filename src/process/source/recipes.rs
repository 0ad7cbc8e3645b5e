//! How each language is built and started.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::compiler::Compiler;
use super::java_outline::JavaOutline;
use super::language::Language;
use super::source_file::SourceFile;
use crate::process::launch::Launch;
use crate::process::limits::{Limits, STACKS_IN_ADDRESS_SPACE, address_space_limit};

/// Baekjoon defines these, and solutions test them to choose between a file and standard input.
const JUDGE_DEFINES: [&str; 2] = ["-DONLINE_JUDGE=1", "-DBOJ=1"];
const SANITIZER_FLAGS: [&str; 6] = [
    // At higher levels, a faulty write that nothing reads is removed before it can be caught.
    "-Og",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    // Checks the index of a `vector`, which may have room past its end.
    "-D_GLIBCXX_ASSERTIONS",
];
/// Without `-fno-semantic-interposition`, a library's calls to its own functions are not inlined.
/// Functions start on a cache line, or else even the length of the file's name could move their loops
/// and change their speed.
const LIBRARY_FLAGS: [&str; 6] =
    ["-O3", "-g", "-shared", "-fPIC", "-fno-semantic-interposition", "-falign-functions=64"];
const RUST_LIBRARY_FLAGS: [&str; 5] = [
    "--crate-type=cdylib",
    "-g",
    "-Ccodegen-units=1",
    "-Cpanic=abort",
    "-Cllvm-args=-align-all-functions=6",
];

/// As on Baekjoon.
const JAVA_STACK_MIB: u64 = 512;
const JAVA_FLAGS: [&str; 5] = [
    "-Dfile.encoding=UTF-8",
    "-XX:+UseSerialGC",
    // Otherwise a run that is ended leaves a file in the temporary folder.
    "-XX:-UsePerfData",
    // With reserved pages, Java needs 3 GiB to report that so large a stack has overflowed.
    "-XX:StackReservedPages=0",
    // Java 8 does not know `StackReservedPages`.
    "-XX:+IgnoreUnrecognizedVMOptions",
];

/// Checks the syntax of the file `argv[1]`, and writes the interpreter's path to `argv[2]`.
const PYTHON_CHECK: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
with open(sys.argv[2], 'wb') as note: note.write(sys.executable.encode())";
/// On Windows, `python` and `python3` may be stubs that only open the Store.
const PYTHON_NAMES: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };

#[derive(Clone, Copy)]
pub struct BuildOptions {
    pub sanitize: bool,
    /// The limit that the program will run within.
    pub memory_bytes: u64,
    /// Build a shared library, with full optimisation for the CPU of this name, in place of a program.
    pub library_for: Option<&'static str>,
}

pub struct Builder<'a> {
    pub source: &'a mut SourceFile,
    pub folder: &'a Path,
    pub options: BuildOptions,
}

impl Builder<'_> {
    /// Returns the command that runs the program.
    pub fn build(self, language: Language) -> Result<Launch> {
        match language {
            Language::C => {
                let commands = named_by("CC").unwrap_or_else(|| named(&["gcc", "clang", "cc"]));
                self.c_family("c", commands, &[&["-std=gnu11"], &["-std=gnu2x"]])
            }
            Language::Cpp => {
                let commands = named_by("CXX").unwrap_or_else(|| named(&["g++", "clang++", "c++"]));
                let dialects: [&[&str]; 4] =
                    [&["-std=gnu++17"], &["-std=gnu++20"], &["-std=gnu++2b"], &["-std=gnu++14"]];
                self.c_family("c++", commands, &dialects)
            }
            Language::Java => self.java(),
            Language::JavaScript => self.javascript(),
            Language::Python => self.python(),
            Language::Rust => self.rust(),
        }
    }

    /// `name` is the compiler's name for the language.
    fn c_family(self, name: &str, commands: Vec<Launch>, dialects: &[&[&str]]) -> Result<Launch> {
        let file = self.source.in_utf8(self.folder)?;
        let program = self.native_program();
        let mut arguments = words(["-w", "-pthread", "-x", name]);
        arguments.extend([file.into(), "-o".into(), program.clone().into(), "-lm".into()]);
        arguments.extend(["-iquote".into(), self.source.folder().into()]);
        arguments.extend(words(JUDGE_DEFINES));
        arguments.extend(match self.options.library_for {
            Some(cpu) => {
                let flag = if cfg!(target_arch = "aarch64") { "-mcpu" } else { "-march" };
                [words(LIBRARY_FLAGS), words([&format!("{flag}={cpu}")])].concat()
            }
            None if self.options.sanitize => words(SANITIZER_FLAGS),
            None => words(["-O2"]),
        });
        if cfg!(windows) && !self.options.sanitize {
            // The compiler's own DLLs need not be on the PATH.
            arguments.push("-static".into());
        }
        self.compiler(commands).run_in_any_dialect(&arguments, dialects)?;
        enlarge_stack(&program)?;
        let launch = Launch::new(program);
        if !self.options.sanitize {
            return Ok(launch);
        }
        // Leaks are not reported, since a judge ignores them. `handle_abort` gives a failed
        // assertion a stack trace with line numbers.
        Ok(launch
            .env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1")
            .env("UBSAN_OPTIONS", "print_stacktrace=1"))
    }

    fn rust(self) -> Result<Launch> {
        let file = self.source.in_utf8(self.folder)?;
        let program = self.native_program();
        // The crate's name would otherwise come from the file's, which may not be a valid one.
        let mut arguments = words(["-O", "-Awarnings", "--crate-name=solution"]);
        arguments.extend([file.into(), "-o".into(), program.clone().into()]);
        if let Some(cpu) = self.options.library_for {
            arguments.extend(words(RUST_LIBRARY_FLAGS));
            arguments.push(format!("-Ctarget-cpu={cpu}").into());
        }
        let editions: [&[&str]; 3] =
            [&["--edition=2021"], &["--edition=2024"], &["--edition=2015"]];
        self.compiler(named(&["rustc"])).run_in_any_dialect(&arguments, &editions)?;
        enlarge_stack(&program)?;
        Ok(Launch::new(program))
    }

    fn java(self) -> Result<Launch> {
        let outline = JavaOutline::of(&self.source.text);
        let file = self.source.copy_as(self.folder, outline.file_name().as_ref())?;
        let mut arguments = words(["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1"]);
        if address_space_limit().is_some() {
            let flags = java_memory_flags(self.options.memory_bytes.max(512 << 20));
            arguments.extend(flags.iter().map(|flag| format!("-J{flag}").into()));
            arguments.push("-J-XX:+UseSerialGC".into());
        }
        arguments.extend(words(["-encoding", "UTF-8", "-nowarn", "-proc:none"]));
        // Without a class path, a file in the current folder could stand in for a library class.
        arguments.extend(["-cp".into(), self.folder.into(), "-d".into(), self.folder.into()]);
        arguments.push(file.into());
        self.compiler(vec![java_tool("javac")]).run(&arguments)?;

        let main_class = outline.main_class().with_context(|| {
            format!("cannot run {}: none of its classes has a main method", self.source.name())
        })?;
        Ok(java_tool("java")
            .args(JAVA_FLAGS)
            .args(java_memory_flags(self.options.memory_bytes))
            .args(JUDGE_DEFINES)
            .arg("-cp")
            .arg(self.folder)
            .arg(main_class))
    }

    fn javascript(self) -> Result<Launch> {
        let file = self.source.in_utf8(self.folder)?;
        let check = ["--check".into(), file.clone().into()];
        let node = self.compiler(named(&["node", "nodejs"])).run(&check)?;
        Ok(node.arg("--stack-size=65536").arg(file))
    }

    fn python(self) -> Result<Launch> {
        // Python itself reads a file whose first or second line names its encoding.
        let names_its_encoding = self.source.text.lines().take(2).any(|line| {
            line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
        });
        let file = if names_its_encoding {
            self.source.original()
        } else {
            self.source.in_utf8(self.folder)?
        };
        let note = self.folder.join("interpreter");
        let mut check = words(["-W", "ignore", "-c", PYTHON_CHECK]);
        check.extend([file.clone().into(), note.clone().into()]);
        self.compiler(named(PYTHON_NAMES)).run(&check)?;

        // The command may be a launcher, such as `py` or pyenv's shim. Starting the interpreter
        // directly saves the launcher's time in every run.
        let interpreter = fs::read_to_string(note).context("Python did not say where it is")?;
        // `-B` keeps `__pycache__` out of the user's folder.
        Ok(Launch::new(interpreter).args(["-B", "-X", "utf8", "-W", "ignore"]).arg(file))
    }

    fn native_program(&self) -> PathBuf {
        use std::env::consts::{DLL_EXTENSION, EXE_EXTENSION};
        let extension = self.options.library_for.map_or(EXE_EXTENSION, |_| DLL_EXTENSION);
        self.folder.join("solution").with_extension(extension)
    }

    fn compiler(&self, commands: Vec<Launch>) -> Compiler<'_> {
        Compiler { commands, source: self.source, build_folder: self.folder }
    }
}

fn words<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.map(OsString::from).into()
}

fn named(names: &[&str]) -> Vec<Launch> {
    names.iter().map(Launch::new).collect()
}

/// The compiler that a variable such as `CXX` names, with any flags after it.
fn named_by(variable: &str) -> Option<Vec<Launch>> {
    let value = std::env::var(variable).ok()?;
    if Path::new(&value).is_file() {
        return Some(vec![Launch::new(value)]);
    }
    let mut words = value.split_whitespace();
    Some(vec![Launch::new(words.next()?).args(words)])
}

/// The sizes of the JVM's stacks and heap. It reserves all of them at the start, so under a limit on
/// address space they are scaled down to fit.
fn java_memory_flags(memory_bytes: u64) -> Vec<String> {
    // The heap may outgrow the limit, so that a program that needs too much is `MLE`, not `RE`.
    let heap_mib = (2 * (memory_bytes >> 20)).max(64);
    let Some(space_mib) = address_space_limit().map(|bytes| bytes >> 20) else {
        return vec![format!("-Xss{JAVA_STACK_MIB}m"), format!("-Xmx{heap_mib}m")];
    };
    vec![
        format!("-Xss{}m", JAVA_STACK_MIB.min(space_mib / STACKS_IN_ADDRESS_SPACE)),
        format!("-Xmx{}m", heap_mib.min(space_mib / 4)),
        // By default these two reserve 1 GiB and 240 MiB.
        "-XX:CompressedClassSpaceSize=64m".into(),
        "-XX:ReservedCodeCacheSize=64m".into(),
    ]
}

fn java_tool(name: &str) -> Launch {
    let tool = Launch::new(name);
    // Java names files after classes, and in the `C` locale it cannot spell a Korean name.
    if cfg!(target_os = "linux") { tool.env("LC_ALL", "C.UTF-8") } else { tool }
}

/// Where a Windows program holds the offset of its PE header.
const HEADER_POINTER: usize = 0x3c;
/// Where that header holds `SizeOfStackReserve`, in both its 32-bit and 64-bit forms.
const STACK_FIELD: usize = 96;

/// Gives a compiled program a judge's stack on Windows, where the size is a field in the program's
/// header and is usually 1 or 2 MiB. Each linker has its own flag for it, so the header is patched
/// here. On Unix the supervisor raises the stack limit instead.
fn enlarge_stack(program: &Path) -> Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    let mut bytes = fs::read(program).context("the compiler made no program")?;
    let field = stack_field(&mut bytes).context("the compiler made no Windows program")?;
    *field = (Limits::OFFICIAL.memory_bytes as u32).to_le_bytes();
    Ok(fs::write(program, bytes)?)
}

/// The field's low four bytes, which are all of it in a 32-bit program.
fn stack_field(program: &mut [u8]) -> Option<&mut [u8; 4]> {
    let pointer = program.get(HEADER_POINTER..)?.first_chunk()?;
    let header = u32::from_le_bytes(*pointer) as usize;
    program.get_mut(header + STACK_FIELD..)?.first_chunk_mut()
}
