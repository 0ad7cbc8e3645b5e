//! The numbers and words on a line, as people write them.

use crate::support::printable;

/// Characters that web pages and editors leave where a space, or nothing, is meant.
const WIDE_SPACES: [&[u8]; 9] = [
    "\u{a0}".as_bytes(),
    "\u{1680}".as_bytes(),
    "\u{202f}".as_bytes(),
    "\u{205f}".as_bytes(),
    "\u{2060}".as_bytes(),
    "\u{3000}".as_bytes(),
    "\u{feff}".as_bytes(),
    // The ideographic space in CP949, and the no-break space in Latin-1.
    b"\xa1\xa1",
    b"\xa0",
];
pub const MINUS_SIGNS: [&[u8]; 2] = [b"-", "\u{2212}".as_bytes()];
/// What MS-DOS put at the end of a file.
const CTRL_Z: u8 = 0x1a;

/// The length of the separator that `text` starts with, or 0.
#[inline]
pub fn separator_len(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | 0x0b | 0x0c | CTRL_Z | b',' | b';' | b'"' | b'\'', ..] => 1,
        [b'[' | b']' | b'(' | b')' | b'{' | b'}', ..] => 1,
        // U+2000 to U+200F: spaces of every width, and marks of none.
        [0xe2, 0x80, 0x80..=0x8f, ..] => 3,
        [0x80..=0xff, ..] => {
            WIDE_SPACES.iter().find(|space| text.starts_with(space)).map_or(0, |space| space.len())
        }
        _ => 0,
    }
}

/// The length of the first character in UTF-8. Its later bytes must be skipped with it, since one
/// may look like Latin-1's no-break space.
#[inline]
fn character_len(text: &[u8]) -> usize {
    match text {
        [0xc2..=0xdf, 0x80..=0xbf, ..] => 2,
        [0xe0..=0xef, 0x80..=0xbf, 0x80..=0xbf, ..] => 3,
        _ => 1,
    }
}

/// A quick test for most of the bytes that cannot end a word.
#[inline]
fn is_inside_word(byte: u8) -> bool {
    byte == 0 || byte.is_ascii_alphanumeric()
}

#[inline]
fn starts_note(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..])
}

/// The value of the digits that `text` starts with, and their length in bytes. A value past 64
/// bits is `u64::MAX`, which is above every limit.
#[inline]
pub fn leading_number(text: &[u8]) -> (u64, usize) {
    let mut value = 0_u64;
    let mut len = 0;
    loop {
        let (digit, digit_len) = match text[len..] {
            [digit @ b'0'..=b'9', ..] => (digit - b'0', 1),
            // The full-width digits of Korean keyboards, in UTF-8 and in CP949.
            [0xef, 0xbc, digit @ 0x90..=0x99, ..] => (digit - 0x90, 3),
            [0xa3, digit @ 0xb0..=0xb9, ..] => (digit - 0xb0, 2),
            _ => return (value, len),
        };
        value = value.saturating_mul(10).saturating_add(digit.into());
        len += digit_len;
    }
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Whole(u64),
    Negative,
    Fraction,
    Word,
}

/// What stands between separators.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a [u8],
    pub number: Option<u64>,
}

impl<'a> Token<'a> {
    fn word(text: &'a [u8]) -> Self {
        Self { text, number: None }
    }

    fn form(self) -> Form {
        if let Some(number) = self.number {
            return Form::Whole(number);
        }
        let unsigned = self.unsigned();
        let (_, whole_len) = leading_number(unsigned);
        match &unsigned[whole_len..] {
            [] if whole_len > 0 && unsigned.len() < self.text.len() => Form::Negative,
            [b'.', decimals @ ..] if is_all_digits(decimals) => Form::Fraction,
            _ => Form::Word,
        }
    }

    /// Whether it may be a number that went wrong, as in `-6`, `2.5` or `1O`.
    pub fn starts_like_a_number(self) -> bool {
        self.form() != Form::Word || leading_number(self.unsigned()).1 > 0
    }

    /// The text without its sign.
    fn unsigned(self) -> &'a [u8] {
        let mut signs = MINUS_SIGNS.into_iter().chain([&b"+"[..]]);
        signs.find_map(|sign| self.text.strip_prefix(sign)).unwrap_or(self.text)
    }

    /// Says why it is not a whole number.
    pub fn complaint(self) -> String {
        let what = match self.form() {
            Form::Negative => "the negative number",
            Form::Fraction => "the fraction",
            Form::Word | Form::Whole(_) => "the word",
        };
        let shown = printable::excerpt(self.text);
        format!("found {what} \"{shown}\", expected a whole number of 0 or more")
    }
}

