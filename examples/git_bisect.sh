#!/bin/sh
# Usage: git_bisect.sh GOOD BAD CACHED TEST [OPTION...]
# Finds the first bad commit, in a temporary worktree. Run it again to resume.
# CACHED lists the commits whose builds are cached, one hash a line.
# TEST is a program that judges its working directory: 0 is good, 1 is bad, 125 is "can't tell".
# Each OPTION goes to minimax run: --repeat, --timeout, --on-timeout or --on-crash.
set -eu
cached_price=10s cold_price=1h

tell() { printf '%s\n' "$*" >&2; }
fail() { tell "Error: $*"; exit 2; }
name() { git log --no-show-signature --no-walk=unsorted --format='%H %s' --stdin; }

[ $# -ge 4 ] || fail "give GOOD BAD CACHED TEST, as in: v1.0 HEAD cached.txt ./test.sh"
# shellcheck disable=SC2046  # GIT_DIR and its like would point each checkout at the user's own
unset $(git rev-parse --local-env-vars | grep -v CONFIG)
journals=$(git rev-parse --path-format=absolute --git-common-dir)/minimax-bisect
good=$(git rev-parse -q --verify "$1^{commit}") || fail "$1 is not a commit."
bad=$(git rev-parse -q --verify "$2^{commit}") || fail "$2 is not a commit."
cached=$(cat -- "$3") || fail "can't read $3. If no build is cached, give /dev/null."
test=$(command -v -- "$4") && [ -f "$test" ] && [ -x "$test" ] ||
    fail "$4 is not an executable file. Give its path, such as ./test.sh, and chmod +x it."
case $test in /*) ;; *) test=$PWD/${test#./} ;; esac
shift 4
case " $* " in *" --find-fix "*) fail "to find a fix, give a TEST that fails once it is in." ;; esac
bases=$(git merge-base --all "$good" "$bad") || fail "GOOD and BAD share no history."
[ "$bases" != "$bad" ] || fail "BAD is GOOD or an ancestor of it. Are the ends reversed?"

scratch=$(mktemp -d)
BISECT_TREE=$scratch/tree BISECT_FOLDER=$(git rev-parse --show-prefix)
export BISECT_TREE BISECT_FOLDER
# Other ends, another folder, or an edited test get journals of their own.
journals=$journals/$(echo "$good $bad $BISECT_FOLDER $test" | cat - "$test" | git hash-object --stdin)
trap 'git worktree remove --force "$BISECT_TREE" || :; rm -rf "$scratch"' EXIT
trap 'exit 130' INT
trap 'exit 143' HUP TERM
git worktree add -q --detach "$BISECT_TREE" "$bad"
mkdir -p "$journals"
tell "Verdicts are kept in $journals"
printf '%s\n' "$cached" | tr -d '\r' | git cat-file --batch-check > "$scratch/cached"

# A checkout that fails says nothing of the commit, so it ends the run whatever --on-crash is.
# shellcheck disable=SC2016
probe='cd "$BISECT_TREE" && git checkout -q --force --detach "$1" &&
    mkdir -p "./$BISECT_FOLDER" && cd "./$BISECT_FOLDER" && exec "$2"; kill $PPID; exit 128'

# Search the commits in $line, oldest first. Sets $passed to the last that is good and $failed to
# the first that is bad, or to nothing.
search() {
    echo "$line" | awk -v cached=$cached_price -v cold=$cold_price '
        BEGIN { print "commit,price" }
        NR == FNR { is_cached[$1]; next }
        { print $1 "," ($1 in is_cached ? cached : cold) }
    ' "$scratch/cached" - > "$scratch/builds.csv"
    found=$(minimax run bisect costs="$scratch/builds.csv" --json "$@" \
        --journal "$journals/$(echo "$line" | git hash-object --stdin).jsonl" \
        -- sh -c "$probe" sh {} "$test")
    lo=$(echo "$found" | sed 's/^{"lo": \([0-9]*\).*/\1/')
    hi=$(echo "$found" | sed 's/^{"lo": [0-9]*, "hi": \([0-9]*\).*/\1/')
    passed=$(echo "$line" | awk "NR == $lo - 1")
    failed=$(echo "$line" | awk "NR == $hi")
}

# The verdicts are dropped, since the cause may be a test that was not set up.
refuse() { rm -r "$journals"; tell "The verdicts are dropped."; fail "$1: $(echo "$line" | name)"; }

# The commits that $1 has and no good commit has.
suspects() { echo "$1 $goods" | tr ' ' '\n' | { shift; git rev-list --stdin "$@"; }; }

goods=^$good  # as rev-list excludes them
if [ "$bases" != "$good" ]; then
    for line in $bases; do
        tell "GOOD is no ancestor of BAD, so their merge base must test good."
        search last_is_bad=false "$@"
        [ -n "$passed" ] || refuse "GOOD is no ancestor of BAD, and their merge base is not good"
        goods="$goods ^$passed"
    done
fi

# Follow first parents back from BAD, then from each branch that a suspect merges.
culprit=$bad tip=$bad last_is_bad=true searched=
while [ -n "$tip" ]; do
    line=$(suspects "$tip" --first-parent --reverse)
    search last_is_bad=$last_is_bad "$@"
    if [ -n "$passed" ]; then
        goods="$goods ^$passed"
    elif [ "$goods" != "^$good" ]; then
        tell "No commit of this line passed, but others did, so the test works."
    fi
    culprit=${failed:-$culprit} searched="$searched $tip" last_is_bad=false
    tip=$(suspects "$culprit" --parents --topo-order --reverse | awk -v searched="$searched" '
        { is_suspect[$1] }
        { for (i = 3; i <= NF; i++) if ($i in is_suspect && !index(searched, $i)) { print $i; exit } }
    ')
    [ -z "$tip" ] || tell "Going into the merged branch that ends at $(echo "$tip" | name)"
done

# An end is built only if the result rests on it alone.
if [ "$goods" = "^$good" ]; then
    tell "Checking GOOD, since no other commit passed."
    line=$good && search last_is_bad=false "$@"
    [ -z "$failed" ] || refuse "No test passed, not even at GOOD. Check the test there"
fi
if [ "$culprit" = "$bad" ]; then
    tell "Checking BAD, since no other commit failed."
    line=$bad && search last_is_bad=false "$@"
    [ -z "$passed" ] || refuse "No test failed, not even at BAD. Check the test there"
    [ -n "$failed" ] || [ "$goods" != "^$good" ] || refuse "Every test was a skip, even at BAD"
fi

if [ "$(suspects "$culprit" --count)" -eq 1 ]; then
    printf 'The first bad commit is %s\n' "$(echo "$culprit" | name)"
else
    echo "Skips hide the first bad commit. It is one of:"
    suspects "$culprit" --reverse | name
fi
