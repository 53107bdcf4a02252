# Effects as game mechanics, and the core under misuse.
add_library(wakefx_play_rig STATIC rig.c stage.c)
target_link_libraries(wakefx_play_rig PUBLIC wakefx_test_support)
target_compile_options(wakefx_play_rig PRIVATE -ffp-contract=off)

foreach(subject IN ITEMS
        beams colliders lightning ghosts particles ropes rope_physics rope_contacts hard_cases queries sweeps
        rope_motion clocks lifetimes wind prefabs motion_vectors snapshots determinism frames fields
        struct_sizes out_of_memory bad_input error_status extremes)
    wakefx_test(play_${subject} SOURCES ${subject}.c LIBRARIES wakefx_play_rig LABELS core)
endforeach()

# Too slow under an emulator or a sanitizer.
wakefx_test(play_soak SOURCES soak.c LIBRARIES wakefx_play_rig LABELS soak)
