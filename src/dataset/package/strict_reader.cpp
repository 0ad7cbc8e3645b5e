// Exits with 42 if standard input is exactly in the official format and limits, else with 43.
#include <cstdio>
#include <cstdlib>

static void require(bool holds, const char *rule) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", rule);
  std::exit(43);
}

// A number without sign or leading zeros, and the one character that must follow it.
static int read_number(int least, int most, char separator) {
  int value = 0, digits = 0, next;
  while ((next = std::getchar()) >= '0' && next <= '9') {
    require(digits++ == 0 || value > 0, "a number has a leading zero");
    value = 10 * value + (next - '0');
    require(value <= most, "a number is too large");
  }
  require(digits > 0, "expected a number");
  require(value >= least, "a number is too small");
  require(next == separator, "expected one space between numbers, and LF after the last");
  return value;
}

static int accept_at_end_of_file() {
  require(std::getchar() == EOF, "expected the end of the file");
  return 42;
}
