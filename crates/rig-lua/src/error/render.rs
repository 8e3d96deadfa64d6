//! An error as a designer reads it.

use super::{Error, advice};

pub(super) fn render(error: &Error) -> String {
    let key = error.key().map_or_else(String::new, |key| format!("{key}: "));
    let source = error.excerpt().map_or("", |excerpt| &excerpt.text);
    lay_out(error, key + error.problem(), advice::on(error.problem(), source))
}

/// As a compiler would.
#[cfg(feature = "editing")]
fn lay_out(error: &Error, title: String, help: Option<String>) -> String {
    use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

    let group = Group::with_title(Level::ERROR.primary_title(title));
    let group = match (error.excerpt(), error.line()) {
        (Some(super::Excerpt { text, span }), Some(line)) => {
            let snippet = Snippet::source(text).line_start(line).path(error.file());
            group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())))
        }
        _ if error.file().is_empty() => group,
        (_, Some(line)) => group.element(Origin::path(error.file()).line(line)),
        (_, None) => group.element(Origin::path(error.file())),
    };
    Renderer::plain().render(&[group.elements(help.map(|help| Level::HELP.message(help)))])
}

/// The same without the source, for a log.
#[cfg(not(feature = "editing"))]
fn lay_out(error: &Error, title: String, help: Option<String>) -> String {
    let place = match (error.file(), error.line()) {
        ("", _) => String::new(),
        (file, None) => format!("\n --> {file}"),
        (file, Some(line)) => format!("\n --> {file}:{line}"),
    };
    let help = help.map_or_else(String::new, |help| format!("\n  = help: {help}"));
    format!("error: {title}{place}{help}")
}
