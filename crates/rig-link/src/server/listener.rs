//! The threads that talk to clients: one that accepts them, and one for each.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc, Mutex, PoisonError, Weak,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use constant_time_eq::constant_time_eq;

use super::shared::{Progress, Shared};
use crate::{
    Game, Request,
    listing::Token,
    wire::{self, FROM_GAME, Hello, TO_GAME, VERSION},
};

const MOST_CLIENTS: usize = 16;

/// How long a client has to show its token, and the most bytes that it may take.
const HELLO_TIME: Duration = Duration::from_secs(2);
const HELLO_BYTES: usize = 32;

/// Accepting fails while the process has no file handle to spare.
const RETRY: Duration = Duration::from_millis(100);

/// Dropping it sends the clients away, and ends the threads.
#[derive(Debug)]
pub(super) struct Listener {
    address: SocketAddr,
    is_closing: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub(super) fn start(
        game_at: impl FnOnce(u16) -> io::Result<Game>,
        shared: Arc<Mutex<Shared>>,
    ) -> io::Result<(Self, Game)> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = socket.local_addr()?;
        let (game, is_closing) = (game_at(address.port())?, Arc::<AtomicBool>::default());
        let (token, flag) = (game.token, is_closing.clone());
        let thread = thread::Builder::new().name("rig-link".into());
        let thread = thread.spawn(move || accept(&socket, &flag, &token, &shared))?;
        Ok((Self { address, is_closing, thread: Some(thread) }, game))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_closing.store(true, SeqCst);
        // Only a connection wakes a thread that is accepting.
        if TcpStream::connect(self.address).is_ok() {
            _ = self.thread.take().map(JoinHandle::join);
        }
    }
}

fn accept(
    socket: &TcpListener,
    is_closing: &AtomicBool,
    token: &Token,
    shared: &Arc<Mutex<Shared>>,
) {
    let mut clients: Vec<(Weak<TcpStream>, JoinHandle<()>)> = Vec::new();
    for (client, stream) in (0..).zip(socket.incoming()).take_while(|_| !is_closing.load(SeqCst)) {
        let Ok(stream) = stream.map(Arc::new).inspect_err(|_| thread::sleep(RETRY)) else {
            continue;
        };
        clients.retain(|(_, thread)| !thread.is_finished());
        if clients.len() < MOST_CLIENTS {
            let (handle, token, shared) = (Arc::downgrade(&stream), *token, shared.clone());
            let thread = thread::Builder::new().name("rig-link".into()).spawn(move || {
                _ = serve(&stream, client, &token, &shared);
                shared.lock().unwrap_or_else(PoisonError::into_inner).forget(client);
            });
            clients.extend(thread.map(|thread| (handle, thread)));
        }
    }
    for (stream, thread) in clients {
        _ = stream.upgrade().map(|stream| stream.shutdown(Shutdown::Both));
        _ = thread.join();
    }
}

/// Returns at the first thing that is wrong, and says nothing to a client without the token.
fn serve(stream: &TcpStream, client: u64, token: &Token, shared: &Mutex<Shared>) -> io::Result<()> {
    stream.set_read_timeout(Some(HELLO_TIME))?;
    let hello: Hello = wire::read(stream, HELLO_BYTES)?;
    if !constant_time_eq(&hello.token, token) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    stream.set_read_timeout(None)?;
    stream.set_nodelay(true)?;
    wire::write(stream, &VERSION, TO_GAME)?;
    if hello.version != VERSION {
        return Err(ErrorKind::Unsupported.into());
    }

    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut progress = Progress::default();
    loop {
        match Request::read(stream)? {
            Request::Poll => {
                // The lock must be gone before a write that a frozen client can hold up.
                let update = lock().update(&mut progress);
                wire::write(stream, &update, FROM_GAME)?;
            }
            Request::Tune(sliders) => lock().tune(client, sliders),
            Request::Signal(name, data) => lock().signal(name, &data),
        }
    }
}
