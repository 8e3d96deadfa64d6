//! A watcher's thread may still be ending when a game unloads the library, so it must stay in memory.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    }
}
