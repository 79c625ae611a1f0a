#!/bin/sh
# Usage: git_bisect.sh GOOD BAD CACHED TEST
# CACHED lists the commits whose builds are cached, one full hash a line.
# TEST exits with 0 on a good commit, with 1 on a bad one, and with 125 if it can't tell.
set -eu
git rev-list --reverse --first-parent "$1..$2" > commits.txt
awk 'FILENAME == ARGV[1] { cached[$1]; next } { print $1 "," ($1 in cached ? "10s" : "1h") }' "$3" commits.txt > builds.csv
minimax run bisect costs=builds.csv --journal bisect.jsonl -- sh -c 'git checkout -q "$1" || exit 128; "$2"' sh {} "$4"
