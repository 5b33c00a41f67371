#!/usr/bin/env bash
# Measures the figures of performance.md. Build with `cargo build --release` first.
#
#   docs/benchmark.sh boards FOLDER [--with NAME=COMMAND]...   engines and peers, into FOLDER/boards.csv
#   docs/benchmark.sh scale FOLDER                             ratios of whole processes; needs hyperfine and GNU time
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export PATH="$root/target/release:$PATH"
mode=$1
mkdir -p "$2"
cd "$2"
shift 2

boards() {
    local files=() recipe file
    while read -r recipe; do
        file="${recipe// /}.in"
        # shellcheck disable=SC2086 # a recipe is several words
        rooktour generate $recipe > "$file"
        files+=("$file")
    done <<'RECIPES'
open --size 100x100
open --size 1000x1000
planted --size 20x20
planted --size 50x50 --blocked 20
planted --size 100x100
planted --size 100x100 --blocked 30
planted --size 1000x1000
rooms --size 299x299
scattered --size 80x80
scattered --size 300x300 --blocked 1
unique --size 25x25
mutilated --size 20x20
sealed --size 200x402
gates --size 40x86 --forked
gates --size 200x406 --forked
gates --size 200x406 --forked --doors 20
RECIPES
    files+=("$root"/fixtures/hard/*)
    printf '%s\n' "${files[@]##*/}" | nl
    rooktour compare "${files[@]}" --with 'auto, whole process=exec rooktour solve' "$@" \
        --runs 3 --format csv --plot performance.svg > boards.csv
}

scale() {
    for side in 316 1000 3162; do
        rooktour generate planted --size "${side}x$side" > "planted-$side.in"
    done
    rooktour generate open --size 1000x1000 > open-1000.in
    rooktour generate open --size 10000x10000 > open-10000.in
    rooktour generate unique --size 25x25 --count 40 > unique.in
    rooktour solve planted-1000.in > planted-1000.out
    paste -d '\n' <(rooktour generate planted --size 10x10 --count 50000 --to url) \
        <(rooktour generate scattered --size 10x10 --count 50000 --to url) | rooktour convert --to contest > batch.in

    # The commands take turns, so that a machine's slow spells fall on all of them alike.
    local runs=(
        'rooktour check planted-1000.in planted-1000.out' 'rooktour solve planted-'{316,1000,3162}.in
        'rooktour solve batch.in'{,' --jobs 2',' --engine backtrack'}
        'rooktour '{solve,'count --limit 2'}' unique.in'
    )
    for _ in $(seq 15); do
        hyperfine -N --runs 1 --export-csv turn.csv "${runs[@]}" > /dev/null
        tail -n +2 turn.csv
    done > scale.csv
    for run in "${runs[@]}"; do
        echo "$run: $(grep -F "$run," scale.csv | cut -d, -f2 | sort -g | sed -n 8p) s"
    done
    echo '14 14 0 0 0' > open-14.in
    for run in 'solve '{open-1000,planted-1000,planted-3162,open-10000}.in 'count open-14.in'; do
        # shellcheck disable=SC2086
        /usr/bin/time -f "$run: %e s, %M KB" rooktour $run > /dev/null
    done
}

case $mode in
    boards | scale) "$mode" "$@" ;;
    *) echo "the mode is boards or scale" >&2; exit 2 ;;
esac
