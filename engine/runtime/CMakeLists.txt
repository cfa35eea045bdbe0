gatewalk_layer(runtime FILE_BY_FILE USES base syntax policy PRIVATE Gmp Threads::Threads)

# The marker reads the whole stack, and free cells that a stale word points to. It is also most of the time of a run that
# collects at every allocation.
if(GATEWALK_SANITIZE)
    set_source_files_properties(memory/marker.cpp PROPERTIES
        COMPILE_OPTIONS "-O2;-fno-sanitize=all" SKIP_PRECOMPILE_HEADERS ON)
endif()