fn is_all_digits(text: &[u8]) -> bool {
    !text.is_empty() && leading_number(text).1 == text.len()
}

/// A line's tokens, up to a `#` or `//`.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a [u8],
}

impl<'a> Tokens<'a> {
    /// Leaves out the marks of a Markdown quote.
    pub fn of_line(line: &'a [u8]) -> Self {
        let is_quote_mark = |byte: &&u8| matches!(byte, b'>' | b' ' | b'\t');
        Self { rest: &line[line.iter().take_while(is_quote_mark).count()..] }
    }

    /// The text after the last token taken. Once they are all taken, that is the note.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The first token that is not a whole number, on a line that has one.
    pub fn first_word(mut self) -> Token<'a> {
        let word = self.item_number().or_else(|| self.find(|token| token.number.is_none()));
        word.unwrap_or(Token::word(b""))
    }

    /// Takes a first token such as `2)`. That is a list item's number and counts as a word, though
    /// `)` is otherwise a separator.
    pub fn item_number(&mut self) -> Option<Token<'a>> {
        let (_, len) = leading_number(self.rest);
        if len == 0 || self.rest.get(len) != Some(&b')') {
            return None;
        }
        let (text, rest) = self.rest.split_at(len + 1);
        self.rest = rest;
        Some(Token::word(text))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.plain_number().or_else(|| self.any_token())
    }
}

impl<'a> Tokens<'a> {
    /// Takes what nearly every token is: a few ASCII digits, with a space on each side.
    #[inline(always)]
    fn plain_number(&mut self) -> Option<Token<'a>> {
        let [b' ', rest @ ..] = self.rest else { return None };
        let mut value = 0;
        for (len, &byte) in rest.first_chunk::<12>()?.iter().enumerate() {
            match byte {
                b'0'..=b'9' => value = 10 * value + u64::from(byte - b'0'),
                b' ' if len > 0 => {
                    self.rest = &rest[len..];
                    return Some(Token { text: &rest[..len], number: Some(value) });
                }
                _ => break,
            }
        }
        None
    }

    fn any_token(&mut self) -> Option<Token<'a>> {
        while let len @ 1.. = separator_len(self.rest) {
            self.rest = &self.rest[len..];
        }
        let ends_token =
            |text: &[u8]| text.is_empty() || separator_len(text) > 0 || starts_note(text);
        if ends_token(self.rest) {
            return None;
        }
        let sign_len = usize::from(self.rest[0] == b'+');
        let (value, digits_len) = leading_number(&self.rest[sign_len..]);
        let number_len = sign_len + digits_len;
        let mut len = number_len;
        while !ends_token(&self.rest[len..]) {
            len += character_len(&self.rest[len..]);
            len += self.rest[len..].iter().take_while(|&&byte| is_inside_word(byte)).count();
        }
        let (text, rest) = self.rest.split_at(len);
        self.rest = rest;
        Some(Token { text, number: (digits_len > 0 && len == number_len).then_some(value) })
    }
}

/// Finds something like `1,000` among numbers that commas do not otherwise set apart. On a line
/// that is one number short, it would pass for two.
pub fn grouped_digits(numbers: &[u8]) -> Option<&[u8]> {
    memchr::memchr(b',', numbers)?;
    memchr::memchr3(b' ', b'\t', b';', numbers).or_else(|| memchr::memchr(b'"', numbers))?;
    let fields = numbers
        .split(|byte| matches!(byte, b' ' | b'\t' | b';' | b'"' | b'\r'))
        .filter(|field| !field.is_empty());
    let mut with_commas = fields.clone().filter(|field| field.contains(&b',') && *field != b",");
    let first = with_commas.next()?;
    (is_grouped(first) && with_commas.all(is_grouped) && fields.count() > 1).then_some(first)
}

fn is_grouped(field: &[u8]) -> bool {
    let is_group = |(index, digits): (usize, &[u8])| {
        let has_right_len = if index == 0 { digits.len() <= 3 } else { digits.len() == 3 };
        has_right_len && digits.iter().all(u8::is_ascii_digit)
    };
    field.split(|&byte| byte == b',').enumerate().all(is_group)
}
