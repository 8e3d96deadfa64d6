//! The header, and the declarations for LuaJIT, are what the source gives. `RIG_RENEW=1` rewrites them.

use std::{env, fs, path::Path};

use cbindgen::{Builder, Config};

fn compare(file: &str, change: impl FnOnce(&mut Config)) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = Config::from_file(folder.join("cbindgen.toml")).unwrap();
    change(&mut config);
    let mut text = Vec::new();
    let builder = Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    builder.generate().unwrap().write(&mut text);
    if env::var_os("RIG_RENEW").is_some() {
        fs::write(folder.join(file), &text).unwrap();
    }
    assert!(
        fs::read(folder.join(file)).unwrap() == text,
        "{file} is out of date. Run `RIG_RENEW=1 cargo test -p rig-c`, and look at the change: \
         a line that is removed or altered breaks someone's game"
    );
}

#[test]
fn the_header_is_up_to_date() {
    compare("include/rig.h", |_| ());
}

#[test]
fn the_declarations_for_love_are_up_to_date() {
    compare("../../bindings/love/rig/header.lua", |config| {
        config.header = Some("-- rig.h, generated for LuaJIT's FFI.\nreturn [[".into());
        config.trailer = Some("]]".into());
        (config.include_guard, config.sys_includes) = (None, Vec::new());
        (config.cpp_compat, config.documentation) = (false, false);
    });
}
