//! The paths that a file of Rust source mentions, test code aside.
//!
//! This reads tokens and not a syntax tree, so that it also sees the paths inside macros.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// `a::b::c` is `["a", "b", "c"]`.
pub type ItemPath = Vec<String>;

/// One name that a `use` brings in. A glob has the name `*`.
pub struct Use {
    pub name: String,
    pub path: ItemPath,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Mentions {
    /// The names in `mod name;`.
    pub child_modules: Vec<String>,
    pub uses: Vec<Use>,
    /// Every path outside a `use`, down to the single words.
    pub paths: Vec<ItemPath>,
}

impl Mentions {
    pub fn of(source: &str) -> Self {
        let mut mentions = Self::default();
        mentions.read(source.parse().expect("the file is Rust"));
        mentions
    }

    fn read(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            rest = self.read_next(rest);
        }
    }

    /// Reads what the tokens start with, and returns those that are left.
    fn read_next<'a>(&mut self, tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        let after_visibility = skip_visibility(tokens);
        match after_visibility {
            [hash, attribute, item @ ..] if is(hash, "#") && is_for_tests(attribute) => {
                skip_item(item)
            }
            [keyword, name, end, rest @ ..] if is(keyword, "mod") && is(end, ";") => {
                self.child_modules.push(name.to_string());
                rest
            }
            [keyword, _, TokenTree::Group(body), rest @ ..] if is(keyword, "mod") => {
                self.read_inline_module(body.stream());
                rest
            }
            // `use<…>` is a bound on a return type.
            [keyword, tree @ ..] if is(keyword, "use") && !is(&tree[0], "<") => {
                let end = tree.iter().position(|token| is(token, ";")).expect("a `use` ends");
                let is_public = after_visibility.len() < tokens.len();
                self.read_use(&tree[..end], ItemPath::new(), is_public);
                &tree[end..]
            }
            // The word is a field, a method or a new function's name.
            [before, TokenTree::Ident(_), rest @ ..] if is(before, ".") || is(before, "fn") => rest,
            // The word after a range's two dots is not a field.
            [dot, next, rest @ ..] if is(dot, ".") && is(next, ".") => rest,
            [TokenTree::Ident(first), rest @ ..] => self.read_path(vec![first.to_string()], rest),
            [TokenTree::Group(group), rest @ ..] => {
                self.read(group.stream());
                rest
            }
            [_, rest @ ..] => rest,
            [] => &[],
        }
    }

    /// Such a module counts as part of its file, which is what its `super` means.
    fn read_inline_module(&mut self, body: TokenStream) {
        let mut inner = Self::default();
        inner.read(body);
        for path in inner.uses.iter_mut().map(|line| &mut line.path).chain(&mut inner.paths) {
            if path.len() > 1 && path[0] == "super" {
                path.remove(0);
            }
        }
        self.uses.extend(inner.uses);
        self.paths.extend(inner.paths);
    }

    fn read_path<'a>(&mut self, mut path: ItemPath, mut rest: &'a [TokenTree]) -> &'a [TokenTree] {
        while let [first, second, TokenTree::Ident(word), after @ ..] = rest
            && is(first, ":")
            && is(second, ":")
        {
            path.push(word.to_string());
            rest = after;
        }
        self.paths.push(path);
        rest
    }

    /// Reads a tree such as `a::{self, b as c}`, which continues `path`.
    fn read_use(&mut self, tree: &[TokenTree], mut path: ItemPath, is_public: bool) {
        let mut halves = tree.split(|token| is(token, "as"));
        for token in halves.next().unwrap_or_default() {
            if let TokenTree::Group(group) = token {
                let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
                let branches = tokens.split(|token| is(token, ","));
                for branch in branches.filter(|branch| !branch.is_empty()) {
                    self.read_use(branch, path.clone(), is_public);
                }
                return;
            }
            let repeats_the_module = is(token, "self") && !path.is_empty();
            if !is(token, ":") && !repeats_the_module {
                path.push(token.to_string());
            }
        }
        let name = match halves.next() {
            Some(new_name) => new_name[0].to_string(),
            None => path[path.len() - 1].clone(),
        };
        self.uses.push(Use { name, path, is_public });
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

fn is_for_tests(attribute: &TokenTree) -> bool {
    let text = attribute.to_string().replace(' ', "");
    text == "[cfg(test)]" || text.starts_with("[cfg(all(test,")
}

fn skip_visibility(tokens: &[TokenTree]) -> &[TokenTree] {
    match tokens {
        [word, scope, rest @ ..] if is(word, "pub") && is_group(scope, Delimiter::Parenthesis) => {
            rest
        }
        [word, rest @ ..] if is(word, "pub") => rest,
        _ => tokens,
    }
}

/// An item ends with a semicolon or with its braces.
fn skip_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let end = tokens.iter().position(|token| is(token, ";") || is_group(token, Delimiter::Brace));
    end.map_or(&[], |end| &tokens[end + 1..])
}
