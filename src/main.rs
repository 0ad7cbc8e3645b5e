//! The `shark` command.

fn main() -> std::process::ExitCode {
    wizard_shark::internal::main()
}
