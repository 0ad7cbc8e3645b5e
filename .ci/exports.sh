#!/usr/bin/env bash
# Has the real oj and verifyproblem read what the shark on PATH exports into a new folder.
set -euo pipefail
mkdir "$1"
cd "$1"

# A fresh record of the latest versions keeps oj from looking for updates.
export XDG_CACHE_HOME=$PWD/cache
mkdir -p cache/online-judge-tools
record="{\"time\": $(date +%s), \"version\": \"0.0.0\"}"
echo "{\"online-judge-tools\": $record, \"online-judge-api-client\": $record}" > cache/online-judge-tools/pypi.json

for puzzle in tornado fireball; do
  shark gen $puzzle --suite --layout oj --out oj-$puzzle
  (cd oj-$puzzle && oj test -c 'shark solve' | tail -n 1)
  # oj passes a case that has no answer file, so it must also be seen to fail.
  if (cd oj-$puzzle && oj test -c 'echo -1' > wrong.log) || ! grep -q 'test failed: 0 AC' oj-$puzzle/wrong.log; then
    echo "oj accepted a wrong answer" >&2
    exit 1
  fi

  shark gen $puzzle --suite --layout icpc --out $puzzle
  verifyproblem $puzzle -p config data graders submissions validators
done
