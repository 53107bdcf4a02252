#!/usr/bin/env bash
# Help, the version, kernels, and bad usage, which ends with status 2.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
comet_scene a.json
circle_recording a.csv

help=$(wakefx --help)
for word in render mesh info view list --time --from --to --fps --size --set --gpu --rate --columns \
    --up --blade --json WAKEFX_KERNEL; do
    [[ $help == *"$word"* ]] || fail "--help lacks $word"
done
equal "$(wakefx render -h)" "$help"

[[ $(wakefx --version) =~ ^wakefx\ [0-9]+\.[0-9]+\.[0-9]+\ .*(scalar|sse2|avx2|avx512|neon) ]] ||
    fail "--version gives $(wakefx --version)"
[[ $(WAKEFX_KERNEL=scalar wakefx --version) == *scalar* ]] || fail "the kernel was not chosen"
WAKEFX_KERNEL=fast refused 2 'WAKEFX_KERNEL=fast.*scalar' --version
foreign=neon
[[ $(wakefx --version) != *neon* ]] || foreign=sse2
WAKEFX_KERNEL=$foreign refused 1 'processor lacks' mesh a.json -o -

refused 2 'no command'
refused 2 'did you mean render' rendre a.json -o a.png
refused 2 'did you mean --size' render a.json -o a.png --sise 8x8
refused 2 'add -o' render a.json
refused 2 'needs a scene' render -o a.png
refused 2 'only one input' render a.json a.csv -o a.png
refused 2 'takes no input' list a.json
refused 2 'needs a value' render a.json -o
refused 2 'not an option of wakefx mesh' mesh a.json -o - --from 0
refused 2 'a.bmp.*\.png' render a.json -o a.bmp
refused 2 'a.png.*\.glb' mesh a.json -o a.png
refused 2 'use --from and --to' render a.json -o a.webp --time 1
refused 2 'use --time' render a.json -o a.png --to 1
refused 2 'is after --to' render a.json -o a.webp --from 0.5 --to 0.2
refused 2 '--rate is for recordings' info a.json --rate 25
for bad in --time=-1 --time=soon --time=nan --time=inf --time=1s --time= --fps=0 --fps=-30 --fps=1e9 \
    --size=640 --size=0x10 --size=-4x4 --size=8x8x8 --size=100000x100000 --size=16384x16384 \
    --size=99999999999999999999x1 --set=width --set==3 --rate=0 --up=x --blade=a --columns=t --gpu=1; do
    refused 2 "${bad%%=*} takes" render a.csv -o a.png "$bad"
done

# The input is never the output, by whatever name.
ln -s a.json link.json
cp a.json kept.json
refused 2 'is the input' mesh a.json -o link.json
same_file a.json kept.json
equal "$(echo *)" 'a.csv a.json kept.json link.json'

# Nor is a file that the scene reads.
mkdir own
convert -size 4x4 xc:red own/paint-2.png
cp own/paint-2.png own/noise.png
cp own/paint-2.png own/kept.png
cp a.csv own/path.obj
scene own/reads.json '{"trail": {"texture": "paint-2.png", "noise": "noise.png"},
                       "motion": {"recording": {"file": "path.obj"}}}'
refused 2 'paint-2.png is read by own/reads.json' render own/reads.json -o own/paint-2.png
refused 2 'noise.png is read by' render own/reads.json -o own/../own/noise.png
refused 2 'paint-2.png is read by' render own/reads.json -o 'own/paint-%d.png' --to 0.1
refused 2 'path.obj is read by' mesh own/reads.json -o own/path.obj
refused 2 'path.obj is read by' mesh own/reads.json -o own/path.obj --prefab missile
refused 2 'path.obj is read by' mesh own/reads.json -o own/path.obj --set 'entities=[]'
refused 2 'noise.png is read by' render own/reads.json -o own/noise.png --prefab missile
refused 2 'noise.png is read by' render a.csv --set texture=own/noise.png -o own/noise.png
scene own/idle.json '{"trail": {"texture": "paint-2.png"}}' '"presets": {"p": {"noise": "noise.png"}}'
refused 2 'noise.png is read by' render own/idle.json -o own/noise.png
refused 2 'paint-2.png is read by' render own/idle.json --set texture=none -o own/paint-2.png
same_file own/paint-2.png own/kept.png
same_file own/noise.png own/kept.png
same_file own/path.obj a.csv
wakefx render own/reads.json -o 'own/paint-%d.png' --from 0.05 --to 0.05
equal "$(echo own/paint*)" 'own/paint-2.png own/paint-3.png'

# Words match in any letter case.
for input in a.json a.csv; do
    wakefx mesh $input -o own/lower.json --set cap=round --set lifetime=infinite --set bloom=false
    wakefx mesh $input -o own/upper.json --set cap=ROUND --set lifetime=Infinite --set bloom=False
    same_file own/lower.json own/upper.json
done

# Options go anywhere after the command, joined or not, and -- ends them.
cp -- a.json -b.json
equal "$(wakefx mesh --time=0.5 -o - -- -b.json)" "$(wakefx mesh a.json --output - --time 0.5)"
