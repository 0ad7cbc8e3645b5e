//! `shark`'s side: keeps a [supervisor](super::supervisor) for each thread that runs the program.

use std::io::{self, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use super::supervisor::{self, Response};
use crate::process::execution::RunRecord;
use crate::process::launch::{Launch, RunError, own_binary};
use crate::process::limits::Limits;
use crate::process::running::RunInProgress;
use crate::process::streams::InputFile;
use crate::support::locking::lock;

pub struct Runner {
    launch: Launch,
    /// Supervisors that are not in use. A run takes one and puts it back, or starts one if there is
    /// none.
    idle: Mutex<Vec<Supervisor>>,
}

impl Runner {
    pub fn new(launch: Launch) -> Self {
        Self { launch, idle: Mutex::default() }
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<RunRecord, RunError> {
        let idle = lock(&self.idle).pop();
        let mut supervisor = match idle {
            Some(supervisor) => supervisor,
            None => Supervisor::start(&self.launch)?,
        };
        let record = supervisor.run(input, limits)?;
        lock(&self.idle).push(supervisor);
        Ok(record)
    }
}

struct Supervisor {
    process: Child,
    /// Shared with the interrupt, which closes it to say "stop now".
    socket: Arc<UnixStream>,
    input: InputFile,
}

impl Supervisor {
    fn start(launch: &Launch) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let input = InputFile::new()?;
        let mut command = Command::new(own_binary()?);
        launch.set_environment(&mut command);
        let process = command
            .arg(supervisor::ARGUMENT)
            .arg(&launch.program)
            .args(&launch.arguments)
            .stdin(input.for_child()?)
            .stdout(OwnedFd::from(far_end))
            .stderr(Stdio::null())
            // Its own group keeps the terminal's Ctrl-C from reaching it before it has cleaned up.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket: Arc::new(socket), input })
    }

    fn run(&mut self, input: &[u8], limits: Limits) -> Result<RunRecord, RunError> {
        self.input.fill(input)?;
        let socket = Arc::clone(&self.socket);
        let _run = RunInProgress::begin(move || drop(socket.shutdown(Shutdown::Write)));

        let gone = |_| io::Error::other("the process that was watching it was killed");
        supervisor::send(&*self.socket, &limits, &[]).map_err(gone)?;
        // The supervisor sends nothing after its response, so dropping this buffer loses no bytes.
        let mut replies = BufReader::new(&*self.socket);
        match supervisor::receive(&mut replies).map_err(gone)? {
            Response::Ran { ending, usage, output_len, errors_len } => Ok(RunRecord {
                ending,
                usage,
                output: supervisor::receive_transcript(&mut replies, output_len).map_err(gone)?,
                errors: supervisor::receive_transcript(&mut replies, errors_len).map_err(gone)?,
                has_read_input: self.input.has_been_read()?,
            }),
            Response::CannotStart(cause) => Err(RunError::CannotStart(cause.into())),
            Response::CannotWatch(cause) => Err(RunError::CannotWatch(cause.into())),
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // If our parent left SIGCHLD ignored, this waits all the same, and then fails.
        let _ = self.process.wait();
    }
}
