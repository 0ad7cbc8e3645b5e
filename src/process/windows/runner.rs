//! Runs a program in a job of its own, drains its output, and ends it at a limit.

use std::io::{self, Read};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job_object::{self, JobObject};
use crate::process::execution::RunRecord;
use crate::process::launch::{Launch, RunError};
use crate::process::limits::{Ending, Limits, SAMPLE_INTERVAL, Usage};
use crate::process::running::RunInProgress;
use crate::process::streams::{InputFile, Transcript};
use crate::support::locking::lock;

/// How long ended processes may take to be gone, and to let go of the pipes.
const LONGEST_EXIT: Duration = Duration::from_secs(10);

pub struct Runner {
    launch: Launch,
    cores: usize,
}

impl Runner {
    pub fn new(launch: Launch) -> Self {
        job_object::show_no_error_dialogs();
        Self { launch, cores: std::thread::available_parallelism().map_or(1, usize::from) }
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<RunRecord, RunError> {
        let mut input_file = InputFile::new()?;
        input_file.fill(input)?;
        let job = Arc::new(JobObject::new()?);
        let job_to_stop = Arc::clone(&job);
        let _run = RunInProgress::begin(move || job_to_stop.end_all());

        let mut child = self.spawn_suspended(&input_file)?;
        let start = Instant::now();
        job.adopt_and_resume(&child).inspect_err(|_| drop(child.kill()))?;
        let output = ReaderThread::start(child.stdout.take(), Transcript::push_condensed)?;
        let errors = ReaderThread::start(child.stderr.take(), Transcript::push)?;

        let mut usage = Usage::default();
        // Windows does not say whether a job is asleep or waiting for a core. `fair_time` is the
        // processor time that the job could have had with an equal share of the cores, and whatever
        // part of that it did not use counts as sleep.
        let mut fair_time = Duration::ZERO;
        let ending = loop {
            job_object::wait_for_exit(&child, SAMPLE_INTERVAL.min(limits.time));
            let wall = start.elapsed();
            fair_time += (wall - usage.wall).mul_f64(self.share_of_a_core());
            usage.wall = wall;
            usage.cpu = job.cpu()?;
            usage.asleep = fair_time.saturating_sub(usage.cpu);
            usage.peak_bytes = usage.peak_bytes.max(job_object::peak_bytes(&child));
            usage.output_bytes = output.bytes_read();
            if let Some(status) = child.try_wait()? {
                break Ending::Exited(status.code().unwrap_or(1));
            }
            usage.peak_bytes = usage.peak_bytes.max(job.resident_bytes());
            if let Some(ending) = limits.exceeded_by(&usage) {
                break ending;
            }
        };

        job.end_all();
        let deadline = Instant::now() + LONGEST_EXIT;
        while !(job.is_empty()? && output.has_ended() && errors.has_ended())
            && Instant::now() < deadline
        {
            thread::sleep(Duration::from_millis(1));
        }
        usage.output_bytes = output.bytes_read();
        Ok(RunRecord {
            // A program can pass a limit and exit between two samples.
            ending: limits.exceeded_by(&usage).unwrap_or(ending),
            usage,
            output: output.into_transcript(),
            errors: errors.into_transcript(),
            has_read_input: input_file.has_been_read()?,
        })
    }

    fn spawn_suspended(&self, input: &InputFile) -> Result<Child, RunError> {
        let mut command = Command::new(&self.launch.program);
        self.launch.set_environment(&mut command);
        command
            .args(&self.launch.arguments)
            .stdin(input.for_child()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // In its own process group the program does not get Ctrl-C, which would look like its
            // crash.
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()
            .map_err(RunError::CannotStart)
    }

    /// With 8 programs on 2 cores, a quarter. With no more programs than cores, 1.
    fn share_of_a_core(&self) -> f64 {
        self.cores as f64 / RunInProgress::count().max(self.cores) as f64
    }
}

/// A thread that reads one pipe until it is closed.
struct ReaderThread {
    thread: JoinHandle<()>,
    contents: Arc<PipeContents>,
}

#[derive(Default)]
struct PipeContents {
    transcript: Mutex<Transcript>,
    bytes_read: AtomicU64,
}

impl ReaderThread {
    fn start(
        pipe: Option<impl Read + Send + 'static>,
        record: fn(&mut Transcript, &[u8]),
    ) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let contents = Arc::new(PipeContents::default());
        let shared = Arc::clone(&contents);
        let thread = thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            while let Ok(len @ 1..) = pipe.read(&mut buffer) {
                record(&mut lock(&shared.transcript), &buffer[..len]);
                shared.bytes_read.fetch_add(len as u64, Relaxed);
            }
        })?;
        Ok(Self { thread, contents })
    }

    fn bytes_read(&self) -> u64 {
        self.contents.bytes_read.load(Relaxed)
    }

    fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }

    fn into_transcript(self) -> Vec<u8> {
        std::mem::take(&mut *lock(&self.contents.transcript)).into_bytes()
    }
}
