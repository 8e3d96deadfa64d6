//! The thread that finds a game, talks to it, and finds it again after a restart.

use std::{
    io::{self, ErrorKind},
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::Duration,
};

use rig_core::{Data, Name};
use rig_link::{Client, Game, Sliders, Status, Update};

use super::mirror::{Mirror, Played};
use crate::model::Wake;

/// How often it looks for a game, and how often it asks one that had nothing new.
const SEARCH: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(8);

/// Once this much news is waiting for the window, the game is not asked for more.
const BACKLOG: usize = 32;

/// Which game to attach to.
#[derive(Clone)]
pub(crate) struct Search {
    folder: PathBuf,
    /// Its name, or the number of its process. With none, any will do.
    pub name: Option<String>,
    /// Those that were running beside it, and so are not it after a restart.
    others: Vec<Game>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Connection {
    /// With the games that would do, of which there is not just one.
    Searching(Vec<Game>),
    Attached(Game),
    /// It is running, and that is what went wrong.
    Failed(Game, String),
    Ended(Game),
}

pub(super) enum Command {
    Tune(Sliders),
    Signal(Name, Data),
}

pub(super) enum News {
    Connection(Connection),
    Status(Status),
    Played(Box<Played>),
}

impl Search {
    pub(crate) fn new(folder: PathBuf, name: Option<String>) -> Self {
        Self { folder, name, others: Vec::new() }
    }

    /// All that are running.
    pub(crate) fn games(&self) -> Vec<Game> {
        rig_link::games(&self.folder)
    }

    /// A search for one of those, and then for whatever restarts it.
    pub(crate) fn only(&self, game: &Game) -> Self {
        let others = self.games().into_iter().filter(|other| other != game).collect();
        Self { folder: self.folder.clone(), name: Some(game.name().into()), others }
    }

    fn matches(&self) -> Vec<Game> {
        let is_named = |game: &Game| {
            self.name
                .as_ref()
                .is_none_or(|it| it == game.name() || *it == game.process().to_string())
        };
        self.games().into_iter().filter(|it| is_named(it) && !self.others.contains(it)).collect()
    }
}

/// The thread ends when either is dropped.
pub(super) fn start(search: Search, wake: Wake) -> (Sender<Command>, Receiver<News>) {
    let ((commands, waiting), (news, heard)) = (mpsc::channel(), mpsc::sync_channel(BACKLOG));
    let connection = Connection::Searching(Vec::new());
    let worker = Worker { commands: waiting, news, wake, connection, sliders: Sliders::new() };
    thread::spawn(move || worker.run(search));
    (commands, heard)
}

struct Worker {
    commands: Receiver<Command>,
    news: SyncSender<News>,
    wake: Wake,
    connection: Connection,
    /// The latest, for a game that restarts.
    sliders: Sliders,
}

impl Worker {
    fn run(mut self, mut search: Search) -> io::Result<()> {
        loop {
            let connection = match (&search.matches()[..], &self.connection) {
                ([game], _) => {
                    search = search.only(game);
                    match self.follow(game) {
                        Err(cause) if has_hung_up(&cause) => Connection::Ended(game.clone()),
                        Err(cause) => Connection::Failed(game.clone(), cause.to_string()),
                    }
                }
                ([], Connection::Ended(game) | Connection::Failed(game, _)) => {
                    Connection::Ended(game.clone())
                }
                (games, _) => Connection::Searching(games.into()),
            };
            self.announce(connection)?;
            self.obey(None, SEARCH)?;
        }
    }

    fn follow(&mut self, game: &Game) -> io::Result<std::convert::Infallible> {
        let mut client = Client::connect(game)?;
        client.tune(self.sliders.clone())?;
        self.announce(Connection::Attached(game.clone()))?;
        let (mut mirror, mut known) = (Mirror::default(), Status::default());
        loop {
            let Update { status, excerpts, .. } = client.poll()?;
            if status != known {
                self.tell(News::Status(status.clone()))?;
                known = status;
            }
            let pause = if excerpts.is_empty() { POLL } else { Duration::ZERO };
            for excerpt in excerpts {
                let played = mirror.play(excerpt, &known.policy).map_err(io::Error::other)?;
                self.tell(News::Played(played.into()))?;
            }
            self.obey(Some(&mut client), pause)?;
        }
    }

    /// Carries out what the window has asked, after waiting up to that long for anything.
    fn obey(&mut self, mut client: Option<&mut Client>, mut wait: Duration) -> io::Result<()> {
        loop {
            match self.commands.recv_timeout(std::mem::take(&mut wait)) {
                Err(RecvTimeoutError::Timeout) => return Ok(()),
                Err(RecvTimeoutError::Disconnected) => return Err(closed()),
                Ok(Command::Tune(sliders)) => {
                    self.sliders = sliders;
                    client.iter_mut().try_for_each(|it| it.tune(self.sliders.clone()))?;
                }
                Ok(Command::Signal(name, data)) => {
                    client.as_mut().map_or(Ok(()), |it| it.signal(name, data))?;
                }
            }
        }
    }

    fn announce(&mut self, connection: Connection) -> io::Result<()> {
        if std::mem::replace(&mut self.connection, connection.clone()) == connection {
            return Ok(());
        }
        self.tell(News::Connection(connection))
    }

    fn tell(&self, news: News) -> io::Result<()> {
        self.news.send(news).map(|()| (self.wake)()).map_err(|_| closed())
    }
}

fn has_hung_up(cause: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(cause.kind(), UnexpectedEof | BrokenPipe | ConnectionReset | ConnectionAborted)
}

fn closed() -> io::Error {
    io::Error::other("the window has closed")
}
