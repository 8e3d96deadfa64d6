//! An error as a designer reads it.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Error, Excerpt, advice};

/// Lays `error` out as a compiler would.
pub(super) fn render(error: &Error) -> String {
    let key = error.key().map_or_else(String::new, |key| format!("{key}: "));
    let mut group = Group::with_title(Level::ERROR.primary_title(key + error.problem()));
    let line = error.line();
    group = match (error.excerpt(), line) {
        (Some(Excerpt { text, span }), Some(line)) => {
            let snippet = Snippet::source(text).line_start(line).path(error.file());
            group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())))
        }
        _ if error.file().is_empty() => group,
        (_, Some(line)) => group.element(Origin::path(error.file()).line(line)),
        (_, None) => group.element(Origin::path(error.file())),
    };
    let source = error.excerpt().map_or("", |excerpt| &excerpt.text);
    let help = advice::on(error.problem(), source).map(|help| Level::HELP.message(help));
    Renderer::plain().render(&[group.elements(help)])
}
