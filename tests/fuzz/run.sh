#!/bin/sh
# Builds the fuzz targets with clang, in fuzz/ under the build directory, and runs each for
# SECONDS seconds.
# usage: run.sh SOURCE_DIR SECONDS TARGET...
set -eu
source_directory=$(cd "$1" && pwd) seconds=$2
shift 2
compiler_flags="-std=gnu23 -D_GNU_SOURCE -I$source_directory/src -g -O1 -fno-sanitize-recover=all"
mkdir -p fuzz
cd fuzz

for file in "$source_directory"/src/*/*.c "$source_directory"/src/*/*/*.c; do
    case $file in */main.c) continue ;; esac
    # shellcheck disable=SC2086
    ${FUZZ_CC:-clang-22} $compiler_flags -fsanitize=fuzzer-no-link,address,undefined -c "$file" \
        -o "$(basename "$(dirname "$file")" | tr . _)-$(basename "$file" .c).o"
done
rm -f game.a
ar rcs game.a ./*.o

# The seed corpus of each target.
mkdir -p map.corpus wolf.corpus keys.corpus storage.corpus config.corpus server.corpus client.corpus
cp "$source_directory"/maps/castle.map "$source_directory"/maps/episode/4-magazine.map map.corpus
printf 'int w = 3, map[] = {1,1,1,1,0,1,1,1,1};\nx += "WWW"; x += "WpW"; x += "WWW";' >map.corpus/source_array
cat >map.corpus/heights <<'END'
legend: l = lift
legend: ~ = lava
legend: p = jump-pad 1
legend: q = landing 1
legend: t = teleporter 2
###########
#>.lp~~q.t#
#..lG~~.o.#
#D#########
#t.=..O.J.X
floor-heights:
...cacacaca
..1.5..666.
....5..633.
ceiling-heights:
...********
.9a.*******
END
# A 3x3 level whose two planes share one RLEW stream: 0 is GAMEMAPS and 1 is MAPTEMP.
for format in 0 1; do
    {
        printf "\\$format"'\6\315\253\1\0\0\0-\47\0\0\0\47\0\0\0\0\0\0\0\20\0\20\0\0\0\3\0\3\0a_name_of_16____'
        [ $format = 1 ] || printf '\16\0'
        printf '\22\0\315\253\7\0\154\0\23\0\25\0\0\0\0\0'
    } >wolf.corpus/$format
done
for file in "$source_directory"/tests/fixtures/version-1/*; do
    sed '1d; $d' "$file" >"storage.corpus/$(basename "$file")"
done
for game_directory in "$source_directory"/tests/fixtures/version-[2-9]/games/* "$source_directory"/tests/fixtures/version-3/players/*/games/*; do
    { sed '1d; $d' "$game_directory"/maps-* && printf '~' && sed '1,2d; $d' "$game_directory/save"; } >"storage.corpus/$(basename "$game_directory")"
done

printf '04 name=ann\n\n3aaaaaaa\n\n2chat text=hi\n4\n\n1\n\n' >server.corpus/session
for mode in coop deathmatch; do
    member_count=$([ $mode = coop ] && echo 7 || echo 15)
    {
        printf '5map name=m\nlevel width=3 height=1\ntile shape=floor\nrows\n###\nstart kind=start\n~60~'
        printf '7campaign course=maps mode=%s match=m frags=1\nmember present=1 name=a health=9\n' $mode
        yes member | head -n "$member_count"
        printf 'world\nplayer\nthing kind=start x=0.5 y=0.5 health=9\n~2chat name=a text=hi~'
        printf '81 present=1 name=b health=5~9%0120d~' 0
    } >client.corpus/$mode
done

for target; do
    # shellcheck disable=SC2086
    ${FUZZ_CC:-clang-22} $compiler_flags -fsanitize=fuzzer,address,undefined "$source_directory/tests/fuzz/$target.c" \
        game.a -lm -o "$target"
    "./$target" -max_total_time="$seconds" -timeout=10 -max_len=4096 \
        -dict="$source_directory/tests/fuzz/words.dict" "$target.corpus"
done
