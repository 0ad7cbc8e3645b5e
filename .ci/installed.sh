#!/usr/bin/env bash
# Runs every command of the shark on PATH in a new, empty folder.
set -euo pipefail
mkdir "$1"
cd "$1"

shark run --html
for puzzle in tornado fireball; do
  shark gen $puzzle --suite --out $puzzle
  shark gen $puzzle --count 2 --layout icpc --out ${puzzle}package
  shark gen $puzzle -n 5 | shark trace --html $puzzle.html
  shark hunt $puzzle --time 1 -- shark solve
done
shark check tornado fireball --coverage
shark solve tornado fireball --verify > answers.csv
shark judge tornado fireball -- shark solve
shark bench --time 0.001 > bench.txt
shark completions bash | bash -n
shark man --out man1
