//! Finds the names in a Java file that decide how it must be saved and started.
//!
//! `javac` wants a public class in a file of the same name, and `java` wants the full name of the
//! class that has `main`. Counting braces is enough to find both.

/// Baekjoon's name for the class to start.
const USUAL_CLASS: &str = "Main";

#[derive(Debug, Default)]
pub struct JavaOutline {
    /// The package's name followed by a dot, or empty if the file has no package.
    package: String,
    public_class: Option<String>,
    /// A nested class is written `Outer$Inner`.
    classes_with_main: Vec<String>,
}

impl JavaOutline {
    pub fn of(text: &str) -> Self {
        let tokens = tokens(text);
        let mut outline = Self::default();
        // For each open brace, the class whose body it opens, if any.
        let mut open_braces: Vec<Option<&str>> = Vec::new();
        let mut class_being_declared = None;
        let mut follows_public = false;
        for index in 0..tokens.len() {
            let is_top_level = open_braces.is_empty();
            match tokens[index..] {
                ["package", ref rest @ ..] => {
                    let name = rest.iter().take_while(|&&token| token != ";");
                    outline.package = name.copied().chain(["."]).collect();
                }
                ["public", ..] if is_top_level => follows_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if is_word(name) =>
                {
                    class_being_declared = Some(name);
                    if is_top_level && follows_public {
                        outline.public_class.get_or_insert_with(|| name.into());
                    }
                }
                ["{", ..] => open_braces.push(class_being_declared.take()),
                ["}", ..] => drop(open_braces.pop()),
                ["void", "main", "(", "String" | "final" | "java" | ")", ..] => {
                    let nesting: Option<Vec<&str>> = open_braces.iter().copied().collect();
                    // Since Java 21, `main` may stand outside any class. The class is then named
                    // after the file.
                    let class = if is_top_level {
                        Some(USUAL_CLASS.into())
                    } else {
                        nesting.map(|nesting| nesting.join("$"))
                    };
                    outline.classes_with_main.extend(class);
                    follows_public &= !is_top_level;
                }
                _ => {}
            }
        }
        outline
    }

    pub fn file_name(&self) -> String {
        format!("{}.java", self.public_class.as_deref().unwrap_or(USUAL_CLASS))
    }

    /// Of the classes that have `main`: `Main`, else the public one, else the first.
    pub fn main_class(&self) -> Option<String> {
        let called = |name: &str| self.classes_with_main.iter().find(|class| *class == name);
        let class = called(USUAL_CLASS)
            .or_else(|| called(self.public_class.as_deref()?))
            .or(self.classes_with_main.first())?;
        Some(format!("{}{class}", self.package))
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// Splits the text into words and punctuation marks. Comments and literals are left out.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
        rest = if let Some(comment) = rest.strip_prefix("//") {
            comment.split_once(['\n', '\r']).map_or("", |(_, after)| after)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |(_, after)| after)
        } else if let Some(quote) = quote {
            after_closing(quote, &rest[quote.len()..])
        } else {
            let word_len = rest.find(|character| !is_in_word(character)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word_len.max(first.len_utf8()));
            tokens.push(token);
            after
        };
        rest = rest.trim_start();
    }
    tokens
}

/// What follows the first `quote` that no backslash escapes.
fn after_closing<'a>(quote: &str, literal: &'a str) -> &'a str {
    let mut characters = literal.chars();
    loop {
        if let Some(after) = characters.as_str().strip_prefix(quote) {
            return after;
        }
        match characters.next() {
            Some('\\') => drop(characters.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "public static void main(String[] args) { }";

    fn names(text: &str) -> String {
        let outline = JavaOutline::of(text);
        format!("{} {}", outline.file_name(), outline.main_class().unwrap_or_default())
    }

    #[test]
    fn the_class_with_main_is_found_in_any_package_and_place() {
        let cases = [
            (format!("class Solution {{ {MAIN} }}"), "Main.java Solution"),
            (
                format!("package a . b; class Ball {{}} public class 상어 {{ {MAIN} }}"),
                "상어.java a.b.상어",
            ),
            (format!("public class Ball {{}} class Run {{ {MAIN} }}"), "Ball.java Run"),
            (
                format!("public final class A {{ public static class B {{ {MAIN} }} }}"),
                "A.java A$B",
            ),
            (format!("class Test {{ {MAIN} }} class Main {{ {MAIN} }}"), "Main.java Main"),
            (format!("class Test {{ {MAIN} }} public class A {{ {MAIN} }}"), "A.java A"),
            (format!("class A {{ Object kind = A.class; int record; {MAIN} }}"), "Main.java A"),
            ("public class A { void main(int steps) {} }".into(), "A.java "),
        ];
        for (text, expected) in cases {
            assert_eq!(names(&text), expected, "{text}");
        }
    }

    #[test]
    fn comments_and_literals_hold_no_code() {
        let text = format!(
            "// package old;\n/* public class Old {{ {MAIN} }} */\n\
             public class New {{ char a = '}}', b = '\\'', c = '\"'; String d = \"\\\\\", e = \"}} //\";\n\
             String f = \"\"\"\n \" }} \"\"\"; {MAIN} }}"
        );
        assert_eq!(names(&text), "New.java New");
    }
}
