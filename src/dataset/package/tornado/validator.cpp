int main() {
  const int size = read_number(3, 499, '\n');
  require(size % 2 == 1, "N is even");
  for (int row = 0; row < size; row++) {
    for (int column = 0; column < size; column++) {
      const int sand = read_number(0, 1000, column + 1 < size ? ' ' : '\n');
      require(sand == 0 || row != size / 2 || column != size / 2, "the centre holds sand");
    }
  }
  return accept_at_end_of_file();
}
