//! The tables of the reference page. Each follows a line such as `<!-- keys of Zone ZoneSettings -->`.
//! The one after `<!-- keys of the rest -->` has every table that no other does.

use super::{Entry, tables};
use crate::schema::{Key, Table};

const THE_REST: &str = "the rest";

fn named_by(line: &str) -> Option<&str> {
    line.strip_prefix("<!-- keys of ")?.strip_suffix(" -->")
}

pub(super) fn rewrite(page: &str) -> String {
    let placed: Vec<_> =
        page.lines().filter_map(named_by).flat_map(|names| names.split(' ')).collect();
    let (mut text, mut lines) = (String::new(), page.lines().peekable());
    while let Some(line) = lines.next() {
        text += &format!("{line}\n");
        let Some(names) = named_by(line) else { continue };
        lines.next_if_eq(&"");
        while lines.next_if(|line| line.starts_with('|')).is_some() {}
        text += "\n| key | takes | means | default |\n|---|---|---|---|\n";
        if names == THE_REST {
            for table in tables().into_iter().filter(|table| !placed.contains(&table.name)) {
                text.extend(
                    table.keys.iter().map(|key| row(&format!("{}.", table.name), table, key)),
                );
            }
            continue;
        }
        for name in names.split(' ') {
            let table = tables().into_iter().find(|table| table.name == name);
            let table = table.unwrap_or_else(|| panic!("no table is called {name}"));
            text.extend(table.keys.iter().map(|key| row("", table, key)));
        }
    }
    text
}

fn row(owner: &str, table: &Table, key: &Key) -> String {
    let Entry { help, takes, default } = Entry::new(table, key);
    let words =
        key.kind.words.iter().flat_map(|set| set.words).map(|(word, _)| format!("`{word:?}`"));
    let mut forms: Vec<_> = words.chain((!takes.is_empty()).then(|| takes.to_owned())).collect();
    let last = forms.pop().unwrap_or_default();
    let mut takes = if forms.is_empty() { last } else { format!("{} or {last}", forms.join(", ")) };
    if key.kind.is_list {
        takes = format!("a list, each {takes}");
    }
    if let Some(unit) = key.unit {
        // "world units, 0 or more" is shorter than "a number, 0 or more, in world units".
        takes = match takes.strip_prefix("a number") {
            Some(range) => format!("{unit}{range}"),
            None => format!("{takes}, in {unit}"),
        };
    }
    let default = if key.is_required { "required" } else { default.as_deref().unwrap_or("none") };
    format!("| `{owner}{}` | {takes} | {help} | {default} |\n", key.name)
}
