#!/usr/bin/env bash
# wakefx render: measured pixels, frame numbers and ranges, animations, textures and props.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

pfm_value() { # FILE WIDTH HEIGHT X Y [CHANNEL]: rows run from the bottom
    tail -c $(($2 * $3 * 12)) "$1" | od -An -f -N4 -j $(((($3 - 1 - $5) * $2 + $4) * 12 + ${6:-0} * 4))
}

# ---- Blending is linear, y runs down, and nothing blooms or is tone mapped unless asked.
scene half.json '{"line": {"points": [[8, 10], [40, 10]], "width": 8, "alpha": 0.5}}'
wakefx render half.json -o half.png
wakefx render half.json -o half.pfm
equal "$(size_of half.png)" 64x36
near "$(channel half.png 20 10)" 188 1
equal "$(channel half.png 20 26) $(channel half.png 50 10) $(channel half.png 20 15)" '0 0 0'
near "$(pfm_value half.pfm 64 36 20 10)" 0.5 0.004
wakefx render half.json -o hot.pfm --set alpha=1 --set intensity=4
near "$(pfm_value hot.pfm 64 36 20 10)" 4 0.01
near "$(pfm_value hot.pfm 64 36 20 16)" 0 0
wakefx render half.json -o bloom.pfm --set alpha=1 --set intensity=4 --set bloom=true
above "$(pfm_value bloom.pfm 64 36 20 16)" 0.01

# ---- A 2D scene is scaled to --size and centred: here twice as large, 36 pixels in.
wakefx render half.json -o wide.png --size 200x72
equal "$(convert wide.png -format %@ info:)" 64x16+52+12

# ---- Frames are numbered round(t * fps), and any range gives those of the whole run.
scene all.json '{"motion": {"keys": [[0, 7, 18], [0.5, 40, 5], [1, 57, 18]]}, "trail": {"width": 4}},
    {"rope": {"from": [30, 2], "to": [55, 2], "segments": 8, "width": 2}},
    {"lightning": {"from": [2, 30], "to": [60, 30]}}'
mkdir whole part late
wakefx render all.json -o 'whole/f%04d.png' --fps 10
equal "$(cd whole && echo *)" "$(echo f00{00..10}.png)"
wakefx render all.json -o 'part/f%04d.png' --fps 10 --from 0.3 --to 0.57
equal "$(cd part && echo *)" "$(echo f000{3..6}.png)"
wakefx render all.json -o 'part/f%04d.png' --fps 10 --from 0.9
for frame in part/*; do same_file "$frame" "whole/${frame#*/}"; done
other_file whole/f0003.png whole/f0004.png
wakefx render all.json -o still.png --fps 10 --time 0.3
same_file still.png whole/f0003.png

# The last frame is at exactly the duration, as the default still is.
wakefx render all.json -o 'late/%04d.png' --fps 10 --set duration=0.26
wakefx render all.json -o end.png --fps 10 --set duration=0.26
equal "$(cd late && echo *)" "$(echo 000{0..3}.png)"
same_file end.png late/0003.png
other_file end.png whole/f0003.png

# ---- Animations
for format in gif mp4; do
    wakefx render all.json -o all.$format --fps 10
    equal "$(ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0 \
        all.$format)" 64,11
done
wakefx render all.json -o all.webp --fps 10
equal "$(grep -ao ANMF all.webp | wc -l)" 11

# ---- The GPU path draws the same trail.
comet_scene comet.json
wakefx render comet.json -o cpu.png
wakefx render comet.json -o gpu.png --gpu
above "$(channel gpu.png 54 18)" 200
equal "$(compare -metric AE -fuzz 3.2% cpu.png gpu.png null: 2>&1)" 0

# ---- A recording shows its whole history by default, fitted at equal scale, and in ranges too.
circle_recording circle.csv
wakefx render circle.csv -o circle.png --size 160x90 --set bloom=false --set width=0.05 --set alpha=1
IFS='x+' read -r width height left top <<<"$(convert circle.png -threshold 30% -format %@ info:)"
near "$width" "$height" 1
above "$height" 60
near $((2 * left + width)) 160 2
near $((2 * top + height)) 90 2
wakefx render circle.csv -o 'whole/c%04d.png' --size 48x32 --fps 2
wakefx render circle.csv -o 'part/c%04d.png' --size 48x32 --fps 2 --from 1.5 --to 1.5
same_file part/c0003.png whole/c0003.png

