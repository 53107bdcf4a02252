#!/usr/bin/env bash
# Bad input and failed writes: status 1, a message that names the cause, and nothing harmed.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
comet_scene good.json
mkdir out
echo precious >out/kept.png
echo precious >out/kept.json

bad() { # PATTERN INPUT [OPTION...]: every command refuses it alike
    refused 1 "$1" info "${@:2}"
    refused 1 "$1" mesh "${@:2}" -o out/kept.json
    refused 1 "$1" render "${@:2}" -o out/kept.png
}

bad 'missing.json.*No such file' missing.json
scene noise.json '{"trail": {"noise": "noise.png"}}'
bad 'trail.noise: cannot use the noise.*No such file' noise.json
echo 'no picture' >noise.png
bad 'trail.noise: .*cannot be read as a PNG' noise.json
bad 'missing.csv.*No such file' missing.csv
bad 'did you mean neon-orbits' neon-orbit
: >empty.json
: >empty.csv
bad 'empty.json.* empty' empty.json
bad 'empty.csv.* empty' empty.csv
head -c 4096 "$program" | tee binary.json >binary.csv
bad 'binary.json' binary.json
bad 'binary.csv.*(binary|not text)' binary.csv
printf 't,x,y\n0,0,0\n1,far,1\n2,2,2\n' >text.csv
bad 'text.csv.*3.*far' text.csv
scene misspelt.json '{"trail": {"lifetmie": 1}}'
bad 'misspelt.json.*lifetmie.*lifetime' misspelt.json
printf '{\n"wakefx": 1,\n"entities": [\n' >cut.json
bad 'cut.json.*[34]' cut.json
scene python.json '{"trail": {"lifetime": Infinity}}'
bad 'python.json.*line 2.*"infinite"' python.json
sed '1i ```json' good.json >fenced.json
bad 'fenced.json.*Markdown fence' fenced.json
bad 'widht.*width' good.json --set widht=3
bad 'rope' good.json --set rope.gravity=0
bad 'lifetime' good.json --set lifetime=-1
circle_recording circle.csv
bad 'widht.*width' circle.csv --set widht=3
bad 'hilt' circle.csv --blade hilt,tip
scene textured.json '{"line": {"points": [[0, 0], [9, 9]], "texture": "paint.png"}}'
bad 'paint.png.*No such file' textured.json
echo text >paint.png
bad 'paint.png.*PNG' textured.json

# Limits are refused before any work: none of these would end in a day.
refused 1 'steps, and the limit' render good.json -o out/kept.png --time 1e9
refused 1 'steps, and the limit' mesh good.json -o out/kept.json --time 1e9
refused 1 'frames, and the limit' render good.json -o 'out/%04d.png' --to 1e5
printf 't,x,y\n0,0,0\n604800,1,1\n' >week.csv
refused 1 'frames, and the limit.*--fps' render week.csv -o out/week.webp
refused 1 'ends at 1 s' render good.json -o out/late.webp --from 5

# A full disk, as a device and as a cap on the size of files.
ln -s /dev/full full.png
refused 1 'full.png.*No space' render good.json -o full.png
for command in list '--help' 'info good.json' 'mesh good.json -o -'; do
    read -ra words <<<"$command"
    status=0
    wakefx "${words[@]}" >/dev/full 2>message || status=$?
    equal $status 1
    grep -q 'No space' message || fail "$command: $(<message)"
done
(
    ulimit -f 1
    refused 1 'kept.json.*too large' mesh good.json -o out/kept.json
)
refused 1 'nowhere/a.png.*No such' render good.json -o nowhere/a.png

# Interrupted half way.
"$program" render good.json -o 'out/%04d.png' --to 10000 &
children+=($!)
until [[ $(find out -mindepth 1 | wc -l) -gt 4 ]]; do
    kill -0 $! || fail "the render ended by itself"
    sleep 0.05
done
kill -TERM $!
! wait $! || fail "an interrupted render reported success"

equal "$(find out -mindepth 1 | sort | xargs)" 'out/kept.json out/kept.png'
equal "$(cat out/*)" $'precious\nprecious'

# A name from a file cannot act on the terminal.
scene escape.json '{"name": "a\u001b[2Jb", "trail": {}}'
[[ $(wakefx info escape.json) == *'a\x1b[2Jb'* ]] || fail "an escape reached the terminal"
