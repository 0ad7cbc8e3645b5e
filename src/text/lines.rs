//! Lines, and the numbers and words on them, as people write them.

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

/// The length of the separator that `text` starts with, or 0.
#[inline]
fn separator_len(text: &[u8]) -> usize {
    match text {
        [
            b' ' | b'\t' | 0x0b | 0x0c | b',' | b';' | b'[' | b']' | b'(' | b')' | b'{' | b'}'
            | b'"',
            ..,
        ] => 1,
        // U+2000 to U+200F: spaces of every width, and marks of none.
        [0xe2, 0x80, 0x80..=0x8f, ..] => 3,
        [0x80..=0xff, ..] => {
            WIDE_SPACES.iter().find(|space| text.starts_with(space)).map_or(0, |space| space.len())
        }
        _ => 0,
    }
}

#[inline]
fn ends_line(text: &[u8]) -> bool {
    matches!(text, [] | [b'#', ..] | [b'/', b'/', ..])
}

/// What stands between separators.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    text: &'a [u8],
    /// Its value, if it is a whole number. One past 64 bits is `u64::MAX`, above every limit.
    pub number: Option<u64>,
}

impl Token<'_> {
    /// Whether it was meant as a number, though it may be negative or a fraction.
    pub fn starts_like_a_number(self) -> bool {
        matches!(self.unsigned(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
    }

    fn unsigned(&self) -> &[u8] {
        let signs: [&[u8]; 3] = [b"-", b"+", "\u{2212}".as_bytes()];
        signs.iter().find_map(|sign| self.text.strip_prefix(*sign)).unwrap_or(self.text)
    }

    /// Its text, safe to print and cut short.
    pub fn shown(self) -> String {
        printable::excerpt(self.text)
    }

    /// Says why it is not a whole number.
    pub fn complaint(self) -> String {
        let what = match self.unsigned() {
            digits
                if !self.starts_like_a_number()
                    || !digits.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')) =>
            {
                "the word"
            }
            digits if digits.contains(&b'.') => "the fraction",
            _ => "the negative number",
        };
        format!("found {what} \"{}\", expected a whole number of 0 or more", self.shown())
    }
}

#[derive(Clone)]
pub struct Tokens<'a>(&'a [u8]);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        while let len @ 1.. = separator_len(self.0) {
            self.0 = &self.0[len..];
        }
        if ends_line(self.0) {
            return None;
        }
        let sign = usize::from(self.0[0] == b'+');
        let (mut len, mut value) = (sign, 0_u64);
        while let Some(digit @ b'0'..=b'9') = self.0.get(len) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            len += 1;
        }
        let mut number = (len > sign).then_some(value);
        while separator_len(&self.0[len..]) == 0 && !ends_line(&self.0[len..]) {
            (len, number) = (len + 1, None);
        }
        let (text, rest) = self.0.split_at(len);
        self.0 = rest;
        Some(Token { text, number })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    /// Up to a `#` or `//`.
    pub fn tokens(self) -> Tokens<'a> {
        Tokens(self.text)
    }

    pub fn width(self) -> usize {
        self.tokens().count()
    }

    pub fn starts_with_a_number(self) -> bool {
        self.tokens().next().is_some_and(Token::starts_like_a_number)
    }

    /// The first token that is not a whole number.
    pub fn first_word(self) -> Option<Token<'a>> {
        self.tokens().find(|token| token.number.is_none())
    }

    /// Something like `1,000` on a line whose other numbers are not set apart by commas.
    pub fn grouped_digits(self) -> Option<&'a [u8]> {
        memchr::memchr(b',', self.text)?;
        let mut tokens = self.tokens();
        while tokens.next().is_some() {}
        let before_note = &self.text[..self.text.len() - tokens.0.len()];
        let fields = before_note
            .split(|byte| matches!(byte, b' ' | b'\t' | b';' | b'"'))
            .filter(|field| !field.is_empty());
        let is_grouped = |field: &[u8]| {
            let groups = field.split(|&byte| byte == b',');
            groups.enumerate().all(|(index, digits)| {
                digits.iter().all(u8::is_ascii_digit)
                    && if index == 0 { digits.len() <= 3 } else { digits.len() == 3 }
            })
        };
        let mut with_commas =
            fields.clone().filter(|field| field.contains(&b',') && *field != b",");
        let first = with_commas.next()?;
        (fields.count() > 1 && is_grouped(first) && with_commas.all(is_grouped)).then_some(first)
    }
}

/// Every line of a text. A line ends at LF, CRLF or CR.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a [u8],
    /// The lines read so far.
    pub count: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, count: 0 }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// The next line that holds more than separators and a note.
    pub fn next_filled(&mut self) -> Option<Line<'a>> {
        self.find(|line| line.tokens().next().is_some())
    }

    /// The next line that starts with a number, past any labels.
    pub fn next_numeric(&mut self) -> Option<Line<'a>> {
        self.find(|line| line.starts_with_a_number())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (text, rest) =
            self.rest.split_at(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or(rest);
        self.count += 1;
        Some(Line { number: self.count, text })
    }
}