# Its noise stays pinned to the world as the tail moves on, so a longer trail has the same head.
for lifetime in 0.3 1; do
    wakefx render circle.csv -o noise-$lifetime.png --size 160x90 --time 1.5 --set lifetime=$lifetime \
        --set bloom=false --set width=0.3 --set alpha=1 --set intensity=1 --set profile=flat \
        --set noise=clouds --set noiseHead=1 --set noiseTail=1 --set 'noiseSize=[0.7, 1]'
    convert noise-$lifetime.png -crop 12x20+66+70 +repage head-$lifetime.png
done
above "$(identify -format %k head-1.png)" 10
equal "$(compare -metric AE -fuzz 3% head-0.3.png head-1.png null: 2>&1)" 0

# ---- A texture lies beside its scene, with u = 0 at the head and its top row at v = 0.
mkdir art
convert -size 8x8 xc:red xc:blue +append art/paint.png
scene art/paint.json '{"line": {"points": [[2, 18], [62, 18]], "width": 10, "texture": "paint.png"}}'
wakefx render art/paint.json -o paint.png
equal "$(channel paint.png 12 18 r) $(channel paint.png 12 18 b) $(channel paint.png 52 18 b)" '255 0 255'

# ---- A sphere covers its true area, smoothly, and hides only what is behind it.
ball() { # FILE LINE_Z
    echo '{"wakefx": 1, "space": "3d", "size": [64, 64], "duration": 0,
        "camera": {"eye": [0, 0, 10], "target": [0, 0, 0], "height": 4},
        "light": {"ambient": [0, 0, 0], "sun": [0, 0, 0]},
        "entities": [{"prop": {"shape": "sphere", "radius": 1, "color": [0, 1, 0], "glow": 1}},
            {"position": [0, 0, -5], "prop": {"shape": "plane", "normal": [0, 0, 1], "color": [0, 0, 0]}},
            {"line": {"points": [[-2, 0, '"$2"'], [2, 0, '"$2"']], "width": 0.3, "color": [1, 0, 0]}}]}' >"$1"
}
ball behind.json -2
ball before.json 2
wakefx render behind.json -o behind.png
wakefx render before.json -o before.png
equal "$(channel behind.png 32 32) $(channel behind.png 4 32) $(channel before.png 32 32)" '0 255 255'
wakefx render behind.json -o ball.pfm --set line.alpha=0
read -r area partial <<<"$(tail -c $((64 * 64 * 12)) ball.pfm | od -An -fv -w12 |
    awk '{ sum += $2; edge += $2 > 0.05 && $2 < 0.95 } END { print sum, edge }')"
near "$area" 804.25 2
above "$partial" 60

# On its outline, an effect behind it shows by as much as the sphere leaves, and one in front whole.
outline() { # FILE: the least and the most of red + green, and the least red
    wakefx render "$1" -o ball.pfm --set line.width=9 --set blend=additive
    tail -c $((64 * 64 * 12)) ball.pfm | od -An -fv -w12 | awk 'BEGIN { low = red = 9 }
        $2 > 0 { sum = $1 + $2; if (sum < low) low = sum; if (sum > high) high = sum; if ($1 < red) red = $1 }
        END { print low, high, red }'
}
read -r low high _ <<<"$(outline behind.json)"
near "$low" 1 0.004
near "$high" 1 0.004
read -r _ high red <<<"$(outline before.json)"
near "$high" 2 0.004
near "$red" 1 0.004

# ---- Progress shows on a terminal, and nowhere else.
equal "$(wakefx render all.json -o all.webp --fps 10 2>&1)" ''
SHELL=/bin/bash script -qec "echo \$\$ >pid; exec $(printf %q "$program") render all.json -o long.webp --to 10000" \
    typescript >terminal </dev/null &
children+=($!)
until grep -q 'frame [0-9]* of 600001' terminal; do
    kill -0 $! || fail "no progress in: $(<terminal)"
    sleep 0.05
done
kill "$(<pid)"
! wait $! || fail "an interrupted render reported success"
