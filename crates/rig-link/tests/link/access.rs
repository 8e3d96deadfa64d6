//! Who can find a game, and whom it answers.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    path::PathBuf,
};

use rig_link::{Client, Request};

use crate::Game;

fn listing(game: &Game) -> (PathBuf, serde_json::Value) {
    let file = fs::read_dir(game.folder.path().join("links")).unwrap().next().unwrap().unwrap();
    (file.path(), serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap())
}

fn token(game: &Game) -> [u8; 16] {
    serde_json::from_value(listing(game).1["token"].take()).unwrap()
}

fn connect(game: &Game) -> TcpStream {
    TcpStream::connect(("127.0.0.1", listing(game).1["port"].as_u64().unwrap() as u16)).unwrap()
}

pub(crate) fn message(contents: &impl serde::Serialize) -> Vec<u8> {
    let bytes = postcard::to_allocvec(contents).unwrap();
    [&(bytes.len() as u32).to_le_bytes()[..], &bytes].concat()
}

/// All that the game says to these bytes, before it hangs up.
fn answer(game: &Game, sent: &[&[u8]]) -> Vec<u8> {
    let (mut stream, mut answer) = (connect(game), Vec::new());
    for bytes in sent {
        _ = stream.write_all(bytes);
        // The game's answer must be read before it resets a connection that has more in it.
        let mut version = [0; 5];
        answer.extend(stream.read_exact(&mut version).map(|()| version).into_iter().flatten());
    }
    _ = stream.read_to_end(&mut answer);
    answer
}

#[test]
fn without_the_token_a_client_is_told_nothing_and_changes_nothing() {
    let mut game = Game::new();
    let mut wrong = token(&game);
    wrong[15] ^= 1;
    let tune = message(&Request::Tune([("pan".into(), 1.0)].into()));
    let greeting = [message(&(1_u32, wrong)), tune.clone(), message(&Request::Poll)].concat();
    for sent in [&greeting[..], &tune, b"GET / HTTP/1.1\r\n\r\n", b""] {
        assert_eq!(answer(&game, &[sent]), [0_u8; 0]);
    }
    game.play(2, 0.0);
    assert!(game.server.sliders().is_empty());
    assert_ne!(token(&game), token(&Game::new()));
}

#[test]
fn another_version_is_told_the_games_and_no_more() {
    let game = Game::new();
    let sent = [message(&(2_u32, token(&game))), message(&Request::Poll)];
    assert_eq!(answer(&game, &[&sent[0], &sent[1]]), message(&1_u32));
}

#[test]
fn a_message_past_the_limit_ends_only_that_connection() {
    let game = Game::new();
    let (hello, length) = (message(&(1_u32, token(&game))), (1_u32 + (64 << 10)).to_le_bytes());
    assert_eq!(answer(&game, &[&hello, &length]), message(&1_u32));

    let mut client = game.client();
    let error = client.signal("x".repeat(64 << 10), rig_core::Data::new()).unwrap_err();
    assert!(error.to_string().ends_with("the limit is 65536"), "{error}");
    client.poll().unwrap();
}

#[test]
fn a_client_that_asks_and_never_reads_stops_neither_play_nor_closing() {
    let mut game = Game::new();
    let mut stream = connect(&game);
    stream.write_all(&message(&(1_u32, token(&game)))).unwrap();
    stream.set_nonblocking(true).unwrap();
    // Once the answers have filled the connection, the requests fill it the other way.
    while stream.write_all(&message(&Request::Poll).repeat(1000)).is_ok() {
        game.play(10, 0.0);
    }
    game.play(10, 0.0);
    assert!(!game.client().poll().unwrap().excerpts.is_empty());
    drop(game);
}

#[cfg(unix)]
#[test]
fn only_its_user_can_read_a_games_file() {
    use std::os::unix::fs::PermissionsExt;
    let game = Game::new();
    let (file, _) = listing(&game);
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&file), mode(file.parent().unwrap())), (0o600, 0o700));
    assert!(!format!("{:?}", game.listed()).contains("token"));
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_this_machine_only() {
    let game = Game::new();
    let port = format!(":{:04X} ", listing(&game).1["port"].as_u64().unwrap());
    let sockets = fs::read_to_string("/proc/self/net/tcp").unwrap();
    let listening = sockets.lines().filter(|it| it.contains(&port) && it.contains(" 0A "));
    let addresses: Vec<_> =
        listening.map(|it| &it.split_whitespace().nth(1).unwrap()[..8]).collect();
    assert_eq!(addresses, [format!("{:08X}", u32::from_ne_bytes([127, 0, 0, 1]))]);
}

#[test]
fn a_game_is_listed_while_it_runs_and_the_file_of_one_that_died_is_removed() {
    let game = Game::new();
    let (file, _) = listing(&game);
    // A copy has no lock, as the file of a process that was killed has none.
    let stale = file.with_file_name("1.game");
    fs::copy(&file, &stale).unwrap();
    let other = file.with_file_name("notes.game");
    fs::write(&other, "not a listing").unwrap();

    let listed = game.listed();
    assert_eq!(listed.iter().map(|it| it.name()).collect::<Vec<_>>(), ["pong"]);
    assert!(!stale.exists() && other.exists());

    let mut client = Client::connect(&listed[0]).unwrap();
    drop(game.server);
    assert!(!file.exists() && client.poll().is_err());
}
