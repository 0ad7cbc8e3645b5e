//! Tells a command that the system can start from a source file that has to be built.

use std::path::{Path, PathBuf};

fn is_bare_name(command: &Path) -> bool {
    command.file_name() == Some(command.as_os_str())
}

/// The file to start, if `command` is named like a source file but can be executed as it is.
#[cfg(unix)]
pub fn as_executable(command: &Path) -> Option<PathBuf> {
    super::language::Language::of(command)?;
    let search_path = std::env::var_os("PATH").filter(|_| is_bare_name(command));
    let folders = search_path.iter().flat_map(std::env::split_paths).chain([".".into()]);
    folders.map(|folder| folder.join(command)).find(|file| can_be_executed(file))
}

/// The mode alone does not tell: on a disk that is shared with Windows, every file has it.
#[cfg(unix)]
fn can_be_executed(file: &Path) -> bool {
    use std::ffi::OsStr;
    use std::io::Read;
    use std::os::unix::ffi::OsStrExt;

    if !file.is_file() || rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    let mut start = Vec::new();
    let _ = std::fs::File::open(file).and_then(|file| file.take(256).read_to_end(&mut start));
    let Some(script) = start.strip_prefix(b"#!") else {
        // Linux's and macOS's own programs.
        return start.starts_with(b"\x7fELF") || start.starts_with(b"\xcf\xfa\xed\xfe");
    };
    let line = script.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let interpreter = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    // The system would take the carriage return of a Windows line end as part of a name.
    !line.ends_with(b"\r") && Path::new(OsStr::from_bytes(interpreter)).is_file()
}

/// The file to start, if `command` names a program in the current folder, with or without its
/// `.exe`. The command prompt looks there, but the standard library does not.
#[cfg(windows)]
pub fn as_executable(command: &Path) -> Option<PathBuf> {
    let mut file = Path::new(".").join(command);
    if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe")) {
        file.as_mut_os_string().push(".exe");
    }
    let is_source = super::language::Language::of(command).is_some();
    (is_bare_name(command) && !is_source && file.is_file()).then_some(file)
}
