int main() {
  const int size = read_number(4, 50, ' ');
  const int count = read_number(0, size * size, ' ');
  read_number(1, 1000, '\n');
  static bool taken[51][51];
  for (int ball = 0; ball < count; ball++) {
    const int row = read_number(1, size, ' ');
    const int column = read_number(1, size, ' ');
    require(!taken[row][column], "two balls start in one cell");
    taken[row][column] = true;
    read_number(1, 1000, ' ');
    read_number(1, 1000, ' ');
    read_number(0, 7, '\n');
  }
  return accept_at_end_of_file();
}
